/** Random hits on random victims under random legal rules. A seed gives the same hit, and the same dice, each time. */
import { SPREADS } from "../../../src/rules/house-rules/hit-locations/fields.ts";
import { presetOptions } from "../../../src/rules/presets.ts";
import { conflictsIn } from "../../../src/rules/registry.ts";
import { full } from "../../support/actors.ts";
import { allEnglish } from "../../support/english.ts";
import { fight } from "../../support/fight.ts";
import { seededRandom } from "../../support/random.ts";
import { unlessRefused } from "../random-plays.js";

const PARTS = ["body", "head", "leftArm", "rightArm", "leftLeg", "rightLeg"];
const ROLES = { head: "head", leftArm: "arm", rightArm: "arm", leftLeg: "leg", rightLeg: "leg", pod: "weapon" };
// prettier-ignore
const TOGGLES = ["lf-armorStops", "lf-machineScale", "penetrationByRound", "sdcHarmsMdc", "hidesResist", "ratingAsNumber",
  "penetration", "resistance", "mortalsAreSdc", "damageTraits"];

/** Neighbouring seeds of a Lehmer generator begin alike, so the first few numbers are thrown away. */
function generator(seed) {
  const random = seededRandom((seed % 2_000_000_000) + 1);
  for (let skipped = 0; skipped < 4; skipped++) random.next();
  return random;
}

export function randomHits(seed) {
  const { below, pick } = generator(seed * 7919);
  const sometimes = (oneIn, value) => (below(oneIn) ? undefined : value);
  const pool = (most) => {
    const max = 1 + below(most);
    return { value: below(2) ? max : 1 + below(max), max };
  };

  function options(fixed = {}) {
    const addOns = ["hitLocations", "fusedGrenades"].filter(() => below(2));
    const mix = { ...presetOptions(pick(["core", "mercury", "calledShots"]), ...addOns) };
    for (const id of TOGGLES) if (!below(4)) mix[id] = below(2) === 0;
    if (!below(3)) Object.assign(mix, { calledLocations: "detailed", locationWounds: pick(["called", "all"]) });
    Object.assign(mix, { grenadeFuses: false, overheating: false, proficiencyNeeded: false }, fixed);
    return conflictsIn(mix).length ? options(fixed) : mix;
  }

  const armor = (
    scale = pick(["md", "sdc"]),
    size = () => pool(120),
    parts = pick([["body"], PARTS, PARTS, ["body", "head"]]),
  ) => ({
    name: "Suit",
    type: "armor",
    system: {
      scale,
      rating: pick([0, 10, 16]),
      sealed: !below(2),
      locations: Object.fromEntries(parts.map((at) => [at, size()])),
    },
  });
  const field = (scale = pick(["md", "md", "sdc"]), capacity = pool(80)) => ({
    name: "Field",
    type: "forcefield",
    system: { scale, capacity, tech: pick(["low", "medium", "high"]) },
  });

  /** An implant with a layer over the whole body, or with one for each of some parts. */
  function layers(name, scale = pick(["md", "sdc"]), places = ["field", "over", "under", "body"]) {
    const place = pick(places);
    const locations = place === "field" ? ["all"] : pick([["all"], ["all"], PARTS, ["head", "leftArm"]]);
    const rows = locations.map((location) => [
      location,
      { kind: "layer", place, location, scale, amount: 1 + below(80) },
    ]);
    return { name, type: "implant", system: { effects: Object.fromEntries(rows) } };
  }

  /** Deep pools keep small differences in the damage visible; shallow ones reach comas and deaths. */
  function person(scale = pick(["md", "sdc"]), depth = pick([60, 50_000])) {
    const pools =
      scale === "md"
        ? { mdc: full(depth), traits: below(4) ? [] : ["lf-mortal"] }
        : { hp: full(depth), sdc: full(below(60)) };
    const system = { ...pools, armorRating: pick([0, 0, 14]), autoDefend: false };
    return { name: "Mark", type: pick(["character", "npc"]), system, items: [] };
  }

  function machine(
    kind = pick(["powerArmor", "robot", "vehicle"]),
    scale = pick(["md", "md", "sdc"]),
    size = () => pool(150),
  ) {
    const parts = below(3) ? Object.entries(ROLES).map(([id, role]) => [id, { name: id, role, ...size() }]) : [];
    const system = {
      kind,
      [scale === "md" ? "mdc" : "sdc"]: size(),
      locations: Object.fromEntries(parts),
      autoDefend: false,
    };
    return { name: "Rig", type: "machine", system, items: [] };
  }

  /** A shot, a strike or a hazard, with flat damage. */
  function attack(scale = pick(["md", "sdc"])) {
    const damage = String(1 + below(pick([15, 70, 200])));
    const given = { location: sometimes(3, pick(PARTS)), deadly: sometimes(8, pick(["kill", "subdue"])) };
    const kind = pick(["gun", "gun", "gun", "launcher", "weapon", "hazard"]);
    if (kind === "hazard")
      return { kind: "damage", given: { ...given, damage, scale, hazard: pick(["hit", "blast"]) } };
    if (kind === "weapon")
      return { given, feet: 3, arm: { type: "weapon", system: { damage, scale, edged: !below(2) } } };
    const launcher = kind === "launcher";
    const warhead = launcher ? pick(["piercing", "sabot", "fragmentation"]) : "none";
    const system = {
      frame: launcher ? "launcher" : pick(["rifle", "rifle", "shotgun"]),
      technology: launcher ? "explosive" : pick(["ballistic", "rail", "laser", "ion", "particle", "plasma"]),
      pattern: {
        spread: sometimes(3, pick(SPREADS)) ?? "usual",
        damageType: sometimes(5, pick(["pulse", "sonic"])) ?? "usual",
      },
      profiles: { main: { damage, scale, warhead, blast: launcher ? pick([0, 10]) : 0 } },
      volley: launcher ? 4 : 1,
      ammo: full(100),
      range: 1000,
    };
    return {
      given: { ...given, volley: 1 + below(4) },
      feet: 30,
      arm: { type: "gun", system },
      picks: [below(60), below(60)],
    };
  }

  /** Each purpose has a run of dice of its own, so that a roll that one hit needs and another does not shifts nothing. */
  function dice() {
    const runs = new Map();
    return (ask) => {
      if (ask.choices) return ask.choices.some(({ id }) => id === "none") ? "none" : ask.fallback;
      const start = [...ask.purpose].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 1_000_003, seed);
      if (!runs.has(ask.purpose)) runs.set(ask.purpose, generator(start * 104_729));
      const random = runs.get(ask.purpose);
      if (ask.purpose !== "strike") return 1 + random.below(ask.sides);
      return ask.sides === 20 ? 12 + random.below(9) : 1 + random.below(30);
    };
  }

  /** Lands an attack on Mark, or on the machine that he pilots. Gives undefined if it is refused. */
  function land({ kind = "attack", given, feet, arm, picks }, victims, rules, correction) {
    const system = { hp: full(10 ** 6), traits: ["vitalPoints"], bonuses: { actions: 20 } };
    const attacker = { name: "Foe", type: "npc", system, items: arm ? [{ name: "Arm", ...arm }] : [] };
    const table = fight(structuredClone([attacker, ...victims]), { options: rules, tracked: true });
    const target = victims.at(-1).name;
    if (target === "Rig") {
      table.actor("Rig").system.crew = [{ actor: "Mark", seat: "pilot" }];
      table.actor("Mark").system.aboard = { machine: "Rig", seat: "pilot" };
    }
    const command = { kind, actor: "Foe", item: arm ? "Arm" : "", target, feet, given: { fromBehind: true } };
    // An input is given only if this attack offers it.
    for (const id of ["mode", "damage", "scale", "hazard", "volley", "location", "bodySpot", "deadly"]) {
      const input = table.preview(command).fields.find((each) => each.id === id);
      const open = input?.choices?.filter(({ blocked }) => !blocked).map((choice) => choice.id);
      const value =
        id === "mode" || id === "bodySpot" ? open?.[(picks?.[Number(id === "mode")] ?? seed) % open.length] : given[id];
      if (input && value !== undefined && (!open || open.includes(value))) command.given[id] = value;
    }
    const result = unlessRefused(() => table.play(command, {}, { unscripted: dice(), correction }));
    if (!result) return undefined;
    const reports = result.landings.map(({ report }) => report);
    const said = allEnglish(reports);
    const changes = result.landings.flatMap((part) => part.changes).filter(({ actor }) => actor !== "Foe");
    const story = JSON.stringify({ seed, given: command.given, said }, null, 1);
    return { ...result, table, reports, changes, story, given: command.given };
  }

  return { below, pick, sometimes, options, armor, field, layers, person, machine, attack, land, PARTS };
}
