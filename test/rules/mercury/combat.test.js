import { describe, expect, test } from "vitest";
import { total } from "../../../src/rules/message.ts";
import { defenseTerms } from "../../../src/rules/house-rules/mercury/defense.ts";
import { bandAt, bandsFor } from "../../../src/rules/house-rules/mercury/range-bands.ts";
import { full } from "../../support/actors.ts";
import { foe, gun, hero, lineOf, presetFight, shot } from "./actors.js";

const duel = (shooter = {}, target = {}, rest = {}) =>
  presetFight("mercury", [hero(shooter, [gun()]), foe(target, [], { conditions: rest.conditions ?? [] })], rest);
const chanceOf = (game, command) => lineOf(game.preview(command).report, "ChanceToHit").data.chance;

describe("initiative", () => {
  test("adds the mean of I.Q. and P.P., rounded down, to other bonuses", () => {
    const game = duel({ attributes: { iq: 12, pp: 15 }, bonuses: { initiative: 2 } });
    expect(game.stat("Hero", "initiative")).toBe(15);
  });

  test("a tie goes to the higher P.P., with no second roll", () => {
    const game = duel({ attributes: { iq: 14, pp: 10 } }, { attributes: { iq: 10, pp: 14 } }, { tracked: true });
    game.play({ kind: "newMelee", targets: [{ id: "Hero" }, { id: "Foe" }] }, { initiative: [8, 8] });
    expect([game.actor("Hero").melee.initiative, game.actor("Foe").melee.initiative]).toEqual([20, 20.01]);
  });
});

describe("range bands", () => {
  test("a range of 2000 ft parts at 10, 200, 500 and 1000", () => {
    expect(bandsFor(2000, {}).map(({ upTo }) => upTo)).toEqual([10, 200, 500, 1000, 2000]);
  });

  test.each([
    [10, 2000, "pointBlank"],
    [100, 2000, "short"],
    [500, 2000, "medium"],
    [800, 2000, "long"],
    [2000, 2000, "extreme"],
    [11, 80, "medium"],
    [9000, 0, "short"],
  ])("%i ft with a range of %i is %s", (feet, range, band) => {
    expect(bandAt(feet, range, {}).id).toBe(band);
  });

  test("there is no shot past extreme range", () => {
    expect(duel().preview(shot({}, { feet: 2001 })).refusal.key).toBe("Refusal.PastExtreme");
  });
});

describe("the percentile attack", () => {
  test("each +1 is 5%, and Defense is the dodge with a fifth of P.P.", () => {
    const defense = (dodge, pp) =>
      total(defenseTerms(duel({}, { bonuses: { dodge }, attributes: { pp } }).fighter("Foe")));
    expect([defense(7, 4), defense(0, 5), defense(0, 24), defense(4, 15)]).toEqual([35, 5, 20, 35]);
    expect(chanceOf(duel({ bonuses: { shoot: 4 } }, { attributes: { pp: 1 } }), shot())).toBe(80);
  });

  test("60 + 25 - 35, less 10 for snow, is 40%, and nobody rolls to dodge", () => {
    const target = { autoDefend: false, bonuses: { dodge: 4 }, attributes: { pp: 15 } };
    const fire = (strike) =>
      duel({ bonuses: { shoot: 5 } }, target).play(shot({ percentModifier: -10 }, { feet: 100 }), { strike });
    expect(lineOf(fire(40), "PercentileStrike").data).toMatchObject({ roll: 40, chance: 40 });
    expect([fire(40).outcome, fire(41).outcome]).toEqual([["Damage"], ["Miss"]]);
    expect(fire(40).questions).toEqual([]);
  });

  test("01-05 always hits, for double damage, and 96-00 always misses", () => {
    const hopeless = duel();
    hopeless.play(shot({ percentModifier: -100 }), { strike: 5 });
    expect(hopeless.actor("Foe").system.sdc.value).toBe(8);
    expect(duel().play(shot({ percentModifier: 100 }), { strike: 96 }).outcome).toEqual(["Miss"]);
  });

  test("P.P. helps a shot", () => {
    expect(chanceOf(duel({ attributes: { pp: 14 } }), shot())).toBe(60);
    expect(chanceOf(duel({ attributes: { pp: 14 } }, {}, { options: { prowessShoots: false } }), shot())).toBe(50);
  });

  test("the Core modifiers count five times over, and a helpless target has no Defense", () => {
    expect(chanceOf(duel({}, {}, { surroundings: { light: "dim" } }), shot())).toBe(35);
    expect(chanceOf(duel({}, { bonuses: { dodge: 6 } }, { conditions: ["stunned"] }), shot())).toBe(60);
  });

  test("a called number costs 5% for each point over 9", () => {
    expect(chanceOf(duel(), shot({ mode: "aimed" }))).toBe(65);
    expect(chanceOf(duel(), shot({ mode: "aimed", location: "head" }))).toBe(50);
    const detailed = duel({}, {}, { options: { calledLocations: "detailed" } });
    expect(chanceOf(detailed, shot({ mode: "aimed", bodySpot: "heart" }))).toBe(20);
  });

  test("cover adds its percentage, and total cover blocks", () => {
    const marksman = (conditions) => duel({ bonuses: { shoot: 10 } }, {}, { conditions });
    expect(chanceOf(marksman(["threeQuarterCover"]), shot())).toBe(25);
    expect(chanceOf(marksman([]), shot({ coverPercent: 40 }))).toBe(60);
    expect(marksman(["totalCover"]).play(shot(), { strike: 1 }).outcome).toEqual(["Covered"]);
  });

  test("a spray takes one roll, each target's own Defense, and no dodge", () => {
    const nimble = { ...foe({ autoDefend: false, bonuses: { dodge: 3 } }), name: "Nimble" };
    const game = presetFight("mercury", [hero({}, [gun()]), foe({ autoDefend: false }), nimble]);
    const targets = ["Foe", "Nimble"].map((id) => ({ id, feet: 30 }));
    // 60, +5 for the burst, -30 for spraying and -10 Defense is 25%; the nimble one is at 10%.
    const { outcome } = game.play(shot({ mode: "long", width: 10 }, { targets }), { strike: 25 });
    expect(outcome).toEqual(["Damage", "Miss"]);
  });

  test("close combat can stay on the d20", () => {
    const { lines } = duel({}, {}, { options: { attackRoll: "ranged" } }).play(shot({}, { item: "" }), { strike: 2 });
    expect(lineOf({ lines }, "Strike").data).toMatchObject({ total: 2, needs: 5 });
  });
});

describe("declared moves", () => {
  const sword = { name: "Sword", type: "weapon", system: { damage: "8" } };
  const fencer = (bonuses, system) =>
    presetFight("mercury", [hero({}, [sword, gun(8)]), foe({ autoDefend: false, bonuses, ...system }, [sword])], {
      tracked: true,
    });
  const swing = shot({}, { item: "Sword" });

  test("a parry replaces the dodge in Defense, for an action", () => {
    // 80 less 5 and 10 is 65%; with a parry of +6 for the dodge it is 40%.
    const parried = (strike) => {
      const game = fencer({ dodge: 1, parry: 6 });
      const { outcome } = game.play(swing, { strike, defence: "parry:Sword" });
      return [outcome[0], game.actor("Foe").melee.now.lost];
    };
    expect([40, 41, 65, 66].map(parried)).toEqual([
      ["Damage", 1],
      ["Parried", 1],
      ["Parried", 1],
      ["Miss", 1],
    ]);
  });

  test("the roll is not shown until the defender has declared", () => {
    const { questions, lines } = fencer({ parry: 6 }).play(swing, { strike: 50, defence: "none" });
    expect(questions[0].prompt.data).toEqual({ who: { who: "Foe" }, chance: 70 });
    expect(lineOf({ lines }, "PercentileStrike").data.chance).toBe(70);
  });

  test("a roll that turns the hit halves it, against a bullet too but not a beam", () => {
    const game = fencer({ roll: 4 });
    game.play(shot(), { strike: 45, defence: "roll" });
    expect(game.actor("Foe").system.sdc.value).toBe(16);
    game.item("Hero", "Gun").technology = "laser";
    expect(game.play(shot(), { strike: 45 }).questions).toEqual([]);
  });

  test("nobody is asked about a move that is no better than dodging", () => {
    expect(fencer({ dodge: 3, parry: 3 }).play(swing, { strike: 30 }).questions).toEqual([]);
  });

  test("a fighter that defends itself declares only what is worth an action", () => {
    const outcome = (parry) => fencer({ parry }, { autoDefend: true }).play(swing, { strike: 70 }).outcome;
    expect([outcome(2), outcome(6)]).toEqual([["Damage"], ["Parried"]]);
  });
});

describe("the edges of the percentile attack", () => {
  const sword = { name: "Sword", type: "weapon", system: { damage: "8" } };
  const swing = (given) => shot(given, { item: "Sword" });
  const fencer = (system, { conditions = [], items = [sword], ...rest } = {}) =>
    presetFight("mercury", [hero({}, [sword, gun(8)]), foe({ autoDefend: false, ...system }, items, { conditions })], {
      tracked: true,
      ...rest,
    });

  test("bands round down, and point blank swallows one that ends at 10 ft", () => {
    expect(bandsFor(100, {}).map(({ id }) => id)).toEqual(["pointBlank", "medium", "long", "extreme"]);
    expect(bandsFor(111, {}).map(({ upTo }) => upTo)).toEqual([10, 11, 27, 55, 111]);
    expect([bandsFor(0, {}).length, bandAt(9, 8, {})]).toEqual([2, undefined]);
  });

  test("close combat starts from 80 at any distance", () => {
    expect(chanceOf(fencer({}), swing())).toBe(70);
  });

  test.each(["held", "horrified"])("someone %s has no Defense", (condition) => {
    const { terms } = lineOf(fencer({}, { conditions: [condition] }).preview(swing()).report, "ChanceToHit");
    expect(terms.map(({ label }) => label.key)).not.toContain("Term.Defense");
  });

  test("in a spray, those past the range are missed and the others are not", () => {
    const game = presetFight("mercury", [hero({}, [gun(6, "sdc", { range: 30 })]), foe(), { ...foe(), name: "Far" }]);
    const targets = [
      { id: "Foe", feet: 10 },
      { id: "Far", feet: 31 },
    ];
    const { outcome, lines } = game.play(shot({ mode: "long", width: 10 }, { targets }), { strike: 20 });
    expect([outcome, lines.filter(({ key }) => key === "Line.ChanceToHit").length]).toEqual([
      ["Damage", "OutOfRange"],
      1,
    ]);
  });

  test("each whole 5% under the chance is a point of margin", () => {
    const margin = (strike) => {
      const [{ natural, terms, needs }] = duel().play(shot(), { strike }).blows;
      return natural + total(terms) - needs;
    };
    expect([50, 46, 45, 30].map(margin)).toEqual([0, 0, 1, 4]);
  });

  test("a declared move is on the card, and a parry may wear the weapon", () => {
    const played = fencer({ bonuses: { parry: 6 } }).play(swing(), { strike: 50, defence: "parry:Sword" });
    expect(lineOf(played, "Declares").data.chance).toBe(40);
    expect(played.questions[0].choices.filter(({ minor }) => !minor).map(({ id }) => id)).toEqual([
      "parry:Sword",
      "none",
    ]);
    const brittle = { ...sword, system: { damage: "8", durability: full(20) } };
    const left = (itemDamage) => {
      const game = fencer({ bonuses: { parry: 6 } }, { items: [brittle], options: { itemDamage } });
      game.play(swing(), { strike: 50, defence: "parry:Sword" });
      return game.item("Foe", "Sword").durability.value;
    };
    expect([left(true) < 20, left(false)]).toEqual([true, 20]);
  });

  test("a roll is worth half a parry to a fighter that defends itself, and 20% is too little", () => {
    const outcome = (bonuses) => fencer({ bonuses, autoDefend: true }).play(swing(), { strike: 70 }).outcome[0];
    expect([{ parry: 4 }, { parry: 5 }, { roll: 8 }, { roll: 9 }].map(outcome)).toEqual([
      "Damage",
      "Parried",
      "Damage",
      "Rolled",
    ]);
    expect(
      [
        { parry: 5, roll: 12 },
        { parry: 7, roll: 12 },
      ].map(outcome),
    ).toEqual(["Rolled", "Parried"]);
  });

  test("a blow can be rolled with, but nobody entangled declares anything", () => {
    const asked = (conditions) =>
      fencer({ bonuses: { roll: 6 } }, { conditions }).play(swing(), { strike: 100 }, { unscripted: () => "none" })
        .questions;
    expect([asked([])[0].choices[0].id, asked(["entangled"])]).toEqual(["roll", []]);
  });
});
