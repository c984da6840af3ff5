import type { Protection } from "../draft.ts";
import { after, cut, type Slice } from "../slice.ts";
import { leadingAmount } from "../values/amounts.ts";
import { readLabelledBonus } from "../values/bonuses.ts";
import { findHits } from "../values/damage.ts";
import { ARMOR_WORD, readPowers } from "../values/gear.ts";
import { BODY_PART, readLocations, readPartsInProse } from "../values/locations.ts";
import { readStat } from "../values/pools.ts";
import { NATURAL } from "../values/weapons.ts";
import { type Belongings, isWeaponField } from "./belongings.ts";
import { impliedScale } from "./item.ts";
import type { Label } from "./labels.ts";
import { readLoose, readCombat } from "./loose.ts";
import type { Piece } from "./pieces.ts";
import { OF_GEAR, type Scope } from "./scope.ts";

/** Some books put a creature's M.D.C. under "Mega-Damage". */
const IS_POOL = /^[\dd,x+ ]{1,20}m\.?d\.?c\b/i;

/** Gives a field to the weapon, armour or power above it, if it can be theirs. */
export function readForItem(scope: Scope, piece: Piece, label: Label): boolean {
  const section = scope.section?.label;
  const { belongings } = scope;
  if (section === "weaponSystems" && (piece.numbered || label === "style")) {
    belongings.offer(piece.head, { firm: true });
    readCombat(scope, piece.value);
    return true;
  }
  if (label === "name" && OF_GEAR.has(section) && scope.builder.draft.name !== piece.value.text) {
    belongings.offer(piece.value, { firm: true, isGear: true });
    return true;
  }
  if (label === "level" && /^\d{1,2}: \p{L}/u.test(piece.value.text)) {
    readPowers(scope.builder, piece, "spell");
    return true;
  }
  if ((section === "spells" || section === "psionics") && belongings.readPowerField(piece, section)) return true;
  if (isWeaponField(label)) return readForWeapon(scope, { ...piece, label });
  if (label === "locations") {
    const worn = belongings.expectsArmor(section, label) || (scope.isMortal && scope.builder.draft.kind !== "machine");
    scope.locationOwner = worn ? belongings.armor(piece.head) : scope.builder.draft;
    return false;
  }
  if ((label === "mdc" || label === "sdc" || label === "armorRating") && belongings.expectsArmor(section, label)) {
    if (label === "sdc" && piece.gap !== "inline" && scope.section?.value.text) return false;
    return readArmorPoints(scope, belongings.armor(piece.head), label, piece.value);
  }
  const describesItem =
    /^(?:weight|cost|model|duration|savingThrow|bonus|combat|remark|mdc|ppe)$/.test(label) &&
    OF_GEAR.has(section) &&
    belongings.hasSubject;
  if (!describesItem || piece.gap === "blank" || label === "cost" || (!piece.value.text && label === "combat"))
    return false;
  const isTaken = (label === "mdc" || label === "ppe") && scope.builder.draft[label] !== undefined;
  const isOwners =
    !isTaken &&
    /^(?:combat|mdc|ppe|bonus)$/.test(label) &&
    piece.gap !== "inline" &&
    (section !== "weaponSystems" || /hand to hand|combat/i.test(belongings.subject));
  if (!isOwners) scope.builder.setAside(piece.value);
  return !isOwners;
}

export function readArmorPoints(
  scope: Scope,
  armor: Protection,
  label: "mdc" | "sdc" | "armorRating",
  value: Slice,
): true {
  const amount = leadingAmount(value);
  if (label === "armorRating")
    scope.builder.put(armor, label, typeof amount?.value === "number" ? amount.value : undefined, amount ?? value);
  else {
    if (amount && !/^ (?:[a-z.]+ )?main body/i.test(after(value, amount).text))
      scope.builder.put(armor, label, amount.value, amount);
    readLocations(scope.builder, armor, value, label);
  }
  scope.builder.setAside(value);
  return true;
}

function readForWeapon(scope: Scope, piece: Parameters<Belongings["readField"]>[0]): boolean {
  const { label, value } = piece;
  const isDamage = label === "damage" || label === "megaDamage";
  const isBonus =
    piece.text.startsWith("+") ||
    /^[+-]/.test(value.text) ||
    (/^\d{1,2}$/.test(value.text) && !scope.belongings.hasSubject);
  const [hit] = findHits(value);
  if (
    label === "megaDamage" &&
    !scope.belongings.hasSubject &&
    IS_POOL.test(value.text) &&
    scope.builder.draft.mdc === undefined
  ) {
    readStat(scope.builder, "mdc", value);
    scope.builder.guess(scope.builder.draft, "mdc");
  } else if (label === "damage" && isBonus) {
    readLabelledBonus(scope.builder, ["damage"], value);
    readLoose(scope, value);
  } else if (
    isDamage &&
    (!scope.belongings.hasSubject ||
      (hit && NATURAL.test(value.text) && !OF_GEAR.has(scope.section?.label)) ||
      /hand to hand/i.test(scope.belongings.subject))
  ) {
    scope.open({ ...piece, label: scope.section?.label === "weaponSystems" ? "weaponSystems" : "attacks" });
    scope.belongings.readAttacks(value, impliedScale(piece));
  } else if (scope.belongings.hasSubject) scope.belongings.readField(piece);
  return true;
}

/** "M.D.C.: 80 (body armor)" gives the armour's points, and "M.D.C.: main body 60, arms 20" gives locations. */
export function readProtection(scope: Scope, piece: Piece, pool: "mdc" | "sdc"): void {
  const { builder } = scope;
  const { value } = piece;
  const clause = piece.text.split(/[;,] |(?<=[a-z)])\. |[ (]plus |[ (]\+ ?/)[0] ?? "";
  const worn =
    builder.draft.kind !== "machine" &&
    ARMOR_WORD.test(clause) &&
    !/natural|hide|skin|without|no armou?r|unarmou?red|rating|bionic|cyborg/i.test(clause);
  if (worn && leadingAmount(value)) {
    const words =
      /\(([^()]{1,60})\)/.exec(piece.text) ?? /(?:from|by|in|with|via|-) ([a-z][^,;()]{1,60})/i.exec(value.text);
    const name = words?.[1] ? cut(piece, piece.text.indexOf(words[1])) : undefined;
    if (name && words?.[1]) scope.belongings.offer(cut(name, 0, words[1].length));
    readArmorPoints(scope, scope.belongings.armor(piece.head), pool, value);
  } else if (worn) scope.belongings.readList(value, "armor");
  else if (!value.text || (BODY_PART.test(value.text.slice(0, 24)) && !leadingAmount(value))) {
    scope.locationOwner = builder.draft;
    scope.open({ ...piece, label: value.text ? "locations" : "mdc" });
    readLocations(builder, builder.draft, value, pool);
  } else {
    // "150 (main body), 50 (head)"
    if (/^[^,;]{1,30}main body\)?[,;] \d/i.test(value.text)) readPartsInProse(builder, builder.draft, value);
    readStat(builder, pool, value);
  }
}
