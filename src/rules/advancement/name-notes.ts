import type { ItemData } from "../fighter.ts";
import { phrase, type Message } from "../message.ts";
import type { Catalogue } from "./catalogue.ts";
import { Finder } from "./finder.ts";
import { readKit } from "./kit.ts";
import { isCalled, namesIn } from "./names.ts";
import { readSkillLine, type Named } from "./printed.ts";

function notesOn(named: readonly Named[], missing: string): Message[] {
  return [...new Map(named.map((each) => [each.given, each])).values()].flatMap(({ given: what, found }) => {
    if (!found) return phrase(missing, { what });
    return found.exact ? [] : phrase("Builder.TakenAs", { what, name: found.item.name });
  });
}

/** A weapon's proficiency is looked up at each attack, where a guess would not do, so one is only suggested. */
function proficiencyNotes(what: string, catalogue: Catalogue): Message[] {
  if (!what || catalogue.some((item) => item.type === "proficiency" && isCalled(item, what))) return [];
  const name = Finder.of(catalogue).proficiency(what)?.item.name;
  return [name ? phrase("Builder.NearProficiency", { what, name }) : phrase("Builder.NoProficiency", { what })];
}

/** Each name on a race, a class or a weapon that matches nothing, or only by a guess. */
export function nameNotes(item: ItemData, catalogue: Catalogue): Message[] {
  if ("proficiency" in item.system) return proficiencyNotes(item.system.proficiency, catalogue);
  if (item.type !== "race" && item.type !== "class") return [];
  const limits = item.type === "class" ? Object.values(item.system.categories) : [];
  const rows = [...Object.values(item.system.skills), ...limits.filter(({ access }) => access !== "all")];
  const skills = rows.flatMap(({ names }) => readSkillLine(names, catalogue).named);
  const kit = item.type === "class" ? readKit(item.system.equipment, catalogue).flatMap(({ named }) => named) : [];
  const abilities = namesIn(item.system.abilities)
    .filter((name) => !catalogue.some((entry) => entry.type === "ability" && isCalled(entry, name)))
    .map((given) => ({ given, found: undefined }));
  return [...notesOn([...skills, ...abilities], "Builder.NotFound"), ...notesOn(kit, "Builder.PlainGear")];
}
