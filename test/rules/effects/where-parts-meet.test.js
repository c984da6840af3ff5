/** Abilities, devices, conjured weapons, riders and areas, each against the others. */
import { describe, expect, test } from "vitest";
import { full } from "../../support/actors.ts";
import { ability, POST, withItems } from "../abilities/gifted.js";
import { carrier, keyed, takes } from "../protection/rows.js";

const power = (name, system) => ({ name, type: "power", system });
const BLADE = { kind: "attack", name: "Blade", dice: "4", when: "target" };
const BLINDS = { kind: "condition", condition: "lf-blinded", when: "hit" };
const AT_POST = { target: "Post", feet: 5 };
const post = (game) => game.actor("Post");

describe("a weapon that is called up", () => {
  const vampire = (kinds) => ({
    ...POST,
    system: { ...POST.system, mdc: full(0), hp: full(50) },
    items: [carrier("race", "Vampire", takes("only", kinds), takes("double", "silver"), takes("asHitPoints"))],
  });
  const switched = keyed([{ ...BLADE, when: "switch" }]);

  test.each([
    ["psionic", 4, "cast", power("Sword", { kind: "psionic", effects: keyed([BLADE]) })],
    ["magic", 0, "cast", power("Sword", { kind: "psionic", effects: keyed([BLADE]) })],
    ["magic", 4, "cast", power("Sword", { effects: keyed([BLADE]) })],
    ["magic", 8, "cast", power("Sword", { effects: keyed([{ ...BLADE, kinds: "silver" }]) })],
    ["magic", 4, "cast", power("Sword", { effects: switched })],
    ["magic", 4, "lf-switchOn", ability("Sword", { cost: 5, effects: switched })],
    ["psionic", 4, "lf-switchOn", ability("Sword", { cost: 5, pool: "isp", effects: switched })],
    ["magic", 0, "lf-switchOn", ability("Sword", { effects: switched })],
  ])("costs a vampire that only %s harms %i H.P. (%#)", (kinds, lost, kind, item) => {
    const game = withItems([item], { others: [vampire(kinds)] });
    game.run(kind, "Sword");
    game.run("attack", "Sword", AT_POST, { strike: 15 });
    expect(post(game).system.hp.value).toBe(50 - lost);
  });

  test("keeps the scale that its dice were typed with", () => {
    const game = withItems([power("Sword", { effects: keyed([{ ...BLADE, dice: "2D6 S.D.C." }]) })]);
    game.run("cast", "Sword");
    expect(game.fighter("Ida").derived.items[0].system.scale).toBe("sdc");
  });

  test("keeps its rider in a friend's hand", () => {
    const sword = power("Sword", { effects: keyed([BLADE, BLINDS]) });
    const game = withItems([sword], { others: [POST, { ...POST, name: "Pal" }] });
    game.run("cast", "Sword", { target: "Pal", feet: 5 });
    game.run("attack", "Sword:r0", { ...AT_POST, actor: "Pal" }, { strike: 15 });
    expect(post(game).conditions).toEqual(["lf-blinded"]);
  });
});

describe("an ability's rider", () => {
  const spit = (more) =>
    withItems([ability("Spit", { effect: "damage", amount: "6", range: 30, effects: keyed([BLINDS]), ...more })], {
      others: [POST, { ...POST, name: "Pal" }],
    });

  test.each([
    ["a hit", {}, { strike: 15 }, 494, ["lf-blinded"]],
    ["a miss", {}, { strike: 1 }, 500, []],
    ["damage that always arrives", { aimed: false }, {}, 494, ["lf-blinded"]],
    ["a save for half", { aimed: false, save: "halves" }, { save: 20 }, 497, []],
    ["a save against the rider", { rider: { save: "pain" } }, { strike: 15, save: 20 }, 494, []],
    ["a radius", { rider: { radius: 10 } }, { strike: 15 }, 494, ["lf-blinded"]],
  ])("follows from %s", (_name, more, script, left, conditions) => {
    const game = spit(more);
    game.run("lf-use", "Spit", AT_POST, script);
    expect([post(game).system.mdc.value, post(game).conditions]).toEqual([left, conditions]);
  });
});

describe("an area that stays", () => {
  const PATCH = { radius: 10, range: 50, lingers: "ground", duration: { amount: "2" } };

  test("is no more magic for those who walk into it than it was at first", () => {
    const embers = ability("Embers", { ...PATCH, effect: "damage", amount: "6" });
    const proof = { ...POST, items: [carrier("race", "Null", takes("immune", "magic"))] };
    const game = withItems([embers], { others: [proof] });
    game.run("lf-use", "Embers", AT_POST);
    game.run("lf-enterArea", "", AT_POST);
    expect(post(game).system.mdc.value).toBe(488);
  });

  test("runs out though its caster is dead", () => {
    const game = withItems([power("Mire", PATCH)], { tracked: true });
    game.run("cast", "Mire", AT_POST);
    game.actor("Ida").conditions.push("dead");
    game.nextMelee();
    expect(game.ida.running.map(({ melees }) => melees)).toEqual([1]);
    game.nextMelee();
    expect(game.ida.running).toEqual([]);
  });
});

test.each([
  ["Claws", { name: "Claws", type: "weapon", system: { kind: "natural", form: "ownForm" } }],
  ["Drake:r0", carrier("race", "Drake", { ...BLADE, when: "always", only: "ownForm" })],
])("a lock with %s lapses when a change of form takes them away", (item, claws) => {
  const guise = ability("Guise", { effects: keyed([{ kind: "form", when: "switch" }]) });
  const game = withItems([claws, guise]);
  for (const [id, other] of [
    ["Ida", "Post"],
    ["Post", "Ida"],
  ]) {
    game.actor(id).conditions.push("locked");
    Object.assign(game.actor(id).system.lock, { with: other, item: id === "Ida" ? item : "", melees: 1 });
  }
  expect(game.fighter("Post").conditions).toEqual(["locked"]);
  game.run("lf-switchOn", "Guise");
  expect(game.fighter("Post").conditions).toEqual([]);
});

describe("time", () => {
  const regenerates = (dice, more) => ({ kind: "regenerate", dice, ...more });
  const items = [
    carrier(
      "race",
      "Changeling",
      regenerates("2", { only: "otherForm" }),
      regenerates("1", { only: "ownForm" }),
      regenerates("100", { unit: "minute", only: "condition", onlyWith: "dazed" }),
    ),
    ability("Guise", {
      duration: { amount: "5" },
      effects: keyed([{ kind: "form", when: "switch" }, regenerates("10", { unit: "minute", when: "switch" })]),
    }),
  ];
  const clock = (game, melees, since) => game.run("lf-clock", "", { target: "Ida", given: { melees, since } });
  const EIGHT = [0, 1, 2, 3, 4, 5, 6, 7];

  test.each([
    ["melees", (game) => EIGHT.forEach(() => game.nextMelee())],
    ["a wait", (game) => game.wait(2)],
    ["the clock", (game) => clock(game, 8, 0)],
    ["ticks of the clock", (game) => EIGHT.forEach((since) => clock(game, 1, since))],
  ])("regenerates as much by %s, though a form and a condition end on the way", (name, pass) => {
    const game = withItems(items, { system: { mdc: { value: 1, max: 900 } }, tracked: name === "melees" });
    game.run("lf-switchOn", "Guise");
    game.run("condition", "", { given: { condition: "dazed", melees: 6 } });
    pass(game);
    // Four melees end in each form, and one minute ends while it is changed and dazed.
    expect(game.ida.mdc.value).toBe(1 + 4 * 2 + 4 * 1 + 10 + 100);
  });

  test("a nexus doubles how long a psychic's switched power stays on", () => {
    const edge = { kind: "psionic", duration: { amount: "4" }, effects: keyed([{ ...BLADE, when: "switch" }]) };
    const game = withItems([power("Edge", edge)], { surroundings: { leyLines: "nexus" } });
    game.run("cast", "Edge");
    expect(game.ida.running[0].melees).toBe(8);
  });
});

test("a shorter casting leaves a longer one's condition running, for its own caster to end", () => {
  const hold = (amount) => power("Hold", { duration: { amount }, effects: keyed([{ ...BLINDS, when: "target" }]) });
  const pal = { name: "Pal", type: "npc", system: { ppe: full(20) }, items: [hold("2")] };
  const game = withItems([hold("8")], { others: [POST, pal] });
  for (const actor of ["Ida", "Pal"]) game.run("cast", "Hold", { ...AT_POST, actor });
  game.run("lf-dismiss", "", { ...AT_POST, actor: "Pal" });
  expect(post(game).system.timers).toEqual([{ condition: "lf-blinded", melees: 8 }]);
  game.run("lf-dismiss", "", AT_POST);
  expect([post(game).conditions, post(game).system.running]).toEqual([[], []]);
});

test("an ability that switches on and puts rows on its user keeps both", () => {
  const bonus = (stat, when) => ({ kind: "stat", stat, amount: 2, when });
  const effects = keyed([bonus("strike", "switch"), bonus("parry", "target")]);
  const game = withItems([ability("Roar", { selfOnly: true, duration: { amount: "3" }, effects })]);
  game.run("lf-use", "Roar");
  expect(game.fighter("Ida").derived.rows.map(({ row }) => row.stat)).toEqual(["strike", "parry"]);
});

test("what penetrates power armour to a wearer who is immune has no effect, and the card says so", () => {
  const suit = { kind: "powerArmor", mdc: full(100), crew: [{ actor: "Ida", seat: "pilot" }] };
  const game = withItems([carrier("race", "Mirror", takes("immune", "laser"))], {
    system: { aboard: { machine: "Suit", seat: "pilot" } },
    others: [{ name: "Suit", type: "machine", system: suit }],
  });
  const { outcome } = game.run("damage", "", { actor: "Suit", given: { damage: "20 M.D.", kinds: "laser" } });
  expect([outcome.includes("Harmless"), game.ida.mdc.value]).toEqual([true, 100]);
});
