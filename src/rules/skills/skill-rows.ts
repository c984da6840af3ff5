import { isCalled, namesIn, normalizeName } from "../advancement/names.ts";
import type { Row } from "../effects/fields.ts";
import { rowsFor, withRows } from "../effects/stats.ts";
import type { ItemData } from "../fighter.ts";
import type { Rating } from "./rating.ts";

/** A subject is a skill or a category, or several with commas. With none, the row is for every skill. */
function isFor({ stat, subject }: Row<"stat">, skill: ItemData<"skill">): boolean {
  if (stat !== "skill") return false;
  const names = namesIn(subject);
  const isCategory = (name: string) =>
    normalizeName(name).replace(/skills?$/, "") === normalizeName(skill.system.category);
  return !names.length || names.some((name) => isCalled(skill, name) || isCategory(name));
}

export function addSkillRows({ fighter, skill, terms, stopped }: Rating): void {
  // A skill that is never rolled gains no percentage.
  if (!fighter.derived.rows.length || !(skill.system.base || stopped)) return;
  // A printed total skips the stat for all skills, yet it cannot have counted a bonus that comes and goes.
  const comesAndGoes = ({ stat, how, when, only }: Row<"stat">) =>
    stat === "skills" && how === "add" && (when !== "always" || only !== "none");
  const rows = rowsFor(fighter, (row) => isFor(row, skill) || (stopped === true && comesAndGoes(row)));
  terms.splice(0, terms.length, ...withRows(terms, rows));
}
