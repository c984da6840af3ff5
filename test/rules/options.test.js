// A world stores only the options that differ from their defaults, so changing a default changes every table's rules,
// and narrowing a range silently resets a stored figure.
import { expect, test } from "vitest";
import { allOptions, allPresets, conflictsIn } from "../../src/rules/registry.ts";

const named = (id) => allOptions().find((option) => option.id === id);
const words = (text) => text.trim().split(/\s+/);
const idsWhere = (holds) => allOptions().flatMap((option) => (holds(option) ? option.id : []));

// The default, the least and the most.
// prettier-ignore
const NUMBERS = {
  megaDamageRatio: [100, 1, 1000], knockdownCost: [1, 0, 10], knockoutDie: [4, 1, 100], wildPenalty: [6, 0, 20],
  fieldDownDie: [4, 1, 100], speedPerDodge: [1, 1, 100], highScores: [8, 0, 8], highScore: [19, 1, 100],
  untrainedPiloting: [25, 0, 100], fieldRepair: [10, 1, 100], humanCap: [20, 1, 100], levelsKept: [1, 1, 100],
  nearMiss: [0, 0, 50], leastMultiplier: [5, 1, 100], iqPerSpecialty: [2, 1, 20], specialtyPrice: [5, 1, 100],
  closeHitNumber: [80, 0, 100], piercingResistance: [50, 0, 100], paralysisSave: [14, 1, 30], deathSave: [70, 0, 100],
  bleedingRate: [1, 1, 100], untrainedAid: [25, 0, 100], feetPerSpeed: [15, 1, 100], steadyStrength: [20, 1, 100],
  flechetteRange: [50, 1, 100], miniGunPenalty: [6, 0, 20], coneAngle: [30, 1, 180], concussionDie: [4, 1, 100],
  flechetteOnArmor: [50, 0, 100], pulseOnFlesh: [150, 100, 1000], ionOnElectronics: [200, 100, 1000],
  piercingPotential: [125, 100, 1000], beamsInSmoke: [50, 0, 100], particleKnockback: [50, 0, 100],
  backwashFeet: [10, 0, 1000], backwashShare: [25, 0, 100], burnDie: [6, 1, 100], burnMelees: [2, 0, 20],
  empShare: [50, 0, 100], pointsPerCasualty: [20, 1, 10_000], crewPerLocation: [10, 0, 100],
  interceptNumber: [12, 1, 40], plantExplosion: [50, 0, 100], plantRadius: [20, 0, 1000], secondaryBlast: [25, 0, 100],
  countsInRound: [20, 2, 100], spotNumber: [20, 1, 40], spotDistance: [60, 0, 1000], actionDie: [4, 2, 20],
  "lf-actionDicePool": [3, 0, 100],
  "lf-blindPenalty": [10, 0, 100],
  "lf-escapeNumber": [25, 1, 1000],
};

test("each figure keeps its default and its range", () => {
  const numbers = allOptions().filter(({ kind }) => kind === "number");
  expect(Object.fromEntries(numbers.map(({ id, initial, min, max }) => [id, [initial, min, max]]))).toEqual(NUMBERS);
});

test.each(
  Object.entries({
    warheadPotential: "50 80 25 25",
    experienceTable: "2000 4500 9000 16000 25000 36000 50000 70000 95000 125000 165000 215000 275000 345000",
    comaRecovery: "15 30 50 70",
    untreatedHealing: "1 2",
    repairPrice: "10 500",
    internalTable: "20 35 50 62 72 80 90 96 100",
    mightyBlows: "30 36 42 48 54",
    linkedModifiers: "1 -3",
    baseHitNumbers: "80 60 40 20 10",
    "reactions-friendly": "5 11 15 18",
    "reactions-indifferent": "3 8 14 17",
    "reactions-threatening": "2 6 10 15",
    "reactions-hostile": "1 4 7 11",
    walkerChart: "1 2 3 6 8 10",
    foeRobotChart: "3 4 5 6 8 10",
    craftChart: "1 2 4 8 10",
    foeShipChart: "3 4 5 8 10",
    typeStrike: "0 0 1 -1 0 2 2 -1 0",
    typeDamage: "100 100 75 125 100 75 75 100 100",
    typeRange: "100 100 100 60 100 100 100 100 50",
    typeDrain: "0 0 0 1 1 0 1 0 0",
    injuryDepths: "1 3 5 7",
    "lf-safeBursts": "10 5 3",
  }),
)("%s is %s, with a heading for each", (id, figures) => {
  const { initial, columns } = named(id);
  expect([initial.join(" "), new Set(columns).size]).toEqual([figures, initial.length]);
});

test("charts are headed by their scores and levels", () => {
  const ends = (id) => [named(id).columns[0], named(id).columns.at(-1), named(id).columns.length];
  expect([ends("chart-ps"), ends("experienceTable")].flat()).toEqual(["16", "30", 15, "2", "15", 14]);
});

test("the other rule sets, and the Core rules' variants, start switched off", () => {
  const off = words(`
    lf-armorStops lf-machineScale
    groupInitiative sdcHarmsMdc penetrationByRound blindColumns everymanSkills leyLinesForMagic trainingAugments
    taskDifficulty specialties prowessShoots mergedSkills fightersAttack resistance hidesResist mortalsAreSdc reactions
    ratingAsNumber dodgeByRange naturalMisses freeMovement alertness coverBraces locationRoll locationShift freeCalls
    firePatterns damageTraits compoundStress spacecraft grenadeFuses deadlySituations lastingInjury
    lf-burstHeat lf-actionDice`);
  expect(idsWhere(({ initial }) => initial === false).sort()).toEqual(off.sort());
});

test("every figure that the house rules do not print is marked as ours", () => {
  const printed = words(`
    megaDamageRatio warheadPotential speedPerDodge highScores highScore humanCap levelsKept spotNumber
    chart-iq chart-me chart-ma chart-ps chart-pp chart-pe chart-coma chart-pb`);
  const isFigure = ({ kind }) => kind !== "toggle" && kind !== "choice";
  expect(idsWhere((option) => isFigure(option) && !option.ours).sort()).toEqual(printed.sort());
  expect(idsWhere((option) => !isFigure(option) && option.ours)).toEqual(["fuseErrors"]);
});

test.each([
  ["highScore", { highScores: 7 }, {}],
  ["closeHitNumber", { attackRoll: "percentile" }, { attackRoll: "ranged" }],
  ["internalTable", { energyHeat: false }, { energyHeat: false, internalDamage: false }],
  ["deathSave", { calledLocations: "detailed" }, { calledLocations: "detailed", locationWounds: "none" }],
  ["coneAngle", { locationRoll: true, firePatterns: true }, { firePatterns: true }],
  ["empShare", { locationRoll: true, spacecraft: true }, { spacecraft: true }],
  ["secondaryBlast", { damageTraits: true }, {}],
])("%s is shown only while its rule is in play", (id, on, off) => {
  expect([named(id).shown(on), named(id).shown(off)]).toEqual([true, false]);
});

test.each([
  [
    "mercury",
    "taskDifficulty specialties mergedSkills fightersAttack prowessShoots sdcHarmsMdc mortalsAreSdc resistance reactions",
    "threeColumns attributeLimits skillCeiling dodgeShots parryShots locks simultaneousStrikes penetration",
  ],
  ["calledShots", "everymanSkills alertness freeMovement naturalMisses dodgeByRange coverBraces ratingAsNumber", ""],
  ["hitLocations", "locationRoll locationShift firePatterns damageTraits spacecraft", ""],
  ["fusedGrenades", "grenadeFuses lastingInjury deadlySituations", ""],
])("the %s preset switches its rules on, and their rivals off", (id, on, off) => {
  // prettier-ignore
  const { options } = allPresets().find((preset) => preset.id === id);
  const set = (value) => Object.keys(options).filter((key) => options[key] === value);
  expect([set(true).join(" "), set(false).join(" ")]).toEqual([on, off]);
});

test("only Hit locations and Fused grenades are add-ons, and their blasts need the Core rules'", () => {
  expect(allPresets().flatMap(({ id, addOn }) => (addOn ? id : []))).toEqual(["hitLocations", "fusedGrenades"]);
  const patterns = { locationRoll: true, firePatterns: true };
  const mixes = [{ blasts: false }, { grenadeFuses: true }, patterns, { ...patterns, blasts: false }];
  expect(mixes.map((mix) => conflictsIn(mix).length)).toEqual([0, 0, 0, 1]);
});
