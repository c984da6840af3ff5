import { type Builder, USED } from "../builder.ts";
import { type Slice, trim, wordCount } from "../slice.ts";
import { ATTRIBUTE, readStrengthClass, scoredIn } from "../values/attributes.ts";
import { readInclusion, readLabelledSave } from "../values/bonuses.ts";
import { findHits } from "../values/damage.ts";
import { readPowers } from "../values/gear.ts";
import { BODY_PART } from "../values/locations.ts";
import { findMeasure, MPH, pattern } from "../values/numbers.ts";
import { STAT_NAME } from "../values/pools.ts";
import { readSkills } from "../values/skills.ts";
import { NATURAL } from "../values/weapons.ts";
import { readOwnField, readSpeed } from "./fields.ts";
import { type Label, takesOneValue } from "./labels.ts";
import { readAfterValue, readFree } from "./loose.ts";
import { readForItem, readArmorPoints, readProtection } from "./owned.ts";
import type { Piece } from "./pieces.ts";
import { OF_GEAR, Scope } from "./scope.ts";
import { readInSection } from "./sections.ts";

const OWN_STAT = pattern(String.raw`^(?:${ATTRIBUTE}|${STAT_NAME})(?: [-=])? ?\d`);

/** Reads the pieces of a being or a machine in order, each in the light of the heading above it. */
export function readActor(builder: Builder, pieces: Piece[], signs: Set<string>): void {
  const scope = new Scope(builder, signs);
  // Where a block has labelled fields, no stats are read from the description above them.
  const isField = (piece: Piece) => piece.label !== undefined && piece.value.text !== "";
  const firstField = pieces.filter(isField).length > 3 ? pieces.findIndex(isField) : 0;
  for (const [index, piece] of pieces.entries()) {
    if (index < firstField && wordCount(piece.text) > 12 && scoredIn(piece.text).length < 3) continue;
    scope.moveTo(piece);
    if (piece.label) readLabelled(scope, piece, piece.label);
    else readUnlabelled(scope, piece);
    if (!OF_GEAR.has(scope.section?.label) || builder.draft.kind === "machine") readStrengthClass(builder, piece);
    readInclusion(builder, piece);
  }
  scope.belongings.close();
}

function readLabelled(scope: Scope, piece: Piece, label: Label): void {
  if (readAsListed(scope, piece) || readForItem(scope, piece, label)) return;
  const { section } = scope;
  const keepsSection =
    /^(?:attribute|speed|style|bonus|actions|itemRemark)$/.test(label) &&
    !(label === "attribute" && scope.section?.label === "locations");
  if (!takesOneValue(label) && !keepsSection) {
    scope.open(piece);
    return readInSection(scope, piece, piece.value);
  }
  if (
    !keepsSection ||
    section?.label === "locations" ||
    (label === "speed" && !OF_GEAR.has(section?.label) && scope.scoreUse === "attributes")
  )
    scope.open(undefined);
  if (label === "mdc" || label === "sdc") readProtection(scope, piece, label);
  else readOwnField(scope.builder, piece, scope.scoreUse);
  // "Attacks per Melee: 2; bite 1D6 or claw 2D4"
  if (label === "actions" && findHits(piece.value).length) readAttacksAfterCount(scope, piece.value);
  // A style may stand in the middle of a list of skills.
  if (label === "style" && section?.label === "skills" && piece.gap === "inline")
    readSkills(scope.builder, piece.value);
  if (!/^(?:otherName|player|itemRemark|weight|cost)$/.test(label)) readAfterValue(scope, piece.value);
  // "Psionics: I.S.P.: 40. Powers include ..." goes on after its pool.
  if (piece.gap === "inline" && /^(?:spells ppe|psionics isp)$/.test(`${section?.label} ${label}`)) {
    readPowers(scope.builder, piece.value, label === "ppe" ? "spell" : "psionic");
  }
}

function readAttacksAfterCount({ builder, belongings }: Scope, value: Slice): void {
  const rest = trim(builder.remaining(value), `${USED} ;,.(`);
  if (NATURAL.test(rest.text)) belongings.readAttacks(rest);
}

/** Under "Saving Throws", "Magic: +1" is a save; under "Skills", "History: Local 40%" is a skill. */
function readAsListed(scope: Scope, piece: Piece): boolean {
  const { section } = scope;
  if (piece.gap === "inline" && !/^sav/i.test(section?.text ?? "")) return false;
  if (
    section?.label === "skills" &&
    /^(?:remark|spells|psionics|weaponSystems)$/.test(piece.label ?? "") &&
    /^[^%]{0,40}\d%/.test(piece.value.text) &&
    !piece.head.text.includes("/")
  ) {
    readSkills(scope.builder, piece);
    return true;
  }
  const isSave =
    /^sav/i.test(section?.text ?? "") ||
    /^\+?coma\b/i.test(piece.text) ||
    /^(?:horrorFactor|spells|psionics)$/.test(piece.label ?? "");
  return isSave && readLabelledSave(scope.builder, piece.head.text, piece.value);
}

function readUnlabelled(scope: Scope, piece: Piece): void {
  if (readAsListed(scope, piece)) return;
  const isOwn = OWN_STAT.test(piece.text) && !(OF_GEAR.has(scope.section?.label) && /^[ms]\.?d/i.test(piece.text));
  if (scope.scoreUse === "attributes" && (isOwn || scoredIn(piece.text).length > 2)) scope.open(undefined);
  const section = scope.section?.label;
  const wornPoints = /^(?:body )?armou?r (?:m|s)\.?d\.?c/i.test(piece.head.text);
  if (wornPoints) readArmorPoints(scope, scope.belongings.armor(piece.head), "mdc", piece.value);
  else if (/^swim/i.test(piece.head.text) && findMeasure(piece.value, MPH))
    readSpeed(scope.builder, "water", piece.value);
  else if (section === "mdc" && !BODY_PART.test(piece.text)) readFree(scope, piece);
  else readInSection(scope, piece, piece);
}
