import { describe, expect, test } from "vitest";
import { coreFight, gun, MAX_ROLLS, person, weapon } from "../support/core-fight.ts";
import { english } from "../support/english.ts";
import { BOB, bout, HIT, holding, move } from "./bout.js";

const knowing = (...traits) => bout({ traits });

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

  test("a grip is recorded on both sides, passes to a new holder, and ends when its holder flips away", () => {
    const table = coreFight(
      ["Ann", "Bob", "Cat"].map((name) => person(name, { traits: ["armHold", "backflipEscape"] })),
    );
    const holds = () => ["Ann", "Cat"].map((id) => table.actor(id).system.holding);
    table.attack(move("armHold"), HIT);
    expect(english(table.book.conditions.find(({ id }) => id === "held").detail(table.fighter("Bob")))).toContain(
      "Ann",
    );
    table.attack({ actor: "Cat", ...move("armHold") }, { strike: 10 });
    expect(holds()).toEqual(["", "Bob"]);
    table.play({ kind: "backflip", actor: "Cat" });
    expect([holds(), table.conditions("Bob")]).toEqual([["", ""], []]);
  });

  test("the held and the helpless cannot resist a disarm, and a helpless holder cannot hold on", () => {
    const disarmed = (condition) =>
      bout({}, { ...holding(weapon("Sword")), conditions: [condition] }).attack(move("disarm"), { strike: 5 });
    for (const condition of ["held", "stunned"]) expect(disarmed(condition).result).toBe("hit, Bob drops Sword");
    const table = bout({ conditions: ["held"], heldBy: "Bob" }, { conditions: ["stunned"] });
    expect(table.play({ kind: "escape" }).result).toBe("breaks free");
  });

  test("a disarm with a weapon does no damage, and takes the disarm bonus", () => {
    const { blow, bonus } = bout({ ...holding(weapon("Sword")), bonuses: { disarm: 3 } }).preview({
      item: "Sword",
      ...move("disarm"),
    });
    expect([blow.dice, bonus]).toEqual(["", 3]);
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

  test("a backflip takes an action even with an automatic dodge, needs the move, and is no use against a shot", () => {
    const table = bout(holding(gun("Gun")), { traits: ["backflipDefence", "autoDodge"] });
    expect(table.attack({ item: "Gun" }, { strike: 10 }, MAX_ROLLS).offered).not.toContain("backflip");
    table.attack({}, { strike: 10, defence: "backflip", dodge: 10 });
    expect([table.left("Bob"), table.attack(BOB, { strike: 1 }).result, table.conditions("Bob")]).toEqual([
      3,
      "miss",
      [],
    ]);
  });

  test("a shot does not close with someone who has sprung clear", () => {
    const table = bout(holding(gun("Gun")), { conditions: ["disengaged"] });
    table.attack({ item: "Gun" }, { strike: 1 });
    expect([table.left("Ann"), table.attack({}, { strike: 1 }).steps[0]]).toEqual([3, "ClosesIn"]);
  });
});

// prettier-ignore
test.each([
  ["stand", {}, "NotProne"],
  ["letGo", {}, "NotHolding"],
  ["escape", {}, "NotGripped"],
  ["pickUp", {}, "NoItem"],
  ["pickUp", holding(weapon("It")), "NotDropped"],
  ["pickUp", { ...holding(weapon("It", { dropped: true })), conditions: ["held"] }, "Gripped"],
  ["backflip", { traits: ["backflipEscape"], conditions: ["held"] }, "CannotFlip"],
])("%s by %j is refused: %s", (kind, ann, cause) => {
  expect(bout(ann).preview({ kind, item: ann.items ? "It" : "" }).cause).toBe(cause);
});
