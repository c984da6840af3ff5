import { describe, expect, test } from "vitest";
import { total } from "../../../src/rules/message.ts";
import { feetPerAction } from "../../../src/rules/house-rules/called-shots/movement.ts";
import { FIREARM_BONUSES } from "../../../src/rules/skills/proficiency.ts";
import { armor, fieldOf, foe, gun, hero, lineOf, presetFight, shot } from "../mercury/actors.js";

const table = (sketches, rest) => presetFight("calledShots", sketches, rest);
/** It takes whatever comes, so that no defence needs scripting. */
const dummy = (items, conditions = [], system = {}) =>
  foe({ bonuses: { dodge: -30, parry: -30, roll: -30 }, ...system }, items, { conditions });
const blowOf = (game, command) => game.preview(command).reaches[0].data;

describe("perception and horror", () => {
  test.each([
    [2, 0, 0],
    [3, 0, 1],
    [4, 1, 1],
    [6, 1, 2],
    [8, 2, 2],
    [10, 2, 3],
    [14, 3, 3],
    [15, 3, 4],
  ])("level %i gives +%i and +%i", (level, perception, horror) => {
    const { stat } = table([hero({ level })]);
    expect([stat("Hero", "perception"), stat("Hero", "horror")]).toEqual([perception, horror]);
  });

  test("a mental mean of 18 gives +1 and of 23 gives +2, four sooner on the Mercury scale", () => {
    const bonus = (iq, me, ma, options) =>
      table([hero({ attributes: { iq, me, ma } })], { options }).stat("Hero", "perception");
    expect([bonus(18, 18, 17), bonus(20, 18, 16), bonus(23, 23, 23)]).toEqual([0, 1, 2]);
    expect(bonus(14, 14, 14, { attributeScale: "mercury" })).toBe(1);
  });
});

describe("movement", () => {
  const move = (feet) => ({ kind: "move", actor: "Hero", given: { feet } });
  const spent = (...moves) => {
    const game = table([hero({ attributes: { spd: 12 }, bonuses: { actions: 2 } })], { tracked: true });
    for (const feet of moves) game.play(move(feet));
    return game.actor("Hero").melee.now.spent;
  };

  test("Speed in feet is free once a turn, and each action buys a share of the melee's run", () => {
    // 12 x 15 ft over four actions is 45 ft each.
    expect([spent(12), spent(13), spent(57), spent(58), spent(12, 5)]).toEqual([0, 1, 1, 2, 1]);
  });
});

describe("natural misses", () => {
  const sharp = () => table([hero({ bonuses: { shoot: 20 } }, [gun()]), dummy()], { tracked: true });

  test("a natural 3 misses whatever the bonus, and a 4 does not", () => {
    expect(sharp().play(shot(), { strike: 3 }).outcome).toEqual(["NaturalMiss"]);
    expect(sharp().play(shot(), { strike: 4 }).outcome).toEqual(["Damage"]);
  });

  test("on a 1 the GM picks a mishap", () => {
    const suffer = (mishap) => {
      const game = sharp();
      expect(game.play(shot(), { strike: 1, mishap }).questions[0].by).toBe("");
      return { ...game.item("Hero", "Gun"), ...game.actor("Hero") };
    };
    expect(suffer("jam").fault).toBe("jammed");
    expect(suffer("drop").dropped).toBe(true);
    expect(suffer("fall").conditions).toEqual(["prone"]);
    expect(suffer("action").melee.now.lost).toBe(1);
  });

  test("with percentile attacks, 86-00 misses and 96-00 is a mishap", () => {
    const fire = (script) =>
      presetFight("mercury", [hero({ bonuses: { shoot: 20 } }, [gun()]), foe()], {
        options: { naturalMisses: true },
      }).play(shot(), script).outcome;
    expect([fire({ strike: 85 }), fire({ strike: 86 })]).toEqual([["Damage"], ["NaturalMiss"]]);
    expect(fire({ strike: 96, mishap: "told" })).toEqual(["NaturalMiss", "Mishap.told"]);
  });
});

test("dodging a shot is at -10 within 10 ft and -5 beyond, with the dodger's bonus", () => {
  const dodge = (feet) => {
    const game = table([hero({}, [gun()]), foe({ autoDefend: false, bonuses: { dodge: 4 } })]);
    const { lines } = game.play(shot({}, { feet }), { strike: 12, defence: "dodgeShot", dodge: 15 });
    return lines.find(({ key }) => key === "Roll.dodge").data.total;
  };
  expect([dodge(10), dodge(11)]).toEqual([9, 14]);
});

describe("aiming by default", () => {
  const armed = (system, { level = 1, ladders = FIREARM_BONUSES, conditions = [] } = {}) => {
    const known = { name: "W.P.", type: "proficiency", system: { key: "gun", ladders } };
    const items = [gun(6, "sdc", { proficiency: "gun", ...system }), known];
    return table([hero({ level }, items, { conditions }), dummy()], { tracked: true });
  };
  const bonus = (game, mode, rest) => total(blowOf(game, shot({ mode }, rest)).terms);
  const cost = (game, mode) => lineOf(game.preview(shot({ mode })).report, "Costs").data.count;

  test("a single shot is aimed, for one action at the usual number", () => {
    const game = armed();
    expect(fieldOf(game.preview(shot()), "mode").value).toBe("aimed");
    expect([bonus(game, "aimed"), cost(game, "aimed"), blowOf(game, shot()).needs]).toEqual([3, 1, 5]);
  });

  test("a burst is aimed too, and may be called, but a snap shot is not", () => {
    const game = armed();
    expect([bonus(game, "three"), bonus(game, "snap")]).toEqual([3, 0]);
    expect(blowOf(game, shot({ mode: "three", location: "head" })).location).toBe("head");
    expect(fieldOf(game.preview(shot({ mode: "snap" })), "location")).toBeUndefined();
  });

  test("a heavy gun, or a shooter on the move, is not", () => {
    const heavy = armed({ frame: "machinegun" });
    expect([bonus(heavy, "three"), cost(heavy, "aimedHeavy")]).toEqual([1, 2]);
    expect(bonus(armed({}, { conditions: ["walking"] }), "three")).toBe(0);
  });

  test("proficiencies step at odd levels for handguns and even ones for the rest", () => {
    const snaps = (frame) => [1, 2, 5, 6].map((level) => bonus(armed({ frame }, { level }), "snap"));
    expect(snaps("pistol")).toEqual([1, 1, 3, 3]);
    expect(snaps("rifle")).toEqual([0, 1, 2, 3]);
    expect(total(blowOf(armed({}, { level: 8 }), shot({ mode: "three" })).burstTerms)).toBe(3);
  });

  test("a proficiency with edited steps keeps them, and none counts past the gun's range", () => {
    const ladders = { ...FIREARM_BONUSES, aimed: { start: 7, levels: [] } };
    expect(bonus(armed({}, { level: 6, ladders }), "aimed")).toBe(7);
    expect(bonus(armed({ range: 100 }, { level: 8 }), "three", { feet: 110 })).toBe(-4);
  });
});

describe("cover", () => {
  const snap = shot({ mode: "snap" });
  const behind = (cover, items, system) => table([hero({}, [gun()]), dummy(items, [cover], system)], { tracked: true });

  test.each([
    ["quarterCover", 12],
    ["cover", 13],
    ["threeQuarterCover", 14],
    ["heavyCover", 16],
  ])("%s needs %i, in place of the Core penalty", (cover, needs) => {
    expect(behind(cover).play(snap, { strike: needs }).outcome).toEqual(["Damage"]);
    expect(behind(cover).play(snap, { strike: needs - 1 }).outcome).toEqual(["Miss", "HitsCover"]);
  });

  test("a shot that would have missed in the open misses the cover too", () => {
    expect(behind("cover").play(snap, { strike: 4 }).outcome).toEqual(["Miss"]);
  });

  test("with a called location, the higher number counts", () => {
    const needs = (bodySpot) => blowOf(behind("threeQuarterCover"), shot({ bodySpot })).needs;
    expect([needs("guts"), needs("heart")]).toEqual([14, 18]);
  });

  test("it takes an action to reach, and total cover must be destroyed", () => {
    const game = behind("quarterCover");
    game.play({ kind: "takeCover", actor: "Foe", given: { cover: "totalCover", coverPoints: 10 } });
    expect(game.actor("Foe")).toMatchObject({ conditions: ["totalCover"], melee: { now: { spent: 1 } } });
    expect(game.play(snap, { strike: 20 }).outcome).toEqual(["Covered", "HitsCover"]);
    expect(game.play(snap, { strike: 10 }).outcome).toEqual(["Covered", "HitsCover", "CoverDestroyed"]);
    expect(game.actor("Foe")).toMatchObject({ conditions: [], system: { sdc: { value: 20 } } });
  });

  test("a hit rolls again, at +2, to get past the Armor Rating", () => {
    const sdcAfter = (bypass) => {
      const game = behind("cover", [armor(30, { scale: "sdc", rating: 14 })]);
      game.play(snap, { strike: 19, bypass });
      return [game.actor("Foe").system.sdc.value, game.item("Foe", "Armor").locations.body.value];
    };
    expect(sdcAfter(11)).toEqual([20, 24]);
    expect(sdcAfter(12)).toEqual([14, 30]);
  });

  test("half and three-quarter cover brace a gun for +1, but not on top of kneeling", () => {
    const bonus = (...conditions) => total(blowOf(table([hero({}, [gun()], { conditions }), dummy()]), snap).terms);
    const covers = ["quarterCover", "cover", "threeQuarterCover", "heavyCover"];
    expect(covers.map((cover) => bonus(cover))).toEqual([0, 1, 1, 0]);
    expect(bonus("cover", "kneeling")).toBe(1);
  });
});

describe("the cards and the edges", () => {
  test("a stride rounds down, a move leaves cover, and nobody moves with no Speed", () => {
    const runner = (spd) =>
      table([hero({ attributes: { spd }, bonuses: { actions: 2 } }, [], { conditions: ["cover"] })], { tracked: true });
    const move = (feet) => ({ kind: "move", actor: "Hero", given: { feet } });
    const game = runner(1);
    expect([feetPerAction(game.fighter("Hero"), {}), runner(0).preview(move(1)).refusal.key]).toEqual([
      3,
      "Refusal.NoSpeed",
    ]);
    expect([game.play(move(1)).outcome, game.actor("Hero").conditions]).toEqual([["MovesFree"], []]);
    expect(game.play(move(4)).opening.report.outcome).toEqual([
      { key: "Outcome.MovesFor", data: { feet: 4, count: 2 } },
    ]);
  });

  test("a mishap can drop only what is held, and jam only a firearm", () => {
    const fumble = (item, mishap = "told") =>
      table([hero({}, [item].flat()), dummy()], { tracked: true }).play(shot({}, { item: item.name ?? "" }), {
        strike: 1,
        mishap,
      });
    const extra = (item) =>
      fumble(item)
        .questions[0].choices.map(({ id }) => id)
        .slice(3);
    const items = [gun(), gun(6, "sdc", { frame: "bow" }), { name: "Knife", type: "weapon" }, []];
    expect(items.map(extra)).toEqual([["drop", "jam"], ["drop"], ["drop"], []]);
    expect(["action", "fall"].map((mishap) => fumble(gun(), mishap).outcome[1])).toEqual([
      "Mishap.action",
      "Mishap.fall",
    ]);
  });

  test("a natural miss hits no cover", () => {
    const game = table([hero({ bonuses: { shoot: 5 } }, [gun()]), dummy([], ["heavyCover"])]);
    expect(game.play(shot({ mode: "snap" }), { strike: 3 }).outcome).toEqual(["NaturalMiss"]);
  });

  test("the working gives cover's number, what it has left, and the second roll for a gap", () => {
    const game = table([hero({}, [gun()]), dummy([armor(30, { scale: "sdc", rating: 14 })])]);
    expect(game.play({ kind: "takeCover", actor: "Foe", given: { coverPoints: 7, scale: "sdc" } }).outcome).toEqual([
      "TakesCover",
    ]);
    const short = game.play(shot({ mode: "snap" }), { strike: 12 });
    expect([
      lineOf(short, "CoverNeeds").data.needs,
      lineOf(short, "CoverLeft").data.left,
      game.actor("Foe").conditions,
    ]).toEqual([13, 1, ["cover"]]);
    expect(
      game.play(shot({ mode: "snap" }), { strike: 19, bypass: 5 }).lines.find(({ key }) => key === "Roll.bypass").data
        .total,
    ).toBe(7);
    game.play({ kind: "move", actor: "Foe" });
    expect(game.actor("Foe").system.shelter.value).toBe(0);
  });

  test("only cover that raises the number has points, and they start at none", () => {
    const fields = (coverRule) =>
      table([hero()], { options: { coverRule } }).preview({ kind: "takeCover", actor: "Hero" }).fields;
    expect(fields("threshold").slice(0, 2)).toMatchObject([{ kind: "buttons" }, { id: "coverPoints", value: 0 }]);
    expect(fieldOf({ fields: fields("percent") }, "coverPoints")).toBeUndefined();
  });
});
