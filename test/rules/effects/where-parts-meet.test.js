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
