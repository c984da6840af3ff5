import { describe, expect, test } from "vitest";
import { statOf } from "../../src/rules/fighter.ts";
import { armor, gun, MAX_ROLLS, weapon } from "../support/core-fight.ts";
import { BOB, bout, HIT, holding, move, style } from "./bout.js";

const knowing = (...traits) => bout({ traits });

describe("unarmed damage", () => {
  // prettier-ignore
  test.each(Object.entries({
    backhand: "1D6", bodyFlip: "1D6", punch: "1D4", knifeHand: "2D4", karateStrike: "2D4", palmStrike: "2D4", elbow: "1D6",
    axeKick: "2D6", kick: "2D4", karateKick: "2D6", jumpKick: "6D6", roundhouseKick: "3D6", snapKick: "1D6",
    wheelKick: "2D6", knee: "1D6", crescentKick: "2D4+2",
  }))("%s does %s", (id, dice) => {
    expect(knowing(id, "flying").preview(move(id)).blow).toMatchObject({ mode: id, dice, multiplier: 1 });
  });

  test("a power punch doubles for two actions, and triples on a critical", () => {
    const table = bout();
    expect(table.attack(move("powerPunch"), { ...HIT, damage: 3 }).result).toBe("hit: 6 S.D.C.");
    expect(table.attack(move("powerPunch"), { ...HIT, strike: 20, damage: 3 }).result).toBe("critical hit: 9 S.D.C.");
    expect(table.left("Ann")).toBe(0);
  });

  test("a move must be learned", () => {
    expect(() => bout().attack(move("jumpKick"))).toThrow(/NoSuchChoice/);
  });

  test.each(["jumpKick", "axeKick"])("%s must open the melee, and is its last attack", (id) => {
    const table = knowing(id);
    table.attack(move(id), { strike: 1 });
    expect(table.preview().refused).toMatch(/cannot attack again this melee/);
    expect(table.attack(BOB, HIT, MAX_ROLLS).offered).not.toContain("simultaneous");
    table.nextMelee();
    table.attack({}, { strike: 1 });
    expect(table.preview().open("move")).not.toContain(id);
  });

  test("a crescent kick is made only in the air", () => {
    const open = (conditions) =>
      bout({ traits: ["crescentKick"], conditions })
        .preview()
        .open("move")
        .includes("crescentKick");
    expect([open([]), open(["jumping"])]).toEqual([false, true]);
  });
});

describe("a pulled punch", () => {
  const pulled = (pull, roll) =>
    bout({ bonuses: { pullPunch: 2 } }).attack(
      { given: { move: "kick", pull } },
      { ...HIT, pull: roll, damage: [4, 4] },
    ).result;

  test("needs 11, and does the chosen share", () => {
    expect([pulled("50", 9), pulled("25", 9), pulled("0", 9)]).toEqual([
      "hit: 4 S.D.C.",
      "hit: 2 S.D.C.",
      "hit: 0 S.D.C.",
    ]);
    expect(pulled("50", 8)).toBe("fails to pull the blow, hit: 8 S.D.C.");
  });
});

describe("paired weapons", () => {
  const items = [weapon("Sword", { damage: "2D6" }), weapon("Knife", { strike: 1 })];

  test("strike twice for one action, and give up the free parry until the next attack", () => {
    const table = bout({ traits: ["pairedWeapons"], items });
    const both = { item: "Sword", given: { paired: "Knife" } };
    const { result } = table.attack(both, { strike: [10, 4], defence: ["none", "none"], damage: [2, 3, 4] });
    expect([result, table.left("Ann")]).toEqual(["hit: 5 S.D.C., hit: 4 S.D.C.", 3]);
    const parried = () => table.attack(BOB, { strike: 9, defence: "parry:Sword", parry: 9 });
    parried();
    expect(table.left("Ann")).toBe(2);
    table.attack({ item: "Sword" }, { strike: 1 });
    parried();
    expect(table.left("Ann")).toBe(1);
  });

  test("need the skill and a P.P. of 10", () => {
    const asked = (ann) =>
      bout({ items, ...ann })
        .preview({ item: "Sword" })
        .ids.includes("paired");
    expect([asked({}), asked({ traits: ["pairedWeapons"], attributes: { pp: 9 } })]).toEqual([false, false]);
  });

  test("paired weapons start at P.P. 10, take two of a stack, and need a second weapon that is no gun", () => {
    const asked = (...items) =>
      bout({ traits: ["pairedWeapons"], items })
        .preview({ item: "Knife" })
        .field("paired");
    expect(asked(weapon("Knife", { quantity: 2 })).choices.map(({ id }) => id)).toEqual(["", "Knife"]);
    expect(asked(weapon("Knife"), gun("Gun"))).toBeUndefined();
  });
});

describe("high natural rolls", () => {
  const row = (stat, amount) => ({ [stat]: { stat, amount } });
  const grants = { ...row("actions", 2), ...row("critical", 18), ...row("knockout", 19), ...row("deathBlow", 20) };
  const master = (bob) => bout({ items: [{ name: "Style", type: "style", system: { grants } }] }, bob);

  test("a style's threshold is a critical", () => {
    const punch = (strike) => master().attack({}, { ...HIT, strike, damage: 3 }).result;
    expect([punch(17), punch(18)]).toEqual(["hit: 3 S.D.C.", "critical hit: 6 S.D.C."]);
  });

  test("a knockout leaves one action and no bonuses for 1D4 melees", () => {
    const table = master({ bonuses: { parry: 3 } });
    const { result } = table.attack({}, { ...HIT, strike: 19, damage: 3, knockout: 2 });
    expect(result).toBe("critical hit: 6 S.D.C., knocked senseless for 2 melees");
    const state = () => [table.left("Bob"), statOf(table.fighter("Bob"), "parry")];
    table.nextMelee();
    expect(state()).toEqual([1, 0]);
    expect(table.nextMelee().working).toContain("Bob: Dazed ends.");
    expect(state()).toEqual([4, 3]);
  });

  test("a blow that armour stops knocks nobody out", () => {
    expect(master({ items: [armor(50)] }).attack({}, { ...HIT, strike: 19, damage: 3 }).outcome).not.toContain(
      "Knockout",
    );
  });

  test("a death blow is double damage, straight to hit points", () => {
    const table = master();
    table.attack({}, { ...HIT, strike: 20, damage: 4, knockout: 1 });
    expect(table.actor("Bob").system).toMatchObject({ hp: { value: 22 }, sdc: { value: 100 } });
  });

  test("a knockout from behind needs an unaware target", () => {
    const script = { strike: 10, damage: 1, knockout: 1 };
    expect(knowing("sneakKnockout").attack({ given: { unaware: true } }, script).outcome).toContain("Knockout");
    expect(knowing("sneakKnockout").attack({}, { ...HIT, damage: 1 }).outcome).not.toContain("Knockout");
  });

  test("no knockout comes of an edge, a shot or a stunned target, and no death blow of a pulled one", () => {
    const grants = { a: { stat: "knockout", amount: 5 }, b: { stat: "deathBlow", amount: 19 } };
    const ann = holding(style(grants), weapon("Axe", { edged: true }), gun("Gun"));
    const ends = (sketch, bob, strike = 10) => bout(ann, bob).attack(sketch, { strike }, MAX_ROLLS).outcome.join(" ");
    expect([ends({ item: "Axe" }), ends({ item: "Gun" }), ends({}, { conditions: ["stunned"] })]).toEqual(
      Array(3).fill("Damage"),
    );
    expect([ends({}, {}, 19), ends({ given: { pull: "50" } }, {}, 19)]).toEqual([
      "DeathBlow Damage Knockout",
      "Damage Knockout",
    ]);
    expect(bout(ann).attack({}, { ...HIT, strike: 19, damage: 3, knockout: 1 }).result).toContain("6 S.D.C.");
  });
});
