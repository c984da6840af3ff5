import { describe, expect, test } from "vitest";
import { statOf } from "../../src/rules/fighter.ts";
import { armor, coreFight, MAX_ROLLS, person, weapon } from "../support/core-fight.ts";

const bout = (ann = {}, bob = {}) =>
  coreFight([person("Ann", ann), person("Bob", bob), person("Cat")], { tracked: true });
const knowing = (...traits) => bout({ traits });
const move = (id) => ({ given: { move: id } });
const HIT = { strike: 10, defence: "none" };
const BOB = { actor: "Bob", target: "Ann" };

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

describe("throws and holds", () => {
  test.each(["bodyFlip", "bodyBlock", "backwardSweep", "legHook", "dropKick"])("%s knocks down", (id) => {
    const table = knowing(id);
    table.attack(move(id), HIT, MAX_ROLLS);
    expect([table.conditions("Bob"), table.left("Bob")]).toEqual([["prone"], 3]);
    expect(table.conditions("Ann")).toEqual(id === "dropKick" ? ["prone"] : []);
  });

  test.each(["neckHold", "armHold", "legHold"])("%s stops the target acting until it wins on P.S.", (id) => {
    const table = bout({ traits: [id], attributes: { ps: 14 } }, { conditions: ["prone"] });
    expect(table.attack(move(id), HIT).result).toBe("hit, held fast");
    expect(table.preview(BOB).refused).toBe("Bob must break free first (Held).");
    expect(table.preview({ kind: "stand", actor: "Bob" }).refused).toBe("Bob must break free first (Held).");
    expect(table.attack({ actor: "Cat" }, { strike: 10, damage: 1 }).questions).toEqual([]);
    expect(table.play({ kind: "escape", actor: "Bob" }, { escape: 14, grip: 10 }).result).toBe("cannot break free");
    expect(table.play({ kind: "escape", actor: "Bob" }, { escape: 15, grip: 10 }).result).toBe("breaks free");
    expect([table.conditions("Bob"), table.left("Bob")]).toEqual([["prone"], 2]);
  });

  test("a holder can let go for nothing, and must on seizing another or being stunned", () => {
    const table = knowing("armHold");
    const held = () => ["Bob", "Cat"].filter((id) => table.conditions(id).includes("held"));
    table.attack(move("armHold"), HIT);
    expect(table.buttons("Ann")).toContain("letGo");
    expect([table.play({ kind: "letGo" }).result, held(), table.left("Ann")]).toEqual(["lets go of Bob", [], 3]);
    expect(table.buttons("Ann")).not.toContain("letGo");
    for (const target of ["Bob", "Cat"]) table.attack({ ...move("armHold"), target }, HIT);
    expect(held()).toEqual(["Cat"]);
    table.play({ kind: "damage", given: { damage: "61" } });
    expect([held(), table.actor("Ann").system.holding]).toEqual([[], ""]);
  });

  test("an entanglement is an opposed roll, leaves only dodges, and is slipped by P.P.", () => {
    const table = bout({ bonuses: { entangle: 2 } }, { attributes: { pp: 15 } });
    expect(table.attack(move("entangle"), { strike: 10, resist: 12 }).result).toBe("resisted");
    expect(table.attack(move("entangle"), { strike: 10, resist: 11 }).result).toBe("hit, entangled");
    expect(table.attack({ actor: "Cat" }, HIT, MAX_ROLLS).offered).toEqual(["dodge", "none"]);
    expect(table.play({ kind: "escape", actor: "Bob" }, { escape: 6, grip: 10 }).result).toBe("breaks free");
  });

  test("a disarm is an opposed roll, and the attacker picks what falls, but never a claw", () => {
    const claws = weapon("Claws", { kind: "natural" });
    const table = bout({}, { items: [claws, weapon("Sword"), weapon("Knife")] });
    const { result, offered, questions } = table.attack(move("disarm"), { strike: 10, resist: 9, disarm: "Knife" });
    expect([result, offered, questions[0].by]).toEqual(["hit, Bob drops Knife", ["Sword", "Knife"], "Ann"]);
    expect(table.buttons("Bob", "Knife")).toContain("pickUp");
    expect(bout({}, { items: [claws] }).attack(move("disarm"), { strike: 10, resist: 9 }).result).toBe(
      "hit, nothing to drop",
    );
  });
});

describe("flips", () => {
  test("a defensive backflip is a dodge that also disengages, so the next blow costs an action more", () => {
    const table = bout({}, { traits: ["backflipDefence"] });
    expect(table.attack({}, { strike: 10, defence: "backflip", dodge: 10 }).result).toBe("dodged, Bob springs clear");
    table.attack({}, { strike: 1 });
    expect([table.left("Ann"), table.conditions("Bob")]).toEqual([1, []]);
  });

  test("an escaping backflip slips an entanglement for an action", () => {
    const table = bout({ traits: ["backflipEscape"], conditions: ["entangled"] });
    table.play({ kind: "backflip" });
    expect([table.conditions("Ann"), table.left("Ann")]).toEqual([["disengaged"], 3]);
    expect(bout().preview({ kind: "backflip" }).refused).toMatch(/^Ann cannot backflip/);
  });

  test("a cartwheel is an attack that disengages, hit or miss", () => {
    expect(knowing("cartwheel").attack(move("cartwheel"), { strike: 1 }).result).toBe("miss, Ann springs clear");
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
});
