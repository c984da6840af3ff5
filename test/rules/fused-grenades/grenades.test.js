import { describe, expect, test } from "vitest";
import { offersFor } from "../../../src/rules/engine/command-rule.ts";
import { countsSince, isDue, soonestFirst } from "../../../src/rules/house-rules/fused-grenades/fuse.ts";
import { isAdjacent, scatterSquares } from "../../../src/rules/house-rules/fused-grenades/scatter.ts";
import { conflictsIn } from "../../../src/rules/registry.ts";
import { allEnglish, english, resultLine } from "../../support/english.ts";
import { fight } from "../../support/fight.ts";
import { gun, NO_SIDE_RULES, person, sceneOf, suit } from "../hit-locations/gunfight.js";

const SPOT = { x: 50, y: 0 };

/** Thrower acts on count 15, and Mark, 50 ft to the right, on count 8. Everyone fails to spot unless scripted. */
function yard({ options, tracked = true, scene = true, fuse, mark } = {}) {
  const places = { Thrower: [0, 0], Mark: [50, 0], Friend: [50, 10] };
  const grenade = gun(12, { frame: "grenade", technology: "explosive", range: 100, profile: { blast: 10 }, fuse });
  const actors = [
    person("Thrower", {}, [grenade, suit()]),
    person("Mark", mark, [suit()]),
    person("Friend", {}, [suit()]),
  ];
  const rules = { ...NO_SIDE_RULES, grenadeFuses: true, grenadeSpotting: "perception", ...options };
  const table = fight(actors, {
    options: rules,
    tracked,
    ...(scene && { within: (...args) => sceneOf(places)(...args) }),
  });
  if (tracked)
    for (const [id, count] of [
      ["Thrower", 15],
      ["Mark", 8],
      ["Friend", 18],
    ])
      table.actor(id).melee.initiative = count;
  const at = (id) => (scene ? { x: places[id][0], y: places[id][1] } : undefined);
  const unscripted = (ask) => {
    if (ask.purpose === "spot") return ask.sides === 20 ? 1 : 100;
    if (ask.purpose === "defence") return "none";
    throw new Error(`The script has nothing for ${JSON.stringify(ask)}`);
  };
  function act(kind, actor, script, { aim, given = {} } = {}) {
    const targets = [aim ?? []].flat().map((id) => ({ id, feet: 50, at: at(id) }));
    const item = kind === "attack" ? "Gun" : "";
    const result = table.play({ kind, actor, item, targets, given, origin: at(actor) }, script, { unscripted });
    const reports = [result.opening, ...result.landings].map(({ report }) => report);
    allEnglish([reports, result.questions]);
    const said = (step) => result.lines.find(({ key }) => key === `Line.${step}`)?.data;
    return { ...result, line: resultLine(...reports), said };
  }
  const { dueAt } = table.book.commands.find(({ id }) => id === "detonate") ?? {};
  return {
    ...table,
    places,
    act,
    atSpot: (script, given) => act("attack", "Thrower", script, { given: { spot: SPOT, ...given } }),
    atMark: (script, given) => act("attack", "Thrower", script, { aim: "Mark", given }),
    detonate: (script) => act("detonate", "Thrower", script),
    live: () => table.actor("Thrower").system.grenades,
    due: (melee, pass, initiative) => dueAt(table.fighter("Thrower"), { melee, pass, initiative }),
    hurt: () =>
      Object.keys(places).flatMap((id) => {
        const lost = 1000 - table.item(id, "Suit").locations.body.value;
        return lost ? `${id} ${lost}` : [];
      }),
  };
}

describe("throwing", () => {
  test("arming is free and the throw is one action; nothing is hurt until its count", () => {
    const { atSpot, actor, item, hurt, detonate, live, book, fighter } = yard();
    expect(atSpot({ strike: 10 }).line).toBe("it lands on the spot, live until count 15");
    expect([actor("Thrower").melee.now.spent, item("Thrower", "Gun").ammo.value, hurt()]).toEqual([1, 99, []]);
    const { detail } = book.conditions.find(({ id }) => id === "liveGrenade");
    expect([actor("Thrower").conditions, english(detail(fighter("Thrower")))]).toEqual([
      ["liveGrenade"],
      "Gun, on count 15",
    ]);
    expect(detonate().opening.report.areas).toEqual([{ at: SPOT, radius: 10 }]);
    expect([hurt(), live(), actor("Thrower").conditions]).toEqual([["Mark 12", "Friend 12"], [], []]);
  });

  test("it is due on the same count of the next pass, or of the next melee", () => {
    const { atSpot, due } = yard();
    atSpot({ strike: 10 });
    expect([due(1, 1, 8), due(1, 2, 18), due(2, 1, 16)]).toEqual([false, false, false]);
    expect([due(1, 2, 15), due(1, 2, 8), due(1, 3, 18), due(2, 1, 15), due(2, 2, 20)]).toEqual(Array(5).fill(true));
  });

  test("a square needs 10, and cover counts as usual", () => {
    expect(yard().atSpot({ strike: 9, deviation: 1 }).outcome).toContain("Scatters");
    expect(yard().atSpot({ strike: 15, deviation: 1 }, { cover: "cover" }).outcome).toContain("Scatters");
  });

  test("a person needs 10 and their dodge, and a hit follows them", () => {
    const { atMark, places, detonate, hurt } = yard({ mark: { bonuses: { dodge: 3 } } });
    atMark({ strike: 12, deviation: 1 }).undo();
    expect(atMark({ strike: 13 }).outcome).toContain("LandsAtFeet");
    places.Mark = [90, 0];
    detonate();
    expect(hurt()).toEqual(["Mark 12"]);
  });

  test("a miss scatters a quarter of the margin, rounded up", () => {
    expect([1, 4, 5, 8, 9].map(scatterSquares)).toEqual([1, 1, 2, 2, 3]);
  });

  test.each([
    [1, 40, 0],
    [2, 40, -10],
    [3, 50, -10],
    [5, 60, 0],
    [7, 50, 10],
  ])("a %i on the d8 takes a miss by 5 to %i, %i, from where the target stood", (deviation, x, y) => {
    const { atMark, live } = yard();
    atMark({ strike: 5, deviation });
    expect(live()[0]).toMatchObject({ x, y, follows: "" });
  });

  test("under Mercury the margin is counted in steps of 5%", () => {
    const options = { attackRoll: "ranged", dodgeShots: false, parryShots: false };
    // Long range is 20%, and a square 5% harder; 40 is five steps over.
    expect(yard({ options }).atSpot({ strike: 40, deviation: 1 }).line).toContain("2 squares off");
  });

  test("an impact grenade, and any grenade under the Core rules, bursts at once", () => {
    for (const table of [yard({ fuse: { timed: false } }), yard({ options: { grenadeFuses: false } })]) {
      table.atSpot({ strike: 6 });
      expect([table.hurt(), table.live()]).toEqual([["Mark 12", "Friend 12"], []]);
    }
  });

  test("outside a tracked fight it scatters and goes off on the same card", () => {
    const { atSpot, hurt, live } = yard({ tracked: false });
    atSpot({ strike: 9, deviation: 3 });
    expect([hurt(), live()]).toEqual([["Mark 12"], []]);
  });

  test("with no scene, it catches those targeted unless it has strayed past its radius", () => {
    const thrown = (script) => {
      const { act, detonate, hurt } = yard({ scene: false });
      act("attack", "Thrower", script, { aim: ["Mark", "Friend"] });
      detonate();
      return hurt();
    };
    expect([thrown({ strike: 10 }), thrown({ strike: 2, deviation: 2 })]).toEqual([["Mark 12", "Friend 12"], []]);
  });

  test("with hit locations its blast is sized by its damage", () => {
    const { atSpot, detonate, item } = yard({ options: { locationRoll: true, firePatterns: true } });
    atSpot({ strike: 10 });
    expect(detonate().opening.report.areas[0].radius).toBe(20);
    expect(item("Mark", "Suit").locations.head.value).toBe(988);
  });

  test("fuses cannot be played without blasts", () => {
    expect(conflictsIn({ grenadeFuses: true, blasts: false })).toHaveLength(1);
  });
});

describe("spotting", () => {
  test("it takes 20, with +5 for the thrower and at ground zero", () => {
    const seen = (spot) => {
      const { atSpot, live } = yard();
      atSpot({ strike: 10, spot });
      return live()[0].seenBy;
    };
    expect([seen([15, 15, 19]), seen([14, 14, 20])]).toEqual([["Thrower", "Mark"], ["Friend"]]);
  });

  test("it is Detect Concealment where perception does not grow with level", () => {
    const { atSpot, live } = yard({ options: { grenadeSpotting: "usual" } });
    atSpot({ strike: 10, spot: [51, 50, 26] });
    expect(live()[0].seenBy).toEqual(["Mark"]);
  });

  test("whoever saw it has +2 on the dive, which needs 15 and halves the damage", () => {
    const { atSpot, detonate, hurt, actor } = yard();
    atSpot({ strike: 10, spot: [1, 15, 1] });
    detonate({ defence: ["dive", "dive"], dive: [13, 14] });
    expect([hurt(), actor("Mark").system.grenadesSeen]).toEqual([["Mark 6", "Friend 12"], []]);
  });
});

describe("getting rid of it", () => {
  const seenByAll = { strike: 10, spot: [20, 20, 20] };

  test("only someone who has spotted it is offered the buttons, and must be next to it", () => {
    const { atSpot, act, book, fighter } = yard();
    atSpot({ strike: 10, spot: [1, 1, 20] });
    const offered = (id) => offersFor(book, fighter(id)).some(({ kind }) => kind === "kickGrenade");
    expect([offered("Mark"), offered("Friend")]).toEqual([false, true]);
    expect(() => act("kickGrenade", "Mark")).toThrow("Refusal.NoGrenadeSeen");
    expect(() => act("kickGrenade", "Friend")).toThrow("Refusal.GrenadeTooFar");
  });

  test("one action kicks it 2D4 squares at random", () => {
    const { atMark, act, live, actor, detonate, hurt } = yard();
    atMark(seenByAll);
    act("kickGrenade", "Mark", { kick: [2, 3], deviation: 1 });
    expect([live()[0].x, live()[0].follows, actor("Mark").melee.now.spent]).toEqual([75, "", 1]);
    detonate();
    expect(hurt()).toEqual([]);
  });

  test("two actions throw it back, with the counts since it was armed in its error range", () => {
    const { atSpot, act, actor, detonate, hurt, due } = yard();
    atSpot(seenByAll);
    // Seven counts have passed, so 4 or less is an error.
    const fumble = act("throwBack", "Mark", { strike: 4, fuseError: "early" }, { aim: "Thrower" });
    expect(hurt()).toEqual(["Mark 12", "Friend 12"]);
    fumble.undo();
    act("throwBack", "Mark", { strike: 5, deviation: 1 }, { aim: "Thrower" }).undo();
    act("throwBack", "Mark", { strike: 10 }, { aim: "Thrower" });
    expect([actor("Mark").melee.now.spent, due(1, 2, 15)]).toEqual([2, true]);
    detonate();
    expect(hurt()).toEqual(["Thrower 12"]);
  });

  test("the GM can move it, as to a wall, or take it out of play", () => {
    const { atMark, act, live, actor } = yard();
    atMark(seenByAll);
    act("placeGrenade", "Thrower", {}, { given: { spot: { x: 30, y: 5 } } });
    expect(live()[0]).toMatchObject({ x: 30, y: 5, follows: "" });
    act("removeGrenade", "Thrower");
    expect([live(), actor("Mark").system.grenadesSeen]).toEqual([[], []]);
  });

  test("one that outlasts the fight waits for the GM", () => {
    const { atSpot, actor, play, due, detonate, hurt } = yard();
    atSpot({ strike: 10 });
    delete actor("Thrower").melee;
    expect(play({ kind: "endFight", target: "Thrower" }).outcome).toContain("StillLive");
    expect(due(5, 1, 1)).toBe(false);
    detonate();
    expect(hurt()).toHaveLength(2);
  });
});

describe("holding the count, and errors", () => {
  test("each two counts widen the error range by 1, and an error misses", () => {
    const { atSpot } = yard();
    const thrown = (strike, more) => atSpot({ strike, ...more }, { holdCount: 19, free: true }).outcome;
    expect(thrown(11)).toContain("LandsOnSpot");
    expect(thrown(10, { fuseError: "none", deviation: 1 })).toContain("Scatters");
  });

  test("nobody can reach it on a count when it is still held", () => {
    const held = (holdCount) => {
      const { atSpot, act } = yard();
      atSpot({ strike: 15, spot: [1, 20, 1] }, { holdCount });
      return () => act("kickGrenade", "Mark", { kick: [1, 1], deviation: 1 });
    };
    expect(held(7)).not.toThrow();
    expect(held(8)).toThrow("Refusal.StillHeld");
  });

  test("held for a whole round, it goes off in the hand", () => {
    const { atSpot, hurt } = yard();
    atSpot({ strike: 20 }, { holdCount: 20 });
    expect(hurt()).toEqual(["Thrower 12"]);
  });

  test("the GM is asked what an error does, and a dud does nothing on its count", () => {
    const { atSpot, detonate, live, hurt } = yard();
    expect(atSpot({ strike: 1, fuseError: "dud", deviation: 7 }).questions).toMatchObject([{ by: "" }]);
    expect([detonate().outcome, live(), hurt()]).toEqual([["NothingHappens"], [], []]);
  });

  test.each([
    [4, "dud"],
    [5, undefined],
    [6, "late"],
  ])("rolled, a %i leaves %s", (fuseError, fate) => {
    const { atSpot, live } = yard({ options: { fuseErrors: "rolled" } });
    atSpot({ strike: 1, fuseError, ...(fate && { deviation: 1 }), ...(fate === "late" && { lateFuse: [1, 1] }) });
    expect(live()[0]?.fate).toBe(fate);
  });

  test.each([
    [
      [3, 4],
      [2, 9],
      [2, 8],
    ],
    [
      [9, 9],
      [3, 18],
      [3, 17],
    ],
  ])("late by %j looks like a dud, and goes off after pass and count %j, at %j", (lateFuse, before, then) => {
    const { atSpot, detonate, due, actor, hurt } = yard();
    atSpot({ strike: 1, fuseError: "late", lateFuse, deviation: 7 });
    expect([detonate().outcome, actor("Thrower").conditions]).toEqual([["NothingHappens"], []]);
    expect([due(1, ...before), due(1, ...then)]).toEqual([false, true]);
    detonate();
    expect(hurt()).toEqual(["Friend 12"]);
  });
});

test("a trapped target's dive is harder by the action die", () => {
  const { atSpot, live } = yard({ options: { deadlySituations: true } });
  atSpot({ strike: 7, actionDie: 3 }, { deadly: "trapped" });
  expect(live()[0]).toMatchObject({ ...SPOT, save: 18 });
});

describe("counting fuses", () => {
  const fuse = (id, melee, pass, passes, count) => ({ id, armed: { melee, pass, count }, due: { passes, count } });

  test("the soonest is of the earliest melee, then pass, then the highest count; an untimed one is last", () => {
    const order = [
      fuse("a", 1, 1, 1, 18),
      fuse("b", 1, 1, 1, 9),
      fuse("c", 1, 1, 2, 20),
      fuse("d", 1, 3, 1, 21),
      fuse("e", 2, 1, 1, 22),
      fuse("f", 0, 0, 1, 30),
    ];
    for (const [at, first] of order.entries()) {
      for (const second of order.slice(at + 1)) {
        expect([soonestFirst([first, second]), soonestFirst([second, first])]).toEqual(Array(2).fill([first, second]));
      }
    }
  });

  test("counts run on across passes, and a tie-breaking fraction is no count", () => {
    const grenade = fuse("a", 2, 1, 1, 15);
    const since = (melee, pass, initiative) => countsSince(grenade, { melee, pass, initiative }, 20);
    expect([since(2, 1, 18), since(2, 1, 8.02), since(2, 2, 18), since(1, 3, 1)]).toEqual([0, 7, 17, 0]);
    expect([
      isDue(grenade, { melee: 2, pass: 2, initiative: 15.01 }),
      isDue(grenade, { melee: 1, pass: 4, initiative: 1 }),
    ]).toEqual([true, false]);
  });

  test("a square's neighbours are within 7.5 ft each way", () => {
    const beside = ([x, y]) => isAdjacent({ x: 100, y: 50 }, { x, y });
    expect(
      [
        [107.5, 42.5],
        [108, 50],
        [100, 58],
      ].map(beside),
    ).toEqual([true, false, false]);
  });

  test("of two live grenades, either can be due, and removing one leaves the other spotted", () => {
    const { atSpot, act, actor, live, due } = yard();
    atSpot({ strike: 10, spot: [1, 20, 1] });
    actor("Thrower").melee.pass = 2;
    atSpot({ strike: 10, spot: [1, 20, 1] });
    expect([live().map(({ id }) => id), due(1, 2, 15)]).toEqual([[1, 2], true]);
    const { outcome, opening } = act("removeGrenade", "Thrower");
    expect([outcome, opening.report.title, actor("Mark").system.grenadesSeen]).toEqual([
      ["GrenadeRemoved"],
      "Gun",
      [{ owner: "Thrower", id: 2 }],
    ]);
  });

  test("a sighting lasts from melee to melee, and is forgotten once its grenade is gone", () => {
    const { atSpot, actor, nextMelee, live } = yard();
    atSpot({ strike: 10, spot: [1, 20, 1] });
    expect([nextMelee().outcome.includes("StillLive"), actor("Mark").system.grenadesSeen.length]).toEqual([false, 1]);
    live().pop();
    nextMelee();
    expect(actor("Mark").system.grenadesSeen).toEqual([]);
  });
});

describe("the cards", () => {
  test("a throw shows a held count, an error and the scatter, and names others who spot it", () => {
    const { said, outcome } = yard().atSpot(
      { strike: 3, fuseError: "none", deviation: 5, spot: [20, 20, 1] },
      { holdCount: 4 },
    );
    expect(["HoldsCount", "FuseError", "Deviates"].map(said)).toMatchObject([
      { count: 4, range: 3 },
      { natural: 3, range: 3 },
      { roll: 5, count: 2 },
    ]);
    expect(outcome).toEqual(["Scatters", "SpotsGrenade", "OnCount"]);
  });

  test("a bonus narrows the scatter, and a percentile throw shows its margin", () => {
    const { atSpot, actor } = yard();
    actor("Thrower").system.bonuses.strike = 3;
    expect(atSpot({ strike: 3, deviation: 1 }).said("Deviates").count).toBe(1);
    const options = { attackRoll: "ranged", dodgeShots: false, parryShots: false };
    expect(yard({ options }).atSpot({ strike: 40, deviation: 1 }).said("PercentileThrow")).toMatchObject({
      roll: 40,
      margin: -5,
    });
  });

  test("an early one is announced, and with no scene catches only the thrower", () => {
    const { act, hurt } = yard({ scene: false });
    const { outcome } = act("attack", "Thrower", { strike: 1, fuseError: "early" }, { aim: ["Mark", "Friend"] });
    expect([outcome.slice(0, 2), hurt()]).toEqual([["GoesOffEarly", "GrenadeExplodes"], ["Thrower 12"]]);
  });

  test("with no scene, one that strays exactly its radius still catches those targeted", () => {
    const { act, detonate, hurt } = yard({ scene: false });
    act("attack", "Thrower", { strike: 5, deviation: 1 }, { aim: "Mark" });
    detonate();
    expect(hurt()).toEqual(["Mark 12"]);
  });

  test("a kick starts from where a followed target now stands, and scatters from the kicker", () => {
    const { atMark, act, live, places, actor } = yard();
    atMark({ strike: 10, spot: [20, 20, 20] });
    Object.assign(places, { Mark: [70, 30], Friend: [70, 35] });
    const { outcome } = act("kickGrenade", "Friend", { kick: [1, 1], deviation: 1 });
    expect([outcome, live()[0], actor("Friend").melee.now.spent]).toMatchObject([
      ["KicksGrenade"],
      { x: 70, y: 40 },
      1,
    ]);
  });

  test("a throw back is a ranged attack with the thrower's bonus and the grenade's own range", () => {
    const { atSpot, act } = yard({ mark: { bonuses: { strike: 4 } } });
    atSpot({ strike: 10, spot: [20, 20, 20] });
    const { outcome, opening } = act("throwBack", "Mark", { strike: 6 }, { aim: "Thrower" });
    expect([outcome[0], english(opening.report.title)]).toEqual(["LandsAtFeet", expect.stringContaining("Gun")]);
  });

  test("the GM's move needs a grenade and a spot, and can have everyone look again", () => {
    const { atSpot, act, live } = yard();
    const place = (given, script) => act("placeGrenade", "Thrower", script, { given });
    expect(() => place({ spot: SPOT })).toThrow("Refusal.NoLiveGrenade");
    atSpot({ strike: 10, spot: [1, 20, 1] });
    expect(() => place({})).toThrow("Refusal.NoSpot");
    expect([place({ spot: SPOT }).outcome, live()[0].seenBy]).toEqual([["GrenadeMoved"], ["Mark"]]);
    place({ spot: SPOT, spotAgain: true }, { spot: [1, 1, 20] });
    expect(live()[0].seenBy).toEqual(["Friend"]);
  });

  test("a late one that has passed its count is no longer anybody's to kick", () => {
    const { atSpot, detonate, actor } = yard();
    atSpot({ strike: 1, fuseError: "late", lateFuse: [1, 1], deviation: 7, spot: [20, 20, 20] });
    detonate();
    expect(actor("Mark").system.grenadesSeen).toEqual([]);
  });
});
