// What a card tells of an attack, step by step. The other tests check what it does.
import { describe, expect, test } from "vitest";
import { full } from "../support/actors.ts";
import { armor, coreFight, forcefield, gun, MAX_ROLLS, person, skill, weapon } from "../support/core-fight.ts";
import { english } from "../support/english.ts";

const HIT = { strike: 10, defence: "none" };
const duel = (arm, bob = {}, ann = {}, options = {}) =>
  coreFight([person("Ann", { ...ann, items: [arm, ...(ann.items ?? [])] }), person("Bob", bob)], {
    tracked: true,
    options,
  });
function shot(system, script, given = {}, bob = {}, ann = {}) {
  return duel(gun("Gun", { damage: "4", ...system }), bob, ann).attack({ item: "Gun", given }, script, MAX_ROLLS);
}
const after = ({ steps }, step) => steps.slice(steps.indexOf(step) + 1).join(" ");
const secrets = ({ lines }) => lines.flatMap(({ key, privateTo }) => (privateTo ? `${key.slice(5)} ${privateTo}` : []));

describe("a blow", () => {
  const swing = (script, given = {}, bob = {}) => duel(weapon("Axe"), bob).attack({ item: "Axe", given }, script);

  test("shows its cost, its strike, its damage and what is lost", () => {
    const played = swing({ ...HIT, damage: 5 });
    expect([played.title, played.steps.join(" ")]).toEqual(["Axe", "Costs Strike DamageRoll PoolLoses"]);
    expect(played.said("PoolLoses")).toMatchObject({ lost: 5, left: 95 });
    expect(played.lines[2].terms[0].label.data).toEqual({ dice: "1d6", faces: "5" });
    expect([played.opening.report.harmful, played.landings[0].report.harmful]).toEqual([false, true]);
  });

  test("is titled by its move", () => {
    expect(swing({ strike: 1 }, { move: "disarm" }).title).toBe("Axe: Disarm");
    expect(duel(weapon("Axe")).attack({ given: { move: "kick" } }, { strike: 1 }).title).toBe("Kick");
  });

  test("shows a critical, a roll with it, surprise and the GM's correction", () => {
    const critical = swing({ strike: 20, defence: "roll", roll: 20, damage: 4 });
    expect(after(critical, "DamageRoll")).toBe("Critical DamageTimes DamageReduced PoolLoses");
    expect(critical.said("DamageTimes")).toMatchObject({ each: 4, times: 2 });
    expect(swing({ strike: 1 }, { unaware: true }).steps).toContain("Unaware");
    const corrected = duel(weapon("Axe")).attack({}, { ...HIT, damage: 1 }, { correction: { amount: 1 } });
    expect(after(corrected, "DamageRoll")).toBe("Corrected PoolLoses");
  });

  test("shows what a block does to both weapons", () => {
    const table = duel(weapon("Axe", { durability: full(9) }), { items: [weapon("Chair", { durability: full(9) })] });
    const played = table.attack(
      { item: "Axe" },
      { strike: 10, defence: "block:Chair", block: 10, damage: 1, blockDamage: 2 },
    );
    expect(after(played, "Roll.block")).toBe("DamageRoll ItemTakes BlockDamage ItemTakes");
    expect([secrets(played), played.landings[0].report.harmful]).toEqual([["ItemTakes Bob", "ItemTakes Ann"], true]);
  });

  test("offers each defence with its bonus, cost and chance", () => {
    const offered = (strike, bob) => {
      const [{ choices }] = duel(weapon("Axe"), bob).attack({}, { strike }, MAX_ROLLS).questions;
      const shown = choices.filter(({ hint }) => hint);
      return shown.map(({ id, hint, chance, minor }) => [id, english(hint), chance, minor].join(" | "));
    };
    expect(offered(10, { bonuses: { parry: 12, dodge: -1, roll: -12 } })).toEqual([
      "parry | +12, free | 100 | false",
      "dodge | -1, 1 action | 50 | false",
      "roll | -12, 1 action | 0 | false",
      "simultaneous | 1 action |  | true",
    ]);
    expect(offered(20, {})[0]).toBe("parry | +0, free | 5 | false");
  });
});

describe("a shot", () => {
  test("names its mode, and keeps its ammunition from the other side", () => {
    const played = shot({}, HIT);
    expect([played.title, played.steps.join(" ")]).toEqual([
      "Gun: Snap shot",
      "Costs Ammunition Strike DamageRoll PoolLoses",
    ]);
    expect(secrets(played)).toEqual(["Ammunition Ann", "PoolLoses Bob"]);
    expect(played.lines[3].terms[0].label.key).toBe("Term.Flat");
  });

  test("shows the firing time of a burst, unless its cost is fixed", () => {
    expect(shot({}, { strike: 1 }, { mode: "long" }).said("BurstTime")).toEqual({ rounds: 10, attacks: 4, rate: 800 });
    expect(shot({ ammo: full(15) }, { strike: 1 }, { mode: "three" }).steps).not.toContain("BurstTime");
    expect(shot({ roundsPerMinute: 80 }, { strike: 1 }, { mode: "long" }).said("Costs")).toEqual({ count: 2 });
  });

  test("lists up to six groups of a burst one by one, and more on one line", () => {
    const burst = (rounds) =>
      shot({ damage: "1", ammo: full(0), profile: { rounds } }, { ...HIT, hits: Array(rounds / 10).fill(2) });
    expect(burst(60).steps.filter((step) => step === "GroupHits")).toHaveLength(6);
    expect(burst(70).said("ManyGroups")).toMatchObject({ groups: 7, rolls: "3, 3, 3, 3, 3, 3, 3", hits: 14 });
    expect(after(burst(70), "DamageRoll")).toMatch(/^DamageTimes PoolLoses/);
  });

  test("shows a thin spray's stray rounds, and what a dodge takes off a thick one", () => {
    const spray = (width, script) => shot({}, { strike: 15, ...script }, { mode: "clip", spray: true, width });
    expect(spray(40, { strayRound: 50 }).said("StrayHits")).toMatchObject({ percent: 50, roll: 50 });
    expect([spray(40, { strayRound: 51 }).steps.includes("StrayMisses"), spray(40, {}).title]).toEqual([
      true,
      "Gun: Spray",
    ]);
    expect(spray(5, { hits: 20, defence: "dodgeSpray", dodge: 11 }).said("SprayDodged")).toEqual({ count: 1 });
  });

  test("says when only luck can hit, and when a gun is steadied", () => {
    expect(shot({}, { strike: 2 }, { sight: "overShoulder" }).steps).toContain("StrikeByLuck");
    const braced = (steady) => shot({ needsBrace: true }, { strike: 1, steady }, {}, {}, { attributes: { pp: 13 } });
    expect([braced(1).said("Steadies").needs, braced(2).said("Sways").roll]).toEqual([1, 2]);
  });

  test("shows heat and its faults", () => {
    const hot = (system, script) => shot({ safeRounds: 2, ...system }, { strike: 1, ...script }, { mode: "three" });
    const ballistic = { technology: "ballistic" };
    expect(hot(ballistic, { cookOff: 5 }).said("Overheats")).toMatchObject({ fired: 3, safe: 2 });
    expect([5, 6].map((cookOff) => after(hot(ballistic, { cookOff }), "Overheats"))).toEqual([
      "CookOff Strike",
      "NoCookOff Strike",
    ]);
    expect([10, 11].map((burnout) => after(hot({}, { burnout }), "Overheats"))).toEqual([
      "ChanceMet Strike",
      "ChanceMissed Strike",
    ]);
    expect(hot({ technology: "ion" }, { ionFault: 40 }).said("IonFault")).toEqual({ roll: 40 });
    const firstStep = (fault) => shot({ fault }, { strike: 1 }).steps.filter((step) => /RunsAway|Stutters/.test(step));
    expect(["runaway", "stutter", "none"].map(firstStep)).toEqual([["RunsAway"], ["Stutters"], []]);
  });

  test("names a volley and a blast", () => {
    const rack = { frame: "launcher", volley: 4, profile: { blast: 20 } };
    expect(shot(rack, HIT).said("Blast")).toEqual({ radius: 20 });
    expect([shot(rack, HIT).title, shot(rack, HIT, { volley: 2 }).title]).toEqual([
      "Gun: Snap shot",
      "Gun: Volley of 2",
    ]);
    expect(shot(rack, { ...HIT, strike: 20 }, { volley: 2 }).landings[0].report.outcome[0].data.lead.key).toBe(
      "Outcome.MissilesHitCritical",
    );
  });
});

describe("damage", () => {
  const hurt = (damage, bob, script) => shot({ damage }, { ...HIT, ...script }, {}, bob);
  const vest = { items: [armor(30, { scale: "sdc", rating: 10 })] };

  test.each([
    ["4", vest, "UnderRating ArmorTakes"],
    ["4", { items: [armor(30, { scale: "sdc", rating: 1 })] }, "OverRating PoolLoses"],
    ["4", { items: [armor(30, { scale: "sdc" })] }, "ArmorTakes"],
    ["4", { items: [armor(30, { rating: 5 })] }, "ArmorUnharmed"],
    ["4", { armorRating: 10 }, "HideHolds"],
    ["4", { ...vest, armorRating: 10 }, "UnderRating ArmorTakes"],
    ["1 M.D.", { items: [armor(200, { scale: "sdc", rating: 1 })] }, "ArmorTakes"],
    ["4 M.D.", { items: [armor(40)] }, "NoPenetration ArmorTakes"],
    ["5 M.D.", { items: [armor(40)] }, "Penetrates Leak ArmorTakes PoolLoses"],
    ["5 M.D.", { items: [forcefield("medium", 40), armor(10)] }, "FieldTakes"],
    ["4", { sdc: full(3) }, "PoolLoses PoolLoses"],
  ])("%s on %j shows %s, to the target's side alone", (damage, bob, steps) => {
    const played = hurt(damage, bob);
    expect(after(played, "DamageRoll")).toBe(steps);
    expect(secrets(played).slice(1)).toEqual(steps.split(" ").map((step) => `${step} Bob`));
  });

  test("shows what leaks in its own scale, and why someone falls", () => {
    const leak = (bob) => english(hurt("8 M.D.", { items: [armor(40)], ...bob }).said("Leak").points);
    expect([leak({}), leak({ mdc: full(9) })]).toEqual(["4 S.D.C.", "2 M.D."]);
    expect(after(hurt("11", {}), "PoolLoses")).toBe("KnockdownTable ChanceMissed");
    expect(after(shot({ technology: "rail" }, HIT), "PoolLoses")).toBe("AutomaticKnockdown");
  });

  test("shows a deflection, a slow strike and a field's recharging", () => {
    const bob = { items: [forcefield("low", 40, { capacity: { value: 38, max: 40 }, recharge: 1 })] };
    const missed = shot({}, { strike: 3 }, {}, bob);
    expect([missed.said("Deflected"), missed.said("FieldZone")]).toEqual([{ by: 2 }, { zone: 2 }]);
    const slowly = (slowStrike) => shot({}, { strike: 1, slowStrike }, { slowStrike: true }, bob).steps[0];
    expect([slowly(10), slowly(11)]).toEqual(["SlowStrikePasses", "SlowStrikeFails"]);
    const table = duel(gun("Gun"), bob);
    const upkeep = () =>
      table
        .nextMelee()
        .steps.filter((step) => !step.startsWith("Roll."))
        .join();
    expect([upkeep(), upkeep(), upkeep()]).toEqual(["FieldRecharges", "FieldRecharges", ""]);
  });

  test("from a hazard is rolled once for everyone targeted, or for nobody", () => {
    const table = duel(gun("Gun"));
    const targets = [{ id: "Ann" }, { id: "Bob" }];
    const played = table.play({ kind: "damage", actor: "", targets }, { damage: [1, 2] });
    expect([played.steps[0], table.hurt("Ann"), table.hurt("Bob")]).toEqual(["DamageRoll", 3, 3]);
    expect(table.play({ kind: "damage", actor: "", given: { damage: "1D4-3" } }, { damage: 1 }).result).toMatch(
      / 0 S\.D\.C\.$/,
    );
  });
});

test("a skill shows its name and its terms", () => {
  const table = duel({ ...skill("cook", 40), system: { base: 40, adjustment: 5 } });
  const rolled = (roll) => table.play({ kind: "skill", item: "cook" }, { skill: roll });
  expect([rolled(45).title, rolled(45).steps, rolled(46).steps]).toEqual(["cook", ["SkillPassed"], ["SkillFailed"]]);
});

test("a melee's card is numbered, and says what has cooled or cleared", () => {
  const table = duel(gun("Gun", { heat: 1, fault: "stalled" }));
  const played = table.nextMelee({ initiative: [1, 2] });
  expect([played.title, played.steps.slice(0, 2)]).toEqual(["Melee 2", ["FaultClears", "Cools"]]);
  expect(table.nextMelee({ initiative: [1, 2] }).steps).toEqual(["Roll.initiative", "Roll.initiative"]);
  expect(table.endFight().outcome).toEqual(["FightEnds"]);
});
