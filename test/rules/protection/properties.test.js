import { expect, test } from "vitest";
import { makeActor } from "../../../src/rules/shapes/make.ts";
import { full } from "../../support/actors.ts";
import { randomHits } from "./random-hits.js";
import { carrier, layer, takes } from "./rows.js";

const SEEDS = process.env.LEYFALL_THOROUGH ? 2500 : 150;
const SLOW = { timeout: 600_000 };

/** Runs a check on each seed. A check returns true if it had a hit to look at, and most must. */
function onEachSeed(check) {
  let checked = 0;
  for (let seed = 1; seed <= SEEDS; seed++) checked += Number(check(randomHits(seed)) === true);
  expect(checked).toBeGreaterThan(SEEDS / 2);
}

const wearing = (sketch, ...items) => ({ ...sketch, items: items.filter(Boolean) });

function expectNoWorse(covered, bare) {
  const [inside, outside] = [covered, bare].map(({ table }) => table.actor("Mark"));
  const where = `${covered.story}\nand without:\n${bare.story}`;
  const has = ({ conditions }, ...ids) => ids.some((id) => conditions.includes(id));
  if (has(outside, "dead")) return;
  const left = ({ system }) => system.hp.value + system.sdc.value + system.mdc.value;
  expect(left(inside), where).toBeGreaterThanOrEqual(left(outside));
  expect(inside.system.hp.value, where).toBeGreaterThanOrEqual(outside.system.hp.value);
  if (has(outside, "coma")) return void expect(has(inside, "dead"), where).toBe(false);
  // A concussion that would have knocked him out may leave him only concussed.
  const gained = inside.conditions.filter(
    (id) => !has(outside, id) && !(id === "concussed" && has(outside, "unconscious")),
  );
  expect(gained, where).toEqual([]);
}

/** The house rules test a concussion against the helmet's points in place of the head's, even if they are fewer. */
const concusses = ({ arm }) => arm?.system.pattern?.spread === "concussion";

test("armour or a forcefield never makes a hit worse", SLOW, () => {
  onEachSeed(({ below, options, attack, person, armor, field, land }) => {
    const [rules, hit, mark] = [options(), attack(), person()];
    const [added, other] = below(3) ? [armor(), field()] : [field(), armor()];
    const kept = below(2) ? other : undefined;
    const [covered, bare] = [wearing(mark, added, kept), wearing(mark, kept)].map((each) => land(hit, [each], rules));
    if (!covered || concusses(hit)) return;
    return (expectNoWorse(covered, bare), true);
  });
});

test("nor does a machine around its pilot, or a forcefield around that", SLOW, () => {
  onEachSeed(({ below, sometimes, options, attack, person, armor, field, machine, land }) => {
    // These are dangers of being in a machine, and not of the hit: shocks, explosions, ejection, and its own hit chart.
    const own = { internalDamage: false, plantExplosion: 0, secondaryBlast: 0, autoEjection: false };
    const [hit, rig] = [attack(), machine()];
    const shielded = below(2);
    const rules = options(
      shielded ? own : { ...own, locationRoll: false, damageTraits: false, locationWounds: "none" },
    );
    if (!shielded) Object.assign(hit.given, { location: undefined, deadly: undefined });
    if (!shielded) Object.assign(rules, { calledLocations: "flat" });
    // What penetrates or bruises through power armour goes straight to the wearer, past a second suit.
    const leaks = !shielded && rig.system.kind === "powerArmor" && (rules.penetration !== false || rules.resistance);
    const mark = wearing(person(), !leaks && sometimes(2, armor()));
    const covered = land(hit, [mark, shielded ? wearing(rig, field()) : rig], rules);
    const bare = land(hit, shielded ? [mark, rig] : [mark], rules);
    if (!covered || !bare) return;
    return (expectNoWorse(covered, bare), true);
  });
});

test("S.D.C. that cannot harm M.D.C. changes nothing, and the card says so", SLOW, () => {
  onEachSeed(({ pick, options, attack, person, armor, field, machine, land, PARTS }) => {
    const [rules, hit] = [options({ sdcHarmsMdc: false, mortalsAreSdc: false }), attack("sdc")];
    const shell = armor("md", undefined, pick([["body"], PARTS]));
    shell.system.sealed = true;
    const ward = {
      conditions: ["warded"],
      system: { hp: full(30), autoDefend: false, ward: { scale: "md", ...full(3) } },
    };
    const victims = pick([
      [person("md")],
      [wearing(person(), shell)],
      // A deadly strike finds its way past anything but a sealed suit.
      ...(hit.given.deadly ? [] : [[wearing(person(), carrier("implant", "Mesh", layer(pick(["over", "under"]), 5)))]]),
      [person(), machine(undefined, "md")],
      // A concussion passes forcefields.
      ...(concusses(hit) ? [] : [[wearing(person(), field("md"), armor())], [{ ...person(), ...ward }]]),
    ]);
    const result = land(hit, victims, rules);
    if (!result?.reports[0]?.harmful) return;
    expect(result.changes, result.story).toEqual([]);
    const faces = result.reports[0].outcome.filter(({ data }) => data?.lead?.key !== "Outcome.Backwash");
    const told = faces.map(({ key }) => key).filter((key) => key !== "Outcome.Damage");
    expect(told, result.story).toEqual([expect.stringMatching(/Harmless|Unshaken|HideHolds/)]);
    return true;
  });
});

test("the headline is what was dealt, after any correction too", SLOW, () => {
  const POOLS = /\.(hp|sdc|mdc|capacity|locations\.\w+)\.value$/;
  const lostBy = ({ path, by }) =>
    POOLS.test(path) ? -by : path.endsWith(".lost") && path.includes("effects") ? by : 0;
  onEachSeed(({ below, pick, sometimes, options, attack, person, armor, field, layers, machine, land }) => {
    // Without these, every point of a hit comes off exactly one pool, so long as no machine runs out.
    const plain = { penetration: false, resistance: false, locationWounds: "none", mortalsAreSdc: false };
    const rules = options({
      ...plain,
      "lf-machineScale": false,
      "lf-armorStops": false,
      secondaryBlast: 0,
      backwashShare: 0,
    });
    const [scale, deep] = [pick(["md", "sdc"]), () => full(90_000)];
    const [hit, shield] = [attack(scale), sometimes(3, field(scale))];
    const mark = person(scale, 90_000);
    mark.system.armorRating = 0;
    const victims = below(3)
      ? [
          wearing(
            mark,
            sometimes(2, armor(scale)),
            shield,
            sometimes(2, layers("A", scale)),
            sometimes(3, layers("B", scale)),
          ),
        ]
      : [mark, wearing(machine(undefined, scale, deep), shield)];
    const correction = pick([undefined, undefined, { times: 0.5 }, { times: 2 }, { amount: below(100) }]);
    const result = land(hit, victims, rules, correction);
    const faces = result?.reports.flatMap(({ outcome }) => outcome.filter(({ key }) => key === "Outcome.Damage"));
    if (!faces?.length) return;
    const lost = result.changes.reduce((sum, change) => sum + lostBy(change), 0);
    const headline = faces.reduce((sum, { data }) => sum + data.points.data.amount, 0);
    expect(headline, result.story).toBe(lost);
    const restated = result.lines.some(({ key }) => /PulseOn|FlechetteOn/.test(key));
    if (correction && "amount" in correction && !restated) expect(headline, result.story).toBe(correction.amount);
    return true;
  });
});

test("one more layer never makes a hit worse", SLOW, () => {
  onEachSeed(({ sometimes, options, attack, person, armor, layers, land }) => {
    const [rules, hit, mark] = [options(), attack(), person()];
    const [added, kept] = [layers("Added"), [sometimes(2, armor()), sometimes(2, layers("Kept"))]];
    const [covered, bare] = [wearing(mark, added, ...kept), wearing(mark, ...kept)].map((each) =>
      land(hit, [each], rules),
    );
    if (!covered || concusses(hit)) return;
    return (expectNoWorse(covered, bare), true);
  });
});

test("the order of items changes nothing, and undo is exact", SLOW, () => {
  onEachSeed(({ pick, options, attack, person, armor, layers, land }) => {
    const [rules, hit, mark] = [options(), attack(), person()];
    const charm = (name) =>
      carrier("gear", name, takes(pick(["half", "double", "only", "asHitPoints"]), pick(["energy", "kinetic", "all"])));
    const items = [armor(), layers("A"), layers("B"), layers("C"), charm("D"), charm("E")];
    const [first, second] = [items, items.toReversed()].map((each) => land(hit, [wearing(mark, ...each)], rules));
    if (!first) return;
    expect(second.story).toBe(first.story);
    expect(first.story).not.toMatch(/NaN|\d\.\d/);
    first.undo();
    const { system, items: now } = first.table.actor("Mark");
    expect({ system, items: now }).toEqual(
      (({ system, items }) => ({ system, items }))(makeActor(wearing(mark, ...items))),
    );
    return true;
  });
});

test("an immune body loses nothing and suffers nothing, whatever it wears", SLOW, () => {
  onEachSeed(({ sometimes, options, attack, person, armor, field, layers, land }) => {
    const proof = carrier("race", "Proof", takes("immune", "all"));
    const mark = wearing(person(), proof, sometimes(2, armor()), sometimes(3, field()), sometimes(2, layers("A")));
    const result = land(attack(), [mark], options());
    if (!result) return;
    expect(
      result.changes.filter(({ item }) => !item),
      result.story,
    ).toEqual([]);
    return true;
  });
});
