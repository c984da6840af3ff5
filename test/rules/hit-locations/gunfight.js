/** A shooter, a gun and an armoured target, for tests of the Hit locations rules. */
import { full } from "../../support/actors.ts";
import { allEnglish, english, resultLine } from "../../support/english.ts";
import { fight } from "../../support/fight.ts";

export const PARTS = ["head", "leftArm", "rightArm", "body", "leftLeg", "rightLeg"];

/** Armour that lets nothing through, so that the points lost at each location show where the shots hit. */
export function suit(points = 1000, system = {}) {
  const locations = Object.fromEntries(PARTS.map((part) => [part, full(points)]));
  return { name: "Suit", type: "armor", system: { locations, ...system } };
}

export function person(name, system = {}, items = []) {
  return { name, type: "character", system: { hp: full(50), sdc: full(500), ...system }, items };
}

/** A gun with flat damage, so that no damage dice need scripting. */
export function gun(damage, { profile, ...system } = {}) {
  const profiles = { main: { damage: String(damage), ...profile } };
  return { name: "Gun", type: "gun", system: { technology: "ballistic", ammo: full(100), profiles, ...system } };
}

export const part = (name, points, role) => ({ name, ...full(points), role });

/** Rule options that switch on one part of the rule set. */
export const CHART = { locationRoll: true };
export const PATTERNS = { ...CHART, firePatterns: true };
export const TRAITS = { damageTraits: true };
/** Switches off the Core rules that would ask for dice of their own or hurt the wearer through armour. */
export const NO_SIDE_RULES = { knockdown: false, overheating: false, penetration: false };

/** A `world.within` function for actors at fixed places, given as `{ name: [x, y] }` in feet. */
export function sceneOf(places) {
  return (point, radius) =>
    Object.entries(places)
      .map(([id, [x, y]]) => ({ id, at: { x, y }, feet: Math.hypot(x - point.x, y - point.y) }))
      .filter(({ feet }) => feet <= radius)
      .sort((first, second) => first.feet - second.feet);
}

/** A fight in which Shooter fires `weapon` at Mark, who wears a `suit`. `defenders` replaces Mark with other actors. */
export function gunfight(weapon, options, { shooter = {}, kit = [], defenders, ...setting } = {}) {
  const actors = [person("Shooter", shooter, [weapon, ...kit]), ...(defenders ?? [person("Mark", {}, [suit()])])];
  const table = fight(actors, { options: { ...NO_SIDE_RULES, ...options }, ...setting });
  const sketch = (given, more) => ({
    kind: "attack",
    actor: "Shooter",
    item: "Gun",
    target: "Mark",
    feet: 30,
    given,
    ...more,
  });
  /** A strike of 15 that nobody defends against, unless the script says otherwise. */
  function shoot(script = {}, given = {}, more = {}) {
    const unscripted = (ask) => {
      if (ask.choices) return "none";
      throw new Error(`The script has nothing for ${JSON.stringify(ask)}`);
    };
    const result = table.play(
      sketch(given, more),
      { strike: 15, ...script },
      { unscripted, correction: more.correction },
    );
    const reports = [result.opening, ...result.landings].map(({ report }) => report);
    allEnglish(reports);
    const said = (step) => result.lines.filter(({ key }) => key === `Line.${step}`).map(({ data }) => data ?? {});
    return { ...result, line: resultLine(...reports), working: result.lines.map(english), said };
  }
  /** What each location of someone's suit has lost. */
  function losses(name = "Mark") {
    const lost = Object.entries(table.item(name, "Suit").locations).map(([at, { value, max }]) => [at, max - value]);
    return Object.fromEntries(lost.filter(([, points]) => points));
  }
  const field = (id, given = {}) => table.preview(sketch(given)).fields.find((each) => each.id === id);
  return { ...table, shoot, losses, field };
}

/** The value of one modifier on the first strike, by its translation key. */
export function bonus({ blows }, key) {
  return blows[0].terms.find(({ label }) => label.key === key)?.value;
}
