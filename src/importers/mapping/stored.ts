/** Items as rows of a table, with a column for every stored field. */
import { EFFECT_FIELDS } from "../../rules/effects/fields.ts";
import { RuleError } from "../../rules/errors.ts";
import { phrase } from "../../rules/message.ts";
import type { ItemData } from "../../rules/fighter.ts";
import { fill, isRecord } from "../../rules/shapes/fill.ts";
import { RETIRED, upgradeItem } from "../../rules/shapes/format-1.ts";
import { isItemType } from "../../rules/shapes/make.ts";
import type { Spec } from "../../rules/shapes/shape.ts";
import { PROFILE } from "../../rules/shooting/fields.ts";
import { EXPORT_TYPE as TYPE } from "../csv/columns.ts";
import type { ItemDraft } from "../csv/write.ts";
import type { Mapper } from "./mapper.ts";
import { fieldsIn, type NewItem, setAt, shapeFor } from "./sketch.ts";

const IMAGE = "item.img";
const EFFECTS = "item.effects";
const PICTURE = /\.(?:apng|avif|bmp|gif|jpe?g|png|svg|tiff|webp)(?:\?.*)?$|^data:image\//i;

/** A gun's profiles are what a user most wants to edit, so each has columns of its own. Other rows are JSON. */
const profileColumn = (index: number, key: string) => `system.profiles.${index + 1}.${key}`;

const toCell = (value: unknown): string =>
  value === null
    ? ""
    : typeof value === "object"
      ? JSON.stringify(value).replace(/^(?:\{\}|\[\])$/, "")
      : String(value);

export function rowOf({ name, type, system }: ItemData, img = "", effects: object[] = []): ItemDraft {
  const cells = fieldsIn(shapeFor(type), system).flatMap(({ path, value }) => {
    if (path !== "profiles" || !isRecord(value)) return [[`system.${path}`, toCell(value)]];
    return Object.entries(value).flatMap(([id, profile], index) => [
      [profileColumn(index, "id"), id],
      ...fieldsIn(PROFILE, profile).map((field) => [profileColumn(index, field.path), toCell(field.value)]),
    ]);
  });
  const extra = { [TYPE]: type, ...Object.fromEntries(cells), [IMAGE]: img, [EFFECTS]: toCell(effects) };
  return { kind: "item", name, extra };
}

function parseJson(cell: string): unknown {
  try {
    return JSON.parse(cell);
  } catch {
    return cell;
  }
}

/** A spreadsheet may have written TRUE for true, and 2,5 for 2.5. */
function fromCell(spec: Spec, cell: string): unknown {
  if (spec.kind === "text")
    return spec.choices?.find((choice) => choice.toLowerCase() === cell.trim().toLowerCase()) ?? cell;
  if (spec.kind === "flag") return parseJson(cell.toLowerCase());
  if (spec.kind !== "number") return parseJson(cell);
  if (/^-?\d{1,3}(?:[., ]\d{3})+$/.test(cell) && spec.integer) return Number(cell.replace(/[., ]/g, ""));
  const number = Number(cell.replace(",", "."));
  return Number.isNaN(number) ? cell : number;
}

const isField = (extra: Record<string, string | undefined>) => extra["system.effect"]?.trim().toLowerCase() === "field";

/** Turns the columns of a file from format 1 into effect rows. */
function readRetired(mapper: Mapper, system: Record<string, unknown>, type: string): void {
  const { extra = {} } = mapper.draft;
  for (const key of [...(isField(extra) ? ["effect"] : []), ...RETIRED.item]) {
    const [column, cell] = [`system.${key}`, extra[`system.${key}`]];
    if (!cell) continue;
    try {
      const value = key === "effect" ? "field" : key === "condition" ? cell : parseJson(cell);
      const old = { ...system, effects: {}, [key]: value };
      upgradeItem(old, type, true);
      system.effects = { ...Object(system.effects), ...fill(EFFECT_FIELDS.effects, old.effects, column) };
      if (isRecord(value) || key === "effect" || key === "condition") mapper.take(extra, column);
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
      mapper.remark("BadCell", { column, cause: phrase(error.key, error.data) });
    }
  }
}

/** Reads a row that `rowOf` wrote. A blank cell is the field's usual value; a bad one is that too, and is reported. */
export function storedItemOf(mapper: Mapper, name: string): NewItem {
  const { extra = {} } = mapper.draft;
  const given = extra[TYPE]?.trim().toLowerCase() ?? "";
  if (isItemType(given)) mapper.take(extra, TYPE);
  else mapper.remark("NoType", { name });
  const type = isItemType(given) ? given : "gear";
  const read = (shape: Spec, column: (path: string) => string) => {
    const data = {};
    for (const { path, spec, value } of fieldsIn(shape, fill(shape))) {
      const cell = path === "effect" && isField(extra) ? undefined : extra[column(path)];
      try {
        setAt(data, path.split("."), cell === undefined ? value : fill(spec, fromCell(spec, cell), column(path)));
        mapper.take(extra, column(path));
      } catch (error) {
        if (!(error instanceof RuleError)) throw error;
        setAt(data, path.split("."), value);
        mapper.remark("BadCell", { column: column(path), cause: phrase(error.key, error.data) });
      }
    }
    return data;
  };
  const system = read(shapeFor(type), (path) => `system.${path}`);
  readRetired(mapper, system, type);
  for (let index = 0; type === "gun" && profileColumn(index, "damage") in extra; index++) {
    const id = mapper.take(extra, profileColumn(index, "id"))?.replaceAll(".", "") ?? `mode${index + 1}`;
    setAt(
      system,
      ["profiles", id],
      read(PROFILE, (path) => profileColumn(index, path)),
    );
  }
  const img = PICTURE.test(extra[IMAGE] ?? "") ? mapper.take(extra, IMAGE) : undefined;
  const listed = parseJson(extra[EFFECTS] ?? "");
  const effects = Array.isArray(listed) && listed.every(isRecord) ? listed : undefined;
  if (effects) mapper.take(extra, EFFECTS);
  return { name, type, system, img, effects };
}
