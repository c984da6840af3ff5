import { describe, expect, test } from "vitest";
import { conflictsIn } from "../../src/rules/registry.ts";
import { armor, coreFight, gun, person, weapon } from "../support/core-fight.ts";
import { english } from "../support/english.ts";
import { axe, AXE, brawl } from "./bar-brawl.js";
import { bout, holding, move } from "./bout.js";

describe("a strike", () => {
  test("hits on a total of 5, bonuses included, and costs an action", () => {
    const table = brawl({}, { bonuses: { strike: 2 } });
    expect(table.attack({}, { strike: 2 }).result).toBe("miss");
    expect(table.attack({}, { strike: 3, defence: "none", damage: 4 }).result).toBe("hit: 4 S.D.C.");
    expect([table.hurt("Erik"), table.left("Dwarf")]).toEqual([4, 2]);
  });

  test("adds the P.S. bonus, and does at least a point", () => {
    const punch = (ps) =>
      brawl({}, { attributes: { ps } }).attack({}, { strike: 10, defence: "none", damage: 2 }).result;
    expect([punch(20), punch(3)]).toEqual(["hit: 7 S.D.C.", "hit: 1 S.D.C."]);
  });

  test("is critical on a natural 20, which hits whatever the penalty and yields only to another", () => {
    const table = brawl({ bonuses: { dodge: 30 } });
    const wild = { given: { modifier: -30 } };
    expect(table.attack(wild, { strike: 20, defence: "dodge", dodge: 19, damage: 3 }).result).toBe(
      "critical hit: 6 S.D.C.",
    );
    expect(table.attack({}, { strike: 20, defence: "dodge", dodge: 20 }).result).toBe("dodged");
  });

  test("still rolls with no target, and outside a tracked fight", () => {
    const table = coreFight([person("Dwarf", { items: [axe] })]);
    expect(table.attack(AXE, { strike: 9, damage: [1, 2, 3] }).result).toBe("hit: 6 S.D.C.");
  });

  test("is made at each of several targets, for an action each", () => {
    const table = coreFight([person("Ann"), person("Bob"), person("Cat")], { tracked: true });
    const { result } = table.attack(
      { targets: [{ id: "Bob" }, { id: "Cat" }] },
      { strike: [3, 9], defence: "none", damage: 2 },
    );
    expect([result, table.left("Ann"), table.hurt("Cat")]).toEqual(["miss, hit: 2 S.D.C.", 2, 2]);
  });

  test("cannot be answered by someone unaware or helpless", () => {
    expect(brawl().attack({ given: { unaware: true } }, { strike: 9, damage: 1 }).questions).toEqual([]);
    expect(brawl({ conditions: ["stunned"] }).attack({}, { strike: 9, damage: 1 }).questions).toEqual([]);
  });

  test("is refused with a cause when it cannot be made", () => {
    expect(brawl({}, { conditions: ["stunned"] }).preview().refused).toBe("Dwarf cannot act (Stunned).");
    expect(brawl({}, { items: [armor(10)] }).preview({ item: "Armour" }).refused).toBe("Armour is not a weapon.");
    expect(brawl().preview({ item: "Lost" }).refused).toMatch(/item is gone/);
    expect(brawl().preview({ given: { modifier: 1.5 } }).refused).toMatch(/^Strike modifier must be a whole number/);
  });

  test("a gun's butt does 1D6 for a handgun and 2D4 otherwise, with the strike bonus", () => {
    const club = (frame) =>
      bout({ ...holding(gun("It", { frame })), bonuses: { strike: 2 } }).preview({ kind: "club", item: "It" });
    expect(["pistol", "revolver", "rifle"].map((frame) => club(frame).blow.dice)).toEqual(["1D6", "1D6", "2D4"]);
    expect([club("rifle").bonus, english(club("rifle").report.title)]).toEqual([2, expect.stringMatching(/^It: /)]);
  });
});

describe("great strength", () => {
  const dice = (system, move, options) => {
    const { blow } = brawl({}, system, { options }).preview({ given: { move } });
    return `${blow.dice} ${blow.scale} +${blow.damageTerms.length}`;
  };

  test("strikes for mega-damage by class and P.S., with no damage bonus", () => {
    expect(dice({ strength: "supernatural", attributes: { ps: 26 } }, "punch")).toBe("2D6 md +0");
    expect(dice({ strength: "robotic", attributes: { ps: 30 } }, "kick")).toBe("2D4 md +0");
    expect(dice({ traits: ["roboticStrength"], attributes: { ps: 30 } }, "punch")).toBe("1D6 md +0");
    expect(dice({ strength: "augmented", attributes: { ps: 23 } }, "punch")).toBe("1D4 sdc +1");
    expect(dice({ attributes: { ps: 50 } }, "punch")).toBe("1D4 sdc +1");
  });

  test("follows a GM's own table, which is checked", () => {
    const robot = { strength: "robotic", attributes: { ps: 30 } };
    expect(dice(robot, "kick", { "blows-robotic": ["28, 3D4, 1D4x10", "", "10, 1, 2"] })).toBe("1D4x10 md +0");
    expect(dice(robot, "punch", { megaDamageBlows: false })).toBe("1D4 sdc +1");
    expect(conflictsIn({ "blows-robotic": ["28, lots, 1D6"] })).toMatchObject([{ key: "Refusal.BlowTable" }]);
  });
});

describe("thrown weapons", () => {
  test("fly as shots do, run out, and must be picked up", () => {
    const table = brawl({}, { items: [weapon("Knife", { range: 40, quantity: 2 })] });
    const thrown = { item: "Knife", feet: 30, given: { move: "throw" } };
    expect(table.attack(thrown, { strike: 9, defence: "dodgeShot", dodge: 16, damage: 3 }).result).toBe(
      "hit: 3 S.D.C.",
    );
    expect(table.preview({ ...thrown, feet: 41 }).bonus).toBe(-4);
    table.attack(thrown, { strike: 1 });
    expect(table.preview(thrown).refused).toMatch(/^Knife is on the ground/);
    expect(table.play({ kind: "pickUp", item: "Knife" }).result).toBe("picks up Knife");
    expect([table.left("Dwarf"), table.item("Dwarf", "Knife").quantity]).toEqual([1, 1]);
  });

  test("a stack is thrown at as many targets as it has", () => {
    const targets = [{ id: "Bob" }, { id: "Cat" }];
    const cause = (quantity) =>
      bout(holding(weapon("Dart", { range: 30, quantity }))).preview({ item: "Dart", targets, ...move("throw") }).cause;
    expect([cause(1), cause(2)]).toEqual(["TooFewToThrow", undefined]);
  });
});

// prettier-ignore
test.each([
  ["club", holding(gun("It", { dropped: true })), "Dropped"],
])("%s by %j is refused: %s", (kind, ann, cause) => {
  expect(bout(ann).preview({ kind, item: ann.items ? "It" : "" }).cause).toBe(cause);
});
