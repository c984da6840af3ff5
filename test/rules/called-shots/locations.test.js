import { describe, expect, test } from "vitest";
import { full } from "../../support/actors.ts";
import { armor, fieldOf, foe, gun, hero, lineOf, presetFight, shot, skill } from "../mercury/actors.js";

const ASSASSIN = { name: "Hand to Hand: Assassin", type: "style" };

/** A shooter whose aimed bonus is cancelled, against someone with 30 H.P., 20 S.D.C. and no hope of dodging. */
function range(damage, { system, items = [], options, scale, style = ASSASSIN } = {}) {
  const shooter = hero({ bonuses: { shoot: -3, actions: 9 } }, [
    gun(damage, scale),
    style,
    skill("Medic", 50, { key: "paramedic" }),
  ]);
  const game = presetFight("calledShots", [shooter, foe({ bonuses: { dodge: -30, actions: 3 }, ...system }, items)], {
    options,
    tracked: true,
  });
  const call = (location, bodySpot, script, rest) =>
    game.play(shot({ location, bodySpot, fromBehind: true }), { strike: 19, ...script }, rest);
  const pools = () => ["sdc", "hp"].map((pool) => game.actor("Foe").system[pool].value);
  return { ...game, call, pools, conditions: () => game.actor("Foe").conditions };
}
const bare = (hp = 30) => ({ system: { sdc: full(0), hp: { value: hp, max: 30 } } });

// prettier-ignore
const LOCATIONS = [
  // Part, spot, number, then the S.D.C. and H.P. that a hit of 2 costs.
  ["body", "heart", 18, 0, 4], ["body", "lungs", 14, 0, 4], ["body", "guts", 12, 2, 0], ["body", "genitals", 14, 2, 0],
  ["body", "arteries", 16, 0, 4], ["body", "spine", 16, 0, 17], ["body", "nerves", 18, 2, 15],
  ["head", "whole", 12, 4, 0], ["head", "eye", 18, 4, 0], ["head", "nose", 18, 4, 0], ["head", "ear", 18, 4, 0],
  ["head", "temple", 16, 6, 0], ["head", "neck", 16, 0, 4], ["head", "throat", 18, 0, 4],
  ["head", "arteries", 16, 0, 4], ["head", "nerves", 18, 4, 15],
  ["leftArm", "whole", 12, 2, 0], ["leftArm", "hand", 16, 2, 0], ["leftArm", "fingers", 18, 2, 0],
  ["rightArm", "elbow", 16, 2, 0], ["rightArm", "shoulder", 16, 2, 0],
  ["rightArm", "arteries", 16, 0, 4], ["rightArm", "nerves", 18, 2, 15],
  ["leftLeg", "whole", 12, 2, 0], ["leftLeg", "foot", 16, 2, 0], ["leftLeg", "toes", 18, 2, 0],
  ["rightLeg", "knee", 16, 2, 0], ["rightLeg", "hip", 16, 2, 0],
  ["rightLeg", "arteries", 16, 0, 4], ["rightLeg", "nerves", 18, 2, 15],
];

describe("numbers and multipliers", () => {
  test.each(LOCATIONS)("%s, %s needs %i", (location, spot, needs, sdc, hp) => {
    const game = range(2);
    expect(game.call(location, spot, { strike: needs - 1 }).outcome).toEqual(["Miss"]);
    game.call(location, spot, { strike: needs }, { unscripted: ({ sides }) => sides });
    expect(game.pools()).toEqual([20 - sdc, 30 - hp]);
  });

  test("an uncalled shot goes to the main body at the usual number", () => {
    expect(range(2).call("body", "whole", { strike: 5 }).blows[0]).toMatchObject({ location: "body", needs: 5 });
  });

  test("arteries, nerves and the spine are for assassins and commandos, the spine from behind", () => {
    const spots = (style) => fieldOf(range(2, { style }).preview(shot()), "bodySpot").choices.map(({ id }) => id);
    const open = ["whole", "guts", "lungs", "genitals", "heart"];
    expect(spots({ name: "Expert", type: "style" })).toEqual(open);
    expect(spots({ name: "Commando", type: "style" })).toEqual([...open, "arteries", "spine", "nerves"]);
    expect(range(2).preview(shot({ bodySpot: "spine" })).refusal.key).toBe("Refusal.OnlyFromBehind");
  });

  test("as an option, only what S.D.C. does not stop is doubled", () => {
    const game = range(24, { options: { vitalDamage: "overflow" } });
    game.call("body", "heart");
    expect(game.pools()).toEqual([0, 22]);
  });

  test("as an option, a hit that was not called has its part's effects too", () => {
    const fall = { kind: "damage", actor: "Foe", given: { damage: "3", scale: "sdc", location: "head" } };
    const after = (locationWounds) => {
      const game = range(2, { options: { locationWounds } });
      return (game.play(fall), game.pools());
    };
    expect([after("called"), after("all")]).toEqual([
      [17, 30],
      [14, 30],
    ]);
  });
});

describe("armour", () => {
  test("a higher Armor Rating becomes the number, and a shot that only it stops hits the armour", () => {
    const after = (strike) => {
      const game = range(2, { items: [armor(30, { scale: "sdc", rating: 16 })] });
      game.call("body", "lungs", { strike });
      return [game.item("Foe", "Armor").locations.body.value, game.pools()[1]];
    };
    expect([13, 15, 16].map(after)).toEqual([
      [30, 30],
      [28, 30],
      [30, 26],
    ]);
  });

  test("mega-damage armour takes the hit, and what penetrates wounds", () => {
    const game = range(12, { scale: "md", items: [armor(80)] });
    game.call("body", "heart");
    // 12 less a stopping power of 8, doubled, to H.P.
    expect([game.pools(), game.conditions()]).toEqual([[20, 22], ["bleeding"]]);
  });
});

describe("wounds", () => {
  test("the lungs lose 1 P.E. for each 5 points, until healed", () => {
    const game = range(7);
    const { undo } = game.call("body", "lungs");
    expect(game.stat("Foe", "pe")).toBe(8);
    expect(game.actor("Foe").system.attributes.pe).toBe(10);
    undo();
    expect(game.stat("Foe", "pe")).toBe(10);
    game.call("body", "lungs");
    game.play({ kind: "healWound", actor: "Foe" });
    expect(game.stat("Foe", "pe")).toBe(10);
  });

  test("a wound can be added by hand, and takes no attribute below 1", () => {
    const game = range(2);
    game.play({ kind: "addWound", actor: "Foe", given: { woundNote: "Limp", woundAttribute: "spd", woundLoss: 40 } });
    expect(game.stat("Foe", "spd")).toBe(1);
  });

  test("the heart bleeds a point a melee until first aid stops it", () => {
    const game = range(2);
    game.call("body", "heart");
    game.nextMelee();
    expect(game.pools()).toEqual([20, 25]);
    const aid = (firstAid) => game.play({ kind: "stopBleeding", actor: "Hero", target: "Foe" }, { firstAid }).outcome;
    expect([aid(51), aid(50)]).toEqual([["StillBleeding"], ["BleedingStops"]]);
    game.nextMelee();
    expect(game.pools()).toEqual([20, 25]);
  });

  test("bleeding left alone kills", () => {
    const game = range(2);
    game.call("leftLeg", "arteries");
    expect(game.play({ kind: "bleed", actor: "Foe", given: { bleedingMelees: 100 } }).outcome).toContain("Dead");
    expect(game.pools()).toEqual([20, -11]);
  });

  test("the groin forces a save of 14, or an action is lost", () => {
    const lost = (painSave) => {
      const game = range(2);
      return (game.call("body", "genitals", { painSave }), game.actor("Foe").melee.now.lost);
    };
    expect([lost(13), lost(14)]).toEqual([1, 0]);
  });

  test("multiplied damage to the head above P.E. forces a save of 12 against stun", () => {
    expect(range(5).call("head", "whole").outcome).not.toContain("Stunned");
    expect(range(6).call("head", "whole", { stunSave: 12 }).outcome).not.toContain("Stunned");
    expect(range(6).call("head", "whole", { stunSave: 11 }).outcome).toContain("Stunned");
    expect(range(4).call("head", "temple", { stunSave: 11 }).outcome).toContain("Stunned");
  });

  test.each([
    ["body", "guts", 4],
    ["head", "eye", 2],
    ["head", "neck", 2],
    ["head", "throat", 2],
    ["leftArm", "whole", 4],
    ["leftLeg", "whole", 4],
  ])("%s, %s forces a save against death once hit points are below zero", (location, spot, damage) => {
    const after = (hp, script) => {
      const game = range(damage, bare(hp));
      return (game.call(location, spot, script, { unscripted: ({ fallback }) => fallback }), game.conditions());
    };
    expect([after(4), after(3, { deathSave: 70 }), after(3, { deathSave: 71 })]).toEqual([
      ["coma"],
      ["coma"],
      ["dead"],
    ]);
  });

  test("the spine or a nerve halves the hit points that are left, and may paralyse", () => {
    const after = (damage, hp, spot, script) => {
      const game = range(damage, bare(hp));
      return (game.call("body", spot, script), [game.pools()[1], ...game.conditions()]);
    };
    expect(after(1, 30, "spine", { paralysisSave: 13 })).toEqual([14, "paralysed"]);
    expect(after(8, 30, "spine", { paralysisSave: 14 })).toEqual([7]);
    expect(after(2, 11, "nerves", { paralysisSave: 13 })).toEqual([4, "paralysed"]);
  });

  test("more than 10 damage to an arm tests P.P. to keep hold", () => {
    const dropped = (damage, script) => {
      const game = range(damage, { items: [gun()] });
      return (game.call("rightArm", "hand", script), game.item("Foe", "Gun").dropped);
    };
    expect([dropped(10), dropped(11, { keepGrip: 10 }), dropped(11, { keepGrip: 11 })]).toEqual([false, false, true]);
  });

  test.each([
    ["head", "nose", { pb: 7, pp: 10, spd: 10 }],
    ["head", "ear", { pb: 7, pp: 10, spd: 10 }],
    ["leftArm", "whole", { pb: 7, pp: 10, spd: 10 }],
    ["leftArm", "fingers", { pb: 7, pp: 10, spd: 10 }],
    ["leftLeg", "knee", { pb: 10, pp: 7, spd: 10 }],
    ["leftLeg", "whole", { pb: 10, pp: 7, spd: 8 }],
  ])("severing %s, %s, which the GM confirms, leaves %o", (location, spot, scores) => {
    const game = range(2, bare());
    expect(game.call(location, spot, { severed: "yes", severedLoss: 3 }).questions[0].by).toBe("");
    for (const [id, score] of Object.entries(scores)) expect(game.stat("Foe", id)).toBe(score);
  });

  test("the GM is not asked about toes, or a hit that S.D.C. stops", () => {
    expect(range(2, bare()).call("leftLeg", "toes").questions).toEqual([]);
    expect(range(2).call("leftLeg", "knee").questions).toEqual([]);
  });
});

describe("the cards and the edges", () => {
  const refusal = (game, kind, more) => game.preview({ kind, actor: "Foe", ...more }).refusal?.key;

  test("a wound names itself and what it costs, at once", () => {
    const game = range(2);
    const { opening } = game.play({
      kind: "addWound",
      actor: "Foe",
      given: { woundNote: "Limp", woundAttribute: "spd" },
    });
    expect(opening.report.outcome).toMatchObject([
      { key: "Outcome.LastingWound", data: { wound: "Limp" } },
      { key: "Wound.Loss", data: { amount: 1 } },
    ]);
  });

  test("paralysis is announced, and is healed like a wound", () => {
    const game = range(8, bare());
    expect(refusal(game, "healWound")).toBe("Refusal.NoWounds");
    expect(game.call("body", "spine", { paralysisSave: 1 }).outcome).toContain("Condition");
    game.play({ kind: "addWound", actor: "Foe" });
    const heal = (wound) => [
      game.play({ kind: "healWound", actor: "Foe", given: { wound } }).outcome,
      [...game.conditions()],
    ];
    expect([heal("0"), heal("paralysed")]).toEqual([
      [["WoundHealed"], ["paralysed"]],
      [["WoundHealed"], []],
    ]);
  });

  test("a nerve hit tells when S.D.C. takes it all, but not when armour does", () => {
    expect(range(2).call("body", "nerves", { paralysisSave: 14 }).outcome).toEqual(["Damage", "LifeHalved"]);
    expect(range(8, { scale: "md", items: [armor(80)] }).call("body", "nerves").outcome).toEqual(["Damage"]);
  });

  test("pain, a lost grip and death are announced, and pain needs someone awake", () => {
    expect(range(2, bare(3)).call("body", "genitals", { painSave: 1 }).outcome).toContain("InPain");
    expect(range(2, bare(2)).call("body", "genitals").outcome).not.toContain("InPain");
    const grip = (keepGrip) => range(11, { items: [gun()] }).call("rightArm", "hand", { keepGrip });
    expect([lineOf(grip(10), "KeepsGrip").data.roll, lineOf(grip(11), "LosesGrip").data.roll]).toEqual([10, 11]);
    expect(range(4, bare(3)).call("body", "guts", { deathSave: 71 }).outcome).toContain("Dead");
  });

  test("bleeding runs at the table's rate, for a minute unless told otherwise", () => {
    const game = range(2, { options: { bleedingRate: 2 } });
    expect([refusal(game, "bleed"), refusal(game, "stopBleeding")]).toEqual([
      "Refusal.NotBleeding",
      "Refusal.NobodyBleeding",
    ]);
    game.call("body", "heart");
    expect(fieldOf(game.preview({ kind: "bleed", actor: "Foe" }), "bleedingMelees")).toMatchObject({
      min: 1,
      max: 1000,
    });
    const played = game.play({ kind: "bleed", actor: "Foe" });
    expect([played.outcome, lineOf(played, "Bleeds").data]).toMatchObject([["BleedsFor"], { lost: 8, left: 18 }]);
  });

  test("aid takes an action, with the best medical skill", () => {
    const items = [
      skill("Low", 30, { key: "firstAid" }),
      skill("High", 70, { key: "medicalDoctor" }),
      skill("Middle", 50, { key: "paramedic" }),
    ];
    const game = range(2, { items });
    game.call("body", "heart");
    const before = game.actor("Foe").melee.now.spent;
    expect(game.play({ kind: "stopBleeding", actor: "Foe" }, { firstAid: 70 }).outcome).toEqual(["BleedingStops"]);
    expect(game.actor("Foe").melee.now.spent).toBe(before + 1);
  });

  test("the working says whether the Armor Rating was reached; a natural 20 always does, and no rating never", () => {
    const step = (rating, strike) =>
      range(2, { items: [armor(30, { scale: "sdc", rating })] })
        .call("body", "lungs", { strike })
        .lines.find(({ key }) => key.includes("Rating"))?.key;
    expect([step(16, 15), step(16, 16), step(1, 15), step(0, 15)]).toEqual([
      "Line.ShortOfRating",
      "Line.ReachesRating",
      "Line.ReachesRating",
      undefined,
    ]);
  });
});
