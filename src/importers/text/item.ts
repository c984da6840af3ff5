import type { Builder } from "../builder.ts";
import type { Power, Weapon } from "../draft.ts";
import { bare, letters, type Slice } from "../slice.ts";
import { HAS_DICE, leadingAmount } from "../values/amounts.ts";
import { readDamage } from "../values/damage.ts";
import { LOCATION_LINE, readLocations } from "../values/locations.ts";
import { COUNT, FEET, findMeasure, findNumber, findPrice, pattern, POUNDS } from "../values/numbers.ts";
import { readStat, readUnlabelledStats } from "../values/pools.ts";
import {
  findShots,
  readBlast,
  readPayload,
  readRange,
  readRateOfFire,
  readStrikeBonus,
  readWeaponStats,
} from "../values/weapons.ts";
import { readLevel, readWords } from "./identity.ts";
import type { Piece } from "./pieces.ts";

export const impliedScale = ({ label, head }: Piece) => {
  if (label === "megaDamage" || /^damagemd/.test(letters(head.text))) return "md";
  return letters(head.text).includes("sdc") ? "sdc" : undefined;
};

/** Reads a field that only weapons have. Returns whether the piece was one. */
export function readWeaponField(builder: Builder, weapon: Weapon, piece: Piece): boolean {
  const { label, value } = piece;
  if (label === "damage" || label === "megaDamage") {
    const inline = /[,;] (?:range|payload|\d[\d,]* ?(?:ft|feet|shots))/i.test(value.text);
    if (inline && label === "damage") readWeaponStats(builder, weapon, value);
    else readDamage(builder, weapon, value, impliedScale(piece));
    readBlast(builder, weapon, value);
  } else if (label === "range") readRange(builder, weapon, value);
  else if (label === "payload") readPayload(builder, weapon, value);
  else if (label === "rateOfFire") readRateOfFire(builder, weapon, value);
  else if (label === "blastRadius") {
    const radius = findMeasure(value, FEET);
    if (radius) builder.put(weapon, "blastRadius", radius.value, radius);
  } else if (label === "weaponUse")
    builder.put(weapon, "proficiency", value.text.replace(/^w\.?p\b[.: ]*/i, "") || undefined, value);
  else return false;
  return true;
}

export function readWeight(builder: Builder, value: Slice): void {
  const measured = findMeasure(value, POUNDS);
  const weight = measured ?? findNumber(value, /^(\d{1,5})\.?$/);
  if (weight && builder.draft.weight === undefined)
    builder.put(builder.draft, "weight", weight.value, weight, !measured || HAS_DICE.test(value.text));
}

export function readCost(builder: Builder, value: Slice): void {
  const cost = findPrice(value);
  if (cost && builder.draft.cost === undefined) builder.put(builder.draft, "cost", cost.value, cost);
}

export function readPowerRange(builder: Builder, power: Power, value: Slice): void {
  if (!/^(?:self|touch)/i.test(value.text)) readRange(builder, power, value);
  if (power.range === undefined) builder.put(power, "rangeText", bare(value).text || undefined, value);
}

/** Reads a field of a spell or psionic power. Returns whether the piece was one. */
export function readPowerField(builder: Builder, power: Power, piece: Piece): boolean {
  const { label, value } = piece;
  if (label === "duration" || label === "savingThrow") builder.put(power, label, bare(value).text || undefined, value);
  else if (label === "range") readPowerRange(builder, power, value);
  else if (label === "damage" || label === "megaDamage") readDamage(builder, power, value, impliedScale(piece));
  else if (label === "ppe" || label === "isp") {
    const cost = leadingAmount(value) ?? findNumber(value, SPELLED_COST);
    if (cost) builder.put(power, label, cost.value, cost);
  } else return false;
  return true;
}

const SPELLED_COST = pattern(`^(${COUNT})`);

function readBaseSkill(builder: Builder, value: Slice): void {
  const base = findNumber(value, /(\d{1,3}) ?%?/);
  const step = findNumber(value, /\+ ?(\d{1,2}) ?%?(?: per (?:additional )?level(?: of experience)?)?/i);
  if (base) builder.put(builder.draft, "base", base.value, base);
  if (step) builder.put(builder.draft, "perLevel", step.value, step);
}

/** Reads the pieces of a weapon, a suit of armour, a power or a skill. */
export function readItem(builder: Builder, pieces: Piece[]): void {
  const { draft } = builder;
  let last: Piece | undefined;
  for (const piece of pieces) {
    const { label, value } = piece;
    if (label) last = piece;
    if (
      draft.kind === "power"
        ? readPowerField(builder, draft, piece)
        : draft.kind === "weapon" && readWeaponField(builder, draft, piece)
    )
      continue;
    if (label === "weight") readWeight(builder, value);
    else if (label === "cost" && draft.kind === "power") readUnlabelledStats(builder, value);
    else if (label === "cost") readCost(builder, value);
    else if (label === "model") readWords(builder, "model", value);
    else if (label === "level") readLevel(builder, value);
    else if (label === "baseSkill") readBaseSkill(builder, value);
    else if (draft.kind === "armor") readArmorField(builder, piece, last);
    else if (draft.kind === "weapon") readWeaponRemark(builder, piece, last);
    else if (!label && piece.text.length < 30)
      readUnlabelledStats(builder, piece, (figure) => figure === "ppe" || figure === "isp");
  }
  if (draft.kind !== "weapon" || draft.payload !== undefined || draft.unlimitedPayload) return;
  const shots = pieces.map((piece) => findShots(builder.remaining(piece))).find(Boolean);
  if (shots) builder.put(draft, "payload", shots.value, shots, true);
}

function readArmorField(builder: Builder, piece: Piece, last: Piece | undefined): void {
  const { label, value } = piece;
  const pool = /s\.?d\.?c/i.test(last?.head.text ?? "") ? "sdc" : "mdc";
  if (label === "mdc" || label === "sdc" || label === "armorRating") {
    if (label === "armorRating" || !/main body/i.test(value.text)) readStat(builder, label, value);
    if (label !== "armorRating") readLocations(builder, builder.draft, value, label);
  } else if (label === "locations") readLocations(builder, builder.draft, value, pool);
  else if (!label && (LOCATION_LINE.test(piece.text) || /^(?:locations|mdc|sdc)$/.test(last?.label ?? "")))
    readLocations(builder, builder.draft, piece, pool);
  if (!label || label === "armorRating" || label === "mdc" || label === "sdc")
    readUnlabelledStats(builder, piece, (figure) => ["mdc", "sdc", "armorRating"].includes(figure));
}

/** Lines under a damage label list its modes; a bonus may stand anywhere. */
function readWeaponRemark(builder: Builder, piece: Piece, last: Piece | undefined): void {
  const { draft } = builder;
  const underDamage = last?.label === "damage" || last?.label === "megaDamage";
  const namesDamage = /damage|burst|single|pulse/i.test(piece.head.text);
  const underRange = !piece.label && last?.label === "range" && !last.value.text && draft.range === undefined;
  if (underRange) readRange(builder, draft, piece);
  else if (!piece.label && (underDamage || namesDamage) && piece.text.length < 160 && HAS_DICE.test(piece.text)) {
    readDamage(builder, draft, piece, last && underDamage ? impliedScale(last) : undefined);
  } else if (
    draft.strikeBonus === undefined &&
    (piece.label === "combat" || /bonus|targeting/i.test(piece.head.text))
  ) {
    readStrikeBonus(builder, draft, piece.value);
  }
}
