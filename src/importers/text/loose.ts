import { cut, matched, type Slice, withoutAsides, wordCount } from "../slice.ts";
import { readScores, readSharedScore, scoredIn } from "../values/attributes.ts";
import { readActions, readBonuses, readSaves, readStyle } from "../values/bonuses.ts";
import { findHits } from "../values/damage.ts";
import { ARMOR_WORD, readsAsProse } from "../values/gear.ts";
import { LOCATION_LINE, readLocations } from "../values/locations.ts";
import { readUnlabelledStats } from "../values/pools.ts";
import { isProficiency, readSkills } from "../values/skills.ts";
import { guessWeaponType, NATURAL } from "../values/weapons.ts";
import { readLevelPhrase, readLooseAlignment } from "./identity.ts";
import type { Piece } from "./pieces.ts";
import type { Scope } from "./scope.ts";
import { isTitle } from "./titles.ts";

const MODE = /^(?:single|burst|short|long|full|pulse|triple|double|dual|\d+[ -](?:round|shot))/i;
const CARRIES =
  /(?:\b(?:wears?|wearing|carry|carries|carrying|armed with|wields?) |(?<= and )(?=(?:[a-z-]{1,20} ){0,3}armou?r \(\d)).{1,300}?(?:(?<=[a-z]{3}|\))\.(?= |$)|$)/gi;

/** Reads text that no heading explains. */
export function readFree(scope: Scope, piece: Piece): void {
  const { builder } = scope;
  const start = piece.text.slice(0, piece.text.search(/ \(?\d{0,3}d\d|$/i));
  const isStats = scoredIn(piece.text).length > 0 || /^\+|per melee/i.test(piece.text);
  const hit = isStats ? undefined : findHits(piece)[0];
  if (LOCATION_LINE.test(piece.text)) {
    const worn =
      scope.isMortal || (scope.belongings.expectsArmor(undefined, "locations") && Boolean(builder.draft.armor));
    return void readLocations(builder, worn ? scope.belongings.armor(piece.head) : builder.draft, piece);
  }
  if (isProficiency(piece.text)) return readSkills(builder, piece);
  if (hit && MODE.test(piece.text) && scope.belongings.readMode(piece)) return;
  if (
    hit &&
    start.length < 50 &&
    NATURAL.test(start) &&
    scope.belongings.readAttacks(piece.head.text && !NATURAL.test(piece.head.text) ? piece.value : piece)
  )
    return;
  const isGear = hit
    ? hit.value.scale === "md" || /damage:$/i.test(start) || guessWeaponType({ name: start })
    : ARMOR_WORD.test(piece.text) && !isStats;
  if (isGear && !/regenerat|heal|recover/i.test(piece.text) && piece.text.length < 300)
    scope.belongings.readList(piece, undefined);
  readLoose(scope, piece, true);
  if (piece.text.includes("%") && piece.text.length < 400 && !isStats) readSkills(builder, piece, false);
  if (
    builder.remaining(piece).text === piece.text &&
    (isTitle(piece) || piece.numbered || piece.head.text || piece.text.length < 60)
  ) {
    scope.belongings.offer(piece.head.text ? piece.head : piece, { firm: piece.numbered });
  }
}

/** Reads the stats that are written without a colon. */
export function readLoose(scope: Scope, text: Slice, alone = false): void {
  readCarried(scope, text);
  readLooseStats(scope, text, alone);
}

/** Reads what follows a field's value. Numbers in brackets there are about that value. */
export function readAfterValue(scope: Scope, value: Slice): void {
  const text = withoutAsides(value.text);
  const carries = text.search(CARRIES);
  if (carries >= 0) readCarried(scope, cut(value, carries));
  readLooseStats(scope, { ...value, text }, false);
}

function readCarried(scope: Scope, text: Slice): void {
  const rest = scope.builder.remaining(text);
  for (const gear of rest.text.matchAll(CARRIES)) scope.belongings.readList(matched(rest, gear), "equipment");
}

function readLooseStats(scope: Scope, text: Slice, alone: boolean): void {
  const { builder } = scope;
  const rest = builder.remaining(text);
  if (!/[a-z]/i.test(rest.text)) return;
  readSharedScore(builder, rest);
  const sentence = /(?:[ap]\.?s\.?|strength) (?:of|is) \d/i.test(rest.text);
  if (alone || sentence || scoredIn(rest.text).length) readScores(builder, text, scope.scoreUse);
  const known = builder.stored.length;
  readUnlabelledStats(builder, text);
  // A stat in the middle of a description may be somebody else's, so it is marked as a guess.
  if (wordCount(text.text) > 12 && readsAsProse(text.text.slice(0, 60)) && !scoredIn(text.text).length)
    for (const stored of builder.stored.slice(known)) builder.doubt(stored);
  readCombat(scope, text);
  if (alone && text.text.length < 120) {
    if (!/\b(?:at|per|each|to|every) (?:\w+ )?level/i.test(text.text)) readLevelPhrase(builder, text);
    readLooseAlignment(builder, text);
  }
}

export function readCombat(scope: Scope, text: Slice): void {
  for (const read of [readStyle, readActions, readSaves, readBonuses]) read(scope.builder, text);
}
