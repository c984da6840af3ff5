import { SKILL_CATEGORIES } from "../../rules/skills/fields.ts";
import type { Category } from "../draft.ts";
import { letters } from "../slice.ts";
import type { Mapper } from "./mapper.ts";
import type { NewItem } from "./sketch.ts";
import { proficiencyNamed, skillNamed } from "./training.ts";

type Career = Pick<NewItem<"class">["system"], "related" | "secondary" | "categories" | "laterPicks" | "experience">;
type Known = (typeof SKILL_CATEGORIES)[number];

const OTHER_NAMES: Record<string, string> = {
  electronic: "electrical",
  piloting: "pilot",
  pilotingrelated: "pilotrelated",
  wp: "weapon",
  weaponproficiencie: "weapon",
};

function categoryNamed(given: string): Known | undefined {
  const stem = (name: string) => letters(name).replace(/s$/, "");
  return SKILL_CATEGORIES.find((known) => [stem(given), OTHER_NAMES[stem(given)]].includes(stem(known)));
}

/** Respells skill names as the compendium does, for the character builder. A name with "and" is tried whole first. */
function skillNames(mapper: Mapper, category: Known, list: string): string {
  const find = (name: string) => (category === "weapon" ? proficiencyNamed : skillNamed)(mapper, name)?.name;
  const spell = (name: string) => {
    const parts = name.split(/ (?:and|or|&) /i);
    const isOneName = parts.length > 1 && mapper.options.library.finder.like(name, "skill")?.exact;
    return (isOneName ? [name] : parts).map((part) => find(part) ?? part);
  };
  return list
    .split(/ ?, ?(?:and |or )?/i)
    .flatMap(spell)
    .join(", ");
}

function rowFor(mapper: Mapper, given: Category) {
  const category = categoryNamed(given.name ?? "");
  if (!category && given.access !== "none") return [];
  mapper.take(given, "name");
  const access = mapper.take(given, "access");
  if (!category || access === "none") return [];
  const list = mapper.take(given, "names");
  const names = list && skillNames(mapper, category, list);
  const [bonus, least] = [mapper.take(given, "bonus"), mapper.take(given, "least")];
  return [[category, { category, access, names, bonus, least }] as const];
}

function categoriesOf(mapper: Mapper): Career["categories"] {
  const { categories } = mapper.draft;
  // Where a text only closes categories, the others are open.
  const closed = categories?.every(({ access }) => access === "none") ?? true;
  const rows = (categories ?? []).flatMap((given) => rowFor(mapper, given));
  if (!closed) return Object.fromEntries(rows);
  mapper.remark("OpenCategories");
  const open = SKILL_CATEGORIES.filter((known) => !categories?.some(({ name = "" }) => categoryNamed(name) === known));
  return Object.fromEntries(open.map((category) => [category, { category }]));
}

function byLevel<Row>(mapper: Mapper, table: Record<string, number> = {}, row: (level: number, value: number) => Row) {
  const rows = Object.keys(table).map(
    (level) => [`level${level}`, row(Number(level), mapper.take(table, level) ?? 0)] as const,
  );
  return Object.fromEntries(rows);
}

/** A class's skills to choose and its experience table. */
export function careerOf(mapper: Mapper): Career {
  const { picks, laterPicks, experienceTable } = mapper.draft;
  const [related, secondary] = [mapper.take(picks, "related"), mapper.take(picks, "secondary")];
  mapper.lacking("ClassDefaults", {
    "Import.Field.calling": undefined,
    "Import.Field.related": related,
    "Import.Field.secondary": secondary,
    "Import.Field.experienceTable": experienceTable,
  });
  return {
    related,
    secondary,
    categories: categoriesOf(mapper),
    laterPicks: byLevel(mapper, laterPicks, (level, count) => ({ level, count })),
    experience: byLevel(mapper, experienceTable, (level, points) => ({ level, points })),
  };
}
