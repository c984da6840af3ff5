import { expect, test } from "vitest";
import { allPresets } from "../../src/rules/registry.ts";
import { armor, coreFight, gun, person, skill, weapon } from "../support/core-fight.ts";
import { english } from "../support/english.ts";

const preset = (id) => allPresets().find((each) => each.id === id).options;
const item = (name, type, system) => ({ name, type, system });

const ANN = person("Ann", {
  traits: ["pairedWeapons"],
  conditions: ["bleeding"],
  ppe: { value: 10, max: 20 },
  items: [
    weapon("Axe"),
    weapon("Knife", { range: 20 }),
    gun("Gun"),
    gun("Twin", { profiles: { low: { name: "Low" }, high: { damage: "3D6" } } }),
    gun("Rack", { frame: "launcher", volley: 2 }),
    gun("Shotgun", { frame: "shotgun" }),
    armor(0, { locations: { body: { value: 70, max: 80 } }, sealed: true }),
    skill("cook", 35),
    item("Bolt", "power", { range: 50, save: "negates" }),
    item("Jar", "gear", { battery: { kind: "battery", value: 30 } }),
    item("Bell", "gear", { battery: { kind: "artifact", value: 6 } }),
  ],
});
const RIG = { name: "Rig", type: "machine", system: { speeds: { ground: 90 }, seats: { gunner: 1 } } };
const preview = (sketch, options) => coreFight([ANN, person("Bob"), RIG], { options }).preview(sketch);

/** An input in a few words: its value, its limits, and whether it is buttons, folded away or remembered. */
function describe({ kind, value, min, max, fold, remember }) {
  const traits = [kind === "number" && `${min}..${max}`, kind === "buttons" && kind, fold, remember && "remembered"];
  return [value === "" ? "blank" : String(value), ...traits.filter(Boolean)].join(" ");
}

const [MERCURY, CALLED, LOCATIONS] = ["mercury", "calledShots", "hitLocations"].map(preset);
const aimed = { item: "Gun", given: { mode: "aimed" } };
const save = (id) => ({ kind: "save", given: { save: id } });

// prettier-ignore
test.each([
  ["a punch", {}, { move: "punch remembered", location: "body more", pull: "100 more", modifier: "0 -100..100", damageModifier: "0 -1000..1000 more", unaware: "false more", exertion: "0 0..100 attacker", seekLock: undefined, paired: undefined, distance: undefined, sight: undefined }],
  ["a hold", { given: { move: "disarm" } }, { location: undefined, pull: undefined }],
  ["a weapon", { item: "Axe" }, { move: "strike buttons", paired: "blank remembered", seekLock: "false more", posture: undefined }],
  ["a throw", { item: "Knife", given: { move: "throw" } }, { move: "throw buttons", paired: undefined, pull: undefined, posture: "blank attacker" }],
  ["a shot", { item: "Gun" }, { mode: "snap buttons remembered", distance: "30 0..1000000 remembered", profile: undefined, aiming: undefined, spray: undefined, volley: undefined, smoke: "false scene", leyLines: undefined, unbraced: "false attacker" }],
  ["a shot on the scene", { item: "Gun", feet: 44.6 }, { distance: "45 0..1000000" }],
  ["an aimed shot", aimed, { aiming: "0 0..3", location: "body" }],
  ["a burst", { item: "Gun", given: { mode: "long" } }, { spray: "false more" }],
  ["a spray", { item: "Gun", targets: [{ id: "Bob", feet: 9 }, { id: "Rig", feet: 9 }], given: { mode: "long" } }, { spray: "true", width: "10 1..1000000", distance: undefined, cover: undefined }],
  ["a spray at someone off the scene", { item: "Gun", targets: [{ id: "Bob", feet: 9 }, { id: "Rig" }] }, { distance: "9 0..1000000" }],
  ["two profiles", { item: "Twin" }, { profile: "low remembered" }],
  ["a launcher", { item: "Rack" }, { volley: "1 1..2" }],
  ["a timed condition", { kind: "condition" }, { condition: "stunned", melees: "1 0..1000" }],
  ["damage", { kind: "damage" }, { damage: "2D6 remembered", scale: "sdc remembered", hazard: "hit remembered", location: "body more" }],
  ["a skill", { kind: "skill", item: "cook" }, { percentModifier: "0 -100..100", secondRating: undefined }],
  ["a save against magic", save("magic"), { spellStrength: "0 0..100", saveModifier: "0 -100..100", care: undefined }],
  ["a save against a ritual", save("ritual"), { spellStrength: "0 0..100" }],
  ["a save against horror", save("horror"), { horrorNumber: "12 1..100 remembered", spellStrength: undefined }],
  ["perception", save("perception"), { perceptionNumber: "8 1..100 remembered" }],
  ["a coma", save("coma"), { care: "none remembered" }],
  ["asking", { kind: "askRoll" }, { asked: "perception remembered" }],
  ["asking for a skill", { kind: "askRoll", target: "Ann", given: { asked: "skill" } }, { askedSkill: "cook remembered", secondRating: undefined }],
  ["waiting", { kind: "wait" }, { minutes: "10 1..100000" }],
  ["rest", { kind: "rest" }, { manner: "sleep buttons remembered", hours: "8 1..1000" }],
  ["healing", { kind: "recuperate" }, { care: "firstAid buttons", days: "1 1..1000" }],
  ["a repair", { kind: "repairItem", item: "Armour" }, { repairPoints: "10 1..10", repairRate: "500 0..1000000" }],
  ["experience", { kind: "experience" }, { experience: "100 -1000000..1000000", shareExperience: undefined }],
  ["experience for two", { kind: "experience", actor: "", targets: [{ id: "Ann" }, { id: "Bob" }] }, { shareExperience: "false remembered" }],
  ["a spell", { kind: "cast", item: "Bolt" }, { silent: "false", ignoreLimits: "false more", unsealed: "false remembered", leyEnergy: undefined }],
  ["drawing P.P.E.", { kind: "drawPpe" }, { drawMethod: "consent buttons", drawLimit: "0 0..1000000" }],
  ["a sacrifice", { kind: "drawPpe", given: { drawMethod: "sacrifice" } }, { drawLimit: undefined }],
  ["a battery", { kind: "drawStored", item: "Jar" }, { drawAmount: "10 1..10" }],
  ["an artifact", { kind: "drawStored", item: "Bell" }, { drawAmount: "5 1..6" }],
  ["boarding", { kind: "board", target: "Rig" }, { seat: "pilot buttons" }],
  ["driving", { kind: "drive", actor: "Rig" }, { travel: "ground buttons", mph: "40 0..90" }],
  ["a switch", { kind: "safety", actor: "Rig" }, { switch: "shutdown buttons" }],
  ["the cockpit", { kind: "cockpitTime" }, { spent: "inside buttons", days: "7 1..365" }],
  ["a Mercury skill", { kind: "skill", item: "cook" }, { difficulty: "average buttons", noPractice: "false more", noCatastrophe: "false more", specialty: undefined, disarming: undefined }, MERCURY],
  ["a Mercury shot", { item: "Gun" }, { coverPercent: "0 0..100", percentModifier: "0 -100..100", cover: undefined }, MERCURY],
  ["a Mercury punch", {}, { coverPercent: undefined }, MERCURY],
  ["a reaction", { kind: "reaction" }, { conduct: "friendly buttons remembered", reactionModifier: "0 -20..20" }, MERCURY],
  ["skill experience", { kind: "awardSkillPoints", item: "cook" }, { skillPoints: "1 1..10000" }, MERCURY],
  ["cover by percent", { kind: "takeCover" }, { coverPoints: undefined, scale: undefined }, MERCURY],
  ["taking cover", { kind: "takeCover" }, { cover: "cover buttons", coverPoints: "0 0..1000000", scale: "sdc" }, CALLED],
  ["a called shot", aimed, { location: "body buttons", bodySpot: "whole buttons", cover: "blank target" }, CALLED],
  ["a move", { kind: "move" }, { feet: "10 1..1000000" }, CALLED],
  ["bleeding", { kind: "bleed" }, { bleedingMelees: "4 1..1000" }, CALLED],
  ["a wound", { kind: "addWound" }, { woundLoss: "1 0..100" }, CALLED],
  ["calling the body", aimed, { callBody: "false" }, LOCATIONS],
  ["calling it in close combat", {}, { callBody: "false more" }, LOCATIONS],
  ["calling the head", { item: "Gun", given: { mode: "aimed", location: "head" } }, { callBody: undefined }, LOCATIONS],
  ["a shotgun", { item: "Shotgun" }, { spread: "shot buttons", callBody: undefined }, LOCATIONS],
])("%s", (_name, sketch, inputs, options) => {
  const { field } = preview(sketch, options);
  const seen = Object.keys(inputs).map((id) => [id, field(id) && describe(field(id))]);
  expect(Object.fromEntries(seen)).toEqual(inputs);
});

test("choices say what they cost or do", () => {
  const told = (sketch, id, options, part = "hint") =>
    preview(sketch, options)
      .field(id)
      .choices.map((choice) => english(choice[part]));
  expect(told({ item: "Gun" }, "mode").slice(0, 3)).toEqual([
    "1 round, 1 action",
    "1 round, 2 actions",
    "3 rounds, 1 action",
  ]);
  expect(told({ item: "Twin" }, "profile", {}, "label")).toEqual([
    expect.stringMatching(/^Low.*2D6 M\.D\./),
    "3D6 M.D.",
  ]);
  expect(told({ kind: "skill", item: "cook" }, "difficulty", MERCURY).map((hint) => parseInt(hint))).toEqual([
    70, 35, 17,
  ]);
  const head = { item: "Gun", given: { location: "head" } };
  expect(told(head, "bodySpot", CALLED)).toEqual(
    expect.arrayContaining(["12+, ×2, stuns", "16+, ×2 H.P., may kill", "18+, ×2, severs"]),
  );
  expect(told({ item: "Gun" }, "bodySpot", { ...CALLED, locationWounds: "none" }).slice(0, 2)).toEqual([
    "not called",
    "12+",
  ]);
});
