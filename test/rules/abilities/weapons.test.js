import { describe, expect, test } from "vitest";
import { GRUDGE_EDGE } from "../../../packs/powers/abilities.ts";
import { makeCommand } from "../../../src/rules/engine/command.ts";
import { playCommand } from "../../../src/rules/public/play-command.ts";
import { oddsOf } from "../../../src/simulation/odds.ts";
import { full } from "../../support/actors.ts";
import { ability, POST, withItems } from "./gifted.js";

const BLADE = "Grudge Edge:blade";
const AT_POST = { target: "Post", feet: 5 };
const FOE = {
  name: "Foe",
  type: "npc",
  system: { mdc: full(100), bonuses: { actions: 4 }, autoDefend: false },
  items: [{ name: "Axe", type: "weapon", system: { damage: "3D6", scale: "md" } }],
};

describe("a conjured sword", () => {
  test("is a weapon for three minutes a level, and then is refused by name", () => {
    const game = withItems([GRUDGE_EDGE]);
    expect(game.refusal("attack", BLADE, AT_POST)).toBe("NotCalledUp");
    game.run("cast", "Grudge Edge");
    expect(game.ida.isp.value).toBe(32);
    // 2D6, and 1 for each of three levels.
    const { blows } = game.run("attack", BLADE, AT_POST, { strike: 15, damage: [4, 5] });
    expect(blows[0].notes.kinds).toBe("psionic");
    expect(game.actor("Post").system.mdc.value).toBe(488);
    game.wait(8);
    expect(game.weapons()).toEqual(["Grudge Edge"]);
    game.wait(1);
    expect(game.weapons()).toEqual([]);
    expect(game.refusal("attack", BLADE, AT_POST)).toBe("NotCalledUp");
    expect(game.refusal("attack", "Grudge Edge", AT_POST)).toBe("NotCalledUp");
  });

  test("goes with an undo, and with End", () => {
    const game = withItems([GRUDGE_EDGE]);
    game.run("cast", "Grudge Edge").undo();
    expect([game.weapons(), game.ida.isp.value]).toEqual([[], 50]);
    game.run("cast", "Grudge Edge");
    game.run("endBoon", "");
    expect(game.weapons()).toEqual([]);
  });

  test("has odds: 5 or more hits, for 7 + 3 and double on a natural 20", () => {
    const game = withItems([GRUDGE_EDGE]);
    game.run("cast", "Grudge Edge");
    game.actor("Post").conditions.push("stunned");
    const odds = oddsOf(
      game.book,
      game.world,
      makeCommand({ kind: "attack", actor: "Ida", item: BLADE, targets: [{ id: "Post" }] }),
    );
    expect(odds.scale).toBe("md");
    expect(odds.hit).toBeCloseTo(0.8);
    expect(odds.damage).toBeCloseTo(0.75 * 10 + 0.05 * 20);
  });

  test("works from a program, by its own id or its power's", () => {
    const game = withItems([GRUDGE_EDGE]);
    const attack = (item) => playCommand(game.book, game.world, { kind: "attack", actor: "Ida", item });
    expect(() => attack(BLADE)).toThrow(expect.objectContaining({ key: "Refusal.NotCalledUp" }));
    expect(() => attack("Grudge Edge:hilt")).toThrow(expect.objectContaining({ key: "Refusal.NoItemNamed" }));
    game.run("cast", "Grudge Edge");
    expect([BLADE, "Grudge Edge"].map((item) => attack(item).report.title)).toEqual(["Grudge Edge", "Grudge Edge"]);
  });

  test("can be put in a friend's hand, at its maker's level", () => {
    const gift = { ...GRUDGE_EDGE, system: { ...GRUDGE_EDGE.system, selfOnly: false } };
    const game = withItems([gift], { others: [POST, FOE] });
    game.run("cast", "Grudge Edge", { target: "Foe" });
    expect(game.fighter("Foe").derived.items.map(({ system }) => system.damage)).toEqual(["2d6+3"]);
  });

  test("parries without its owner taking the wear that a claw would", () => {
    const claw = ability("Claw", { effects: { a: { kind: "attack" } } });
    const left = (item) => {
      const game = withItems([GRUDGE_EDGE, claw], {
        others: [FOE],
        system: { autoDefend: false },
        options: { itemDamage: true },
      });
      game.run("cast", "Grudge Edge");
      const unscripted = () => 6;
      game.play(
        { kind: "attack", actor: "Foe", item: "Axe", target: "Ida" },
        { strike: 10, defence: `parry:${item}`, parry: 18 },
        { unscripted },
      );
      return game.ida.mdc.value;
    };
    // A third of 18.
    expect([left(BLADE), left("Claw:a")]).toEqual([100, 94]);
  });

  test("locks, and the lock lapses when the sword ends", () => {
    const game = withItems([GRUDGE_EDGE], { others: [FOE], system: { autoDefend: false }, tracked: true });
    game.run("cast", "Grudge Edge");
    const script = { strike: 10, defence: `lock:${BLADE}`, block: 18 };
    game.play({ kind: "attack", actor: "Foe", item: "Axe", target: "Ida" }, script, { unscripted: () => 1 });
    expect(game.fighter("Foe").conditions).toContain("locked");
    game.run("endBoon", "");
    expect(["Ida", "Foe"].map((id) => game.fighter(id).conditions)).toEqual([[], []]);
  });

  test("pairs with a held weapon, each with its own kinds", () => {
    const knife = { name: "Knife", type: "weapon" };
    const game = withItems([GRUDGE_EDGE, knife], { system: { traits: ["pairedWeapons"] } });
    game.run("cast", "Grudge Edge");
    const { blows } = game.run("attack", BLADE, { ...AT_POST, given: { paired: "Knife" } });
    expect(blows.map(({ name, notes }) => [name, notes.kinds || ""])).toEqual([
      ["Grudge Edge", "psionic"],
      ["Knife", ""],
    ]);
  });
});

describe("other weapons that items give", () => {
  const spur = (system) => ({
    name: "Spur",
    type: "implant",
    system: { attack: { damage: "2D4", scale: "md" }, ...system },
  });

  test.each(["implantAttack", "attack"])("an implant's blade strikes by %s, while it is fitted", (kind) => {
    const game = withItems([spur()]);
    game.run(kind, "Spur", AT_POST, { strike: 15, damage: [3, 4] });
    expect(game.actor("Post").system.mdc.value).toBe(493);
    expect(withItems([spur({ equipped: false })]).refusal(kind, "Spur", AT_POST)).toBe("ImplantOff");
  });

  test("a row says why it gives nothing", () => {
    const gear = (row, system) => ({
      name: "Kit",
      type: "gear",
      system: { effects: { a: { kind: "attack", ...row } }, ...system },
    });
    const why = (...given) => withItems([gear(...given)]).refusal("attack", "Kit:a", AT_POST);
    expect(why({})).toBeUndefined();
    expect(why({}, { equipped: false })).toBe("Stowed");
    expect(why({ level: 4 })).toBe("NotAtLevel");
    expect(why({ only: "otherForm" })).toBe("WrongForm");
    expect(why({ when: "switch" })).toBe("NotCalledUp");
    expect(withItems([]).refusal("attack", "Kit:a", AT_POST)).toBe("GrantEnded");
  });

  test("too many dice refuse the attack, and leave the sheet open", () => {
    const game = withItems([ability("Fang", { effects: { a: { kind: "attack", perLevel: "100D6" } } })], {
      system: { level: 100 },
    });
    expect(game.weapons()).toEqual([]);
    expect(game.refusal("attack", "Fang:a", AT_POST)).toMatch(/^Dice\./);
  });
});
