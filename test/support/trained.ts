import { makeItem, type PartialActor, type PartialItem } from "../../src/rules/shapes/make.ts";
import { FIREARM_BONUSES } from "../../src/rules/skills/proficiency.ts";
import { usualProficiency } from "../../src/rules/skills/usual-proficiency.ts";

function proficiencyKeys({ items = [] }: PartialActor): string[] {
  return items
    .map(makeItem)
    .flatMap(({ type, name, system }) =>
      type === "gun" && !system.proficiency ? usualProficiency(system.frame, system.technology, name) : [],
    );
}

/** A test's gun seldom names a proficiency. This teaches each character the usual one for such guns, a machine's too. */
export function trained<Sketch extends PartialActor>(sketches: Sketch[]): Sketch[] {
  const mounted = sketches.filter(({ type }) => type === "machine").flatMap(proficiencyKeys);
  return sketches.map((sketch) => {
    if (sketch.type !== "character") return sketch;
    const known = [...new Set([...proficiencyKeys(sketch), ...mounted])].map((key): PartialItem => ({
      name: `W.P. ${key}`,
      type: "proficiency",
      system: { key, ladders: FIREARM_BONUSES },
    }));
    return known.length ? { ...sketch, items: [...(sketch.items ?? []), ...known] } : sketch;
  });
}
