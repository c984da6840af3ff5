import { isRecord } from "../../rules/shapes/fill.ts";
import { Builder } from "../builder.ts";
import { complete } from "../complete.ts";
import {
  ATTRIBUTES,
  POOLS,
  type Draft,
  type PowerType,
  type Progress,
  type ReadOptions,
  type StrengthClass,
  type Weapon,
} from "../draft.ts";
import { checkCount } from "../limits.ts";
import { ImportError } from "../messages.ts";
import { endOf } from "../slice.ts";
import { toStrengthClass } from "../values/attributes.ts";
import { findHits } from "../values/damage.ts";
import { FEET, findMeasure } from "../values/numbers.ts";
import { addSkill } from "../values/skills.ts";
import { printed, Row } from "./rows.ts";

/** Stats that the Roll20 sheet derives from others. Leyfall derives them too, so they are dropped. */
const DERIVED = /_bonus$|^(?:charmimpress|trustintimidate|run_.*|leapup|leapout)$/;
const BIOGRAPHY =
  /^(?:character_(?:age|gender|height|weight|familyorigin|environment|languages|insanity|disposition)|credits_.*|truename_name|psionic_ability|equipment|spdfly|spellstrength|perception)$/;
const STRENGTH_CODES: StrengthClass[] = ["normal", "augmented", "robotic", "supernatural"];
const HAND_TO_HAND = /^hand to hand:? ?/i;

const defined = <T extends object>(values: T): T =>
  // Dropping undefined values leaves the type as it was.
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as T;

function readCore(builder: Builder, core: Row): void {
  const { draft } = builder;
  const texts = { name: "character_name", race: "character_race", occupation: "occ", alignment: "alignment" } as const;
  for (const key of ["name", "race", "occupation", "alignment"] as const)
    builder.put(draft, key, core.text(texts[key]), core.place(texts[key]));
  if (!draft.name) builder.put(draft, "name", core.text("truename_name"), core.place("truename_name"));
  builder.put(draft, "level", core.amount("character_level"), core.place("character_level"));
  builder.put(draft, "experience", core.number("experience"), core.place("experience"));
  for (const name of ATTRIBUTES) {
    const score = core.amount(name);
    if (score !== undefined) builder.put(builder.group("attributes"), name, score, core.place(name));
  }
  // The sheet stores zero for what a character does not have.
  for (const pool of POOLS)
    builder.put(draft, pool, core.amount(`character_${pool}`) || undefined, core.place(`character_${pool}`));
  builder.put(draft, "armorRating", core.number("character_ar") || undefined, core.place("character_ar"));
  builder.put(draft, "horrorFactor", core.amount("hf") || undefined, core.place("hf"));
  const strength = core.peek("character_ps_type");
  const named = /^normal/i.test(strength) ? "normal" : toStrengthClass(strength);
  const strengthClass = named ?? STRENGTH_CODES[Number(strength) - 1];
  if (strengthClass && core.text("character_ps_type"))
    builder.put(draft, "strengthClass", strengthClass, core.place("character_ps_type"), !named);
  core.drop(DERIVED);
  for (const [key, value] of core.rest()) {
    builder.note(`${key}: ${value}`);
    if (BIOGRAPHY.test(key)) continue;
    builder.unread(`${key}: ${value}`, core.place(key));
    builder.warn("UnknownKey", { key });
  }
  core.drop(/./);
}

function readSkill(builder: Builder, row: Row, name: string): void {
  const figures = {
    percent: row.number("total"),
    base: row.number("base"),
    perLevel: row.number("perlevel"),
    bonus: row.number("bonus") || undefined,
  };
  addSkill(builder, defined({ name, ...figures, category: row.text("category") }), row.place("name"));
  row.drop(/^level/);
}

function readProficiency(builder: Builder, row: Row, name: string): void {
  const short = name.replace(/^w\.?p\b[.: ]*/i, "");
  if (!builder.draft.proficiencies?.slice(-100).includes(short)) builder.add("proficiencies", short, row.place("name"));
  row.drop(/^(?:level|strike|parry|disarm|rof|throw|entangle)/);
}

function readHandToHand(builder: Builder, row: Row, name: string): void {
  const { draft } = builder;
  if (draft.handToHand !== undefined) return;
  builder.put(draft, "handToHand", name.replace(HAND_TO_HAND, ""), row.place("name"));
  builder.put(draft, "actions", row.number("attacks") || undefined, row.place("attacks"));
  for (const bonus of [
    "initiative",
    "strike",
    "parry",
    "dodge",
    "roll",
    "damage",
    "pull",
    "disarm",
    "entangle",
  ] as const) {
    const value = row.amount(bonus);
    if (value) builder.put(builder.group("bonuses"), bonus, value, row.place(bonus));
  }
  if (draft.bonuses) draft.bonusesIncludeAttributes = false;
  row.drop(/^level/);
}

function readArmor(builder: Builder, row: Row, name: string): void {
  const full = row.amount("mdc_max") || row.amount("basemdc");
  const currentKey = row.peek("mdc") ? "mdc" : "currentmdc";
  const mdc = !full || row.peek(currentKey) === String(full) ? row.amount(currentKey) : full;
  builder.add("armor", defined({ name, mdc }), row.place("name"));
  row.drop(/^is_active$/);
}

/** The damage under a key, if it is dice and nothing else. */
function takeDamage(row: Row, key: string, unit = "") {
  const [hit] = findHits({ text: `${row.peek(key)} ${unit}`.slice(0, 200), at: 0 });
  if (hit && hit.at === 0 && hit.text.length >= row.peek(key).length) row.text(key);
  return hit?.value;
}

const powerReader = (powerType: PowerType) => (builder: Builder, row: Row, name: string) => {
  const withUnit = (key: string) => {
    const value = row.text(key) ?? row.text(`${key}_starting`);
    return value && [value, row.text(`${key}_unit`) ?? row.text(`${key}_units`) ?? ""].join(" ").trim();
  };
  const reach = withUnit("range");
  const range = reach ? findMeasure({ text: reach.slice(0, 200), at: 0 }, FEET)?.value : undefined;
  const damage = takeDamage(
    row,
    row.peek("damage") ? "damage" : "damage_starting",
    row.text("damage_unit") ?? row.text("damage_units"),
  );
  const costs = { ppe: row.amount("ppecost"), isp: row.amount("ispcost"), level: row.amount("spell_level") };
  const words = {
    rangeText: range === undefined ? reach : undefined,
    duration: withUnit("duration"),
    description: row.text("description"),
  };
  builder.add("powers", defined({ name, powerType, ...costs, range, ...damage, ...words }), row.place("name"));
};

/** Rows here are alternatives, so none is added to the totals. Those with dice for damage are weapons. */
function readModifier(builder: Builder, row: Row, name: string): void {
  if (HAND_TO_HAND.test(name) && builder.draft.handToHand === undefined) return readHandToHand(builder, row, name);
  const profiles = ["damage_range_single", "damage_range", "damage_range_burst", "damage", "damage_mainhand"].flatMap(
    (key) => {
      const hit = takeDamage(row, key);
      return hit ? [key.endsWith("burst") ? { ...hit, label: "burst" } : hit] : [];
    },
  );
  const [first] = profiles;
  if (!first) return builder.warn("Modifiers");
  const strikeBonus =
    row.number("strike_range") || row.number("strike_range_single") || row.number("strike") || undefined;
  const weapon: Weapon = {
    name,
    damage: first.damage,
    scale: first.scale,
    profiles: profiles.length > 1 ? profiles : undefined,
    strikeBonus,
  };
  builder.add("weapons", defined(weapon), row.place("name"));
  row.drop(/^level$/);
}

const SECTIONS = new Map<string, (builder: Builder, row: Row, name: string) => void>([
  ["h2h", readHandToHand],
  ["skills", readSkill],
  ["wp", readProficiency],
  ["wpmodern", readProficiency],
  ["armor", readArmor],
  ["magic", powerReader("spell")],
  ["psionics", powerReader("psionic")],
  ["powersabilities", powerReader("ability")],
  ["modifiers", readModifier],
  ["equipment", (builder, row, name) => void builder.add("equipment", name, row.place("equipment"))],
  ["movement", () => undefined],
]);

function readCharacter(
  sheet: Record<string, unknown>,
  text: string,
  [start, end]: [number, number],
  options: ReadOptions,
): Draft {
  const builder = new Builder(options.kind ?? "character", [start, end], {
    locate: (slice) => [slice.at, endOf(slice)],
  });
  const own = text.slice(start, end);
  if (isRecord(sheet.core)) readCore(builder, new Row(sheet.core, text, start));
  for (const [section, read] of SECTIONS) {
    const rows: unknown = sheet[section];
    if (!Array.isArray(rows)) continue;
    let at = Math.max(0, own.search(new RegExp(String.raw`"${section}"\s{0,9}:\s{0,9}\[`)));
    for (const values of rows) {
      at = Math.max(at, own.slice(at + 1, at + 20_000).indexOf("{") + at + 1);
      const row = new Row(isRecord(values) ? values : { value: values }, text, start + at);
      const name = row.text(section === "equipment" ? "equipment" : "name");
      if (name) read(builder, row, name);
      row.keepRest(builder, name ?? section);
    }
  }
  for (const [key, value] of Object.entries(sheet)) {
    if (key === "core" || (SECTIONS.has(key) && Array.isArray(value)) || !printed(value)) continue;
    builder.warn("UnknownKey", { key });
    new Row({ [key]: value }, text, start).keepRest(builder, key);
  }
  complete(builder, options);
  return builder.finish();
}

/** Reads the export of the "Palladium Rifts by Grinning Gecko" sheet, or a list of them. */
export function* readRoll20(text: string, options: ReadOptions): Generator<Progress, Draft[]> {
  let parsed: unknown;
  try {
    parsed = JSON.parse(text.trim());
  } catch (error) {
    throw new ImportError("Json", { cause: error instanceof Error ? error.message : "" });
  }
  const sheets: unknown[] = Array.isArray(parsed) ? parsed : [parsed];
  checkCount(sheets.length);
  const starts = [...text.matchAll(/"core"\s{0,9}:/g)].map(({ index }, count) => (count ? index : 0));
  const drafts: Draft[] = [];
  for (const [index, sheet] of sheets.entries()) {
    if (!isRecord(sheet) || !isRecord(sheet.core)) throw new ImportError("NotRoll20");
    drafts.push(readCharacter(sheet, text, [starts[index] ?? 0, starts[index + 1] ?? text.length], options));
    yield { done: index + 1, total: sheets.length };
  }
  return drafts;
}
