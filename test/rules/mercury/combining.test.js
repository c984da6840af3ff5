import fc from "fast-check";
import { expect, test } from "vitest";
import { offersFor } from "../../../src/rules/engine/command-rule.ts";
import { CALLED_SHOT_RULES } from "../../../src/rules/house-rules/called-shots/index.ts";
import { MERCURY_RULES } from "../../../src/rules/house-rules/mercury/index.ts";
import { allOptions, allPresets, conflictsIn } from "../../../src/rules/registry.ts";
import { allEnglish } from "../../support/english.ts";
import { fight } from "../../support/fight.ts";
import { armor, foe, gun, hero, presetFight, shot, skill } from "./actors.js";

const SETS = [...MERCURY_RULES, ...CALLED_SHOT_RULES];
const preset = (name) => allPresets().find(({ id }) => id === name).options;

test.each(["mercury", "calledShots"])("the %s preset is legal, and sets only options that exist", (name) => {
  expect(conflictsIn(preset(name))).toEqual([]);
  const refused = Object.entries(preset(name)).filter(
    ([id, value]) => !allOptions().some((option) => option.id === id && option.accepts(value)),
  );
  expect(refused).toEqual([]);
});

test.each([
  ["mercury", { dodgeShots: true }, "percentileDodge"],
  ["mercury", { parryShots: true }, "percentileParry"],
  ["mercury", { locks: true }, "percentileLocks"],
  ["mercury", { simultaneousStrikes: true }, "percentileSimultaneous"],
  ["mercury", { coverRule: "threshold" }, "percentileThresholds"],
  ["mercury", { attackRoll: "d20" }, "percentCover"],
  ["mercury", { attributeDice: "classic" }, "scaleBonusDie"],
  ["mercury", { attributeLimits: true }, "scaleLimits"],
  ["mercury", { penetration: true }, "twoArmorRules"],
  ["mercury", { dodgeByRange: true }, "dodgeByRangeWithoutDodge"],
  ["calledShots", { aimedShot: "always" }, "defaultAimNeeds12"],
  ["calledShots", { armorRating: false }, "numberWithoutRating"],
])("%s with %o is refused", (name, change, reason) => {
  expect(conflictsIn({ ...preset(name), ...change })).toEqual([{ key: `Conflict.${reason}` }]);
});

test("percentile shooting goes with locks and simultaneous strikes", () => {
  expect(conflictsIn({ ...preset("mercury"), attackRoll: "ranged", locks: true, simultaneousStrikes: true })).toEqual(
    [],
  );
});

test("a Core table has none of these buttons or inputs, and ignores what they stored", () => {
  const stored = { specialties: [{ item: "Cook", name: "Soup" }], wounds: [{ losses: { pe: 3 } }] };
  const cook = skill("Cook", 40, { practice: { points: 4, gained: 9 } });
  const game = presetFight("core", [hero(stored, [cook, gun()]), foe()]);
  const fighter = game.fighter("Hero");
  const kinds = [undefined, ...fighter.items].flatMap((item) => offersFor(game.book, fighter, item)).map((o) => o.kind);
  const ours = SETS.flatMap(({ commands = [] }) => commands.map(({ id }) => id)).filter(
    (id) => id !== "skill" && id !== "job",
  );
  expect(kinds.filter((kind) => ours.includes(kind))).toEqual([]);
  const inputs = (command) => game.preview(command).fields.map(({ id }) => id);
  expect(inputs({ kind: "skill", actor: "Hero", item: "Cook" })).toEqual(["percentModifier"]);
  for (const id of ["bodySpot", "coverPercent", "percentModifier"])
    expect(inputs(shot({ mode: "aimed" }))).not.toContain(id);
  expect([game.rating("Hero", "Cook"), game.stat("Hero", "pe")]).toEqual([40, 10]);
});

/** Turns off whichever Core rule a mix cannot be played with. */
function legal(options) {
  const percent = options.attackRoll !== "d20";
  return {
    ...options,
    ...(percent && { dodgeShots: false, parryShots: false, dodgeByRange: false }),
    ...(options.attackRoll === "percentile" && { locks: false, simultaneousStrikes: false }),
    ...(options.attributeScale === "mercury" && { attributeDice: "plain", attributeLimits: false }),
    coverRule: options.coverRule === "penalty" ? "penalty" : percent ? "percent" : "threshold",
    penetration: !options.resistance,
    aimedShot: "called",
  };
}

test("random attacks under random mixes of the two sets give whole numbers and undo exactly", () => {
  const switches = SETS.flatMap(({ options = [] }) => options).flatMap(({ id, kind, choices }) => {
    if (kind === "toggle") return [[id, fc.boolean()]];
    return kind === "choice" ? [[id, fc.constantFrom(...choices)]] : [];
  });
  const cover = fc.constantFrom([], ["cover"], ["quarterCover"], ["totalCover"], ["prone"]);
  const suit = fc.constantFrom([], [armor(40)], [armor(30, { scale: "sdc", rating: 14 })]);
  let resolved = 0;
  const property = fc.property(
    fc.record(Object.fromEntries(switches)),
    fc.record({ conditions: cover, items: suit, item: fc.constantFrom("Gun", "Knife", ""), feet: fc.nat(300) }),
    fc.constantFrom(gun("3D6"), gun("2D6", "md"), gun("4D6", "sdc", { frame: "launcher" }, { blast: 10 })),
    fc.infiniteStream(fc.nat(9999)),
    (mix, { conditions, items, item, feet }, weapon, stream) => {
      const options = legal(mix);
      expect(conflictsIn(options)).toEqual([]);
      const pick = (list) => list[stream.next().value % list.length];
      const knife = { name: "Knife", type: "weapon", system: { damage: "2D6", range: 40 } };
      const target = foe({ autoDefend: false, bonuses: { parry: 4, roll: 3 }, shelter: { value: 9 } }, [
        ...items,
        knife,
      ]);
      const game = fight([hero({ traits: ["vitalPoints"] }, [weapon, knife]), { ...target, conditions }], {
        options,
        tracked: true,
      });
      const command = shot({ fromBehind: true }, { item, feet });
      for (const id of ["mode", "move", "location", "bodySpot"]) {
        const choices = game.preview(command).fields.find((field) => field.id === id)?.choices;
        if (choices) command.given[id] = pick(choices).id;
      }
      const before = structuredClone([game.actor("Hero"), game.actor("Foe")]);
      const unscripted = (ask) => (ask.choices ? pick(ask.choices).id : (stream.next().value % ask.sides) + 1);
      if (game.preview(command).refusal?.key.match(/PastExtreme|TooFewActions|Limit|NotAirborne/)) return;
      const { undo, ...told } = game.play(command, {}, { unscripted });
      allEnglish(told);
      expect(Number.isInteger(game.actor("Foe").system.hp.value)).toBe(true);
      undo();
      expect([game.actor("Hero"), game.actor("Foe")]).toEqual(before);
      resolved += 1;
    },
  );
  fc.assert(property, { seed: 6, numRuns: 300 });
  expect(resolved).toBeGreaterThan(200);
}, 30_000);
