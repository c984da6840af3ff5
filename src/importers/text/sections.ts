import { cut, type Slice, withoutAsides } from "../slice.ts";
import { HAS_DICE } from "../values/amounts.ts";
import { readChanges, readScores, scoredIn } from "../values/attributes.ts";
import { readActions, readSaves, readStyle } from "../values/bonuses.ts";
import { findHits } from "../values/damage.ts";
import { readPowers } from "../values/gear.ts";
import { readLocations } from "../values/locations.ts";
import { readAdditions, readStat, readUnlabelledStats } from "../values/pools.ts";
import { addProficiencies, isProficiency, readSkills } from "../values/skills.ts";
import { NATURAL } from "../values/weapons.ts";
import { readActionCount } from "./fields.ts";
import { impliedScale } from "./item.ts";
import { readFree, readLoose, readCombat } from "./loose.ts";
import type { Piece } from "./pieces.ts";
import type { Scope } from "./scope.ts";
import { isTitle } from "./titles.ts";

const SKILL_FAMILY =
  /^(?:pilot(?:ing)?|languages?|literacy|lore|radio|math(?:ematics)?|horsemanship|computer|robot combat|navigation|play|w\.?p)\b/i;
const MODE = /^(?:single|burst|short|long|full|pulse|triple|double|dual|\d+[ -](?:round|shot))/i;
const COMBAT_LINE = /per melee|^\d{1,2} (?:apm|attacks)\b|^\+.{0,80}\b(?:init|dodge)/i;
const FOOTNOTE = /^[a-z]+ [a-z]+ [a-z]|\bto strike\b.{0,40}(?:called|small)|called shot|^-\d/i;

export function readInSection(scope: Scope, piece: Piece, text: Slice): void {
  const { builder } = scope;
  const section = scope.section?.label;
  const isHeading = piece === scope.section;
  if (!text.text) return;
  switch (section) {
    case "requirements":
    case "modifiers":
      readChanges(builder, text);
      readAdditions(builder, text);
      readScores(builder, text, section);
      return section === "modifiers" ? readCombat(scope, text) : undefined;
    case "skills":
    case "proficiencies":
      if (!isHeading && piece.head.text && !SKILL_FAMILY.test(piece.text) && !piece.text.includes("%"))
        return readFree(scope, piece);
      if (!isHeading && (scoredIn(text.text).length > 1 || findHits(text).length || /^[+\d]/.test(text.text)))
        return readFree(scope, piece);
      readStyle(builder, text);
      return section === "skills" ? readSkills(builder, text) : addProficiencies(builder, text);
    case "locations":
    case "mdc":
      if (
        !readLocations(builder, scope.locationOwner, text, /^s/i.test(scope.section?.text ?? "") ? "sdc" : "mdc") &&
        !isHeading &&
        !FOOTNOTE.test(text.text)
      )
        readFree(scope, piece);
      return;
    case "weaponSystems":
      return readWeaponSystem(scope, piece, text);
    case "weapons":
    case "armor":
    case "equipment":
      if (!isHeading && (scoredIn(text.text).length > 1 || COMBAT_LINE.test(text.text) || isProficiency(text.text)))
        return readFree(scope, piece);
      if (MODE.test(text.text) && HAS_DICE.test(text.text) && scope.belongings.readMode(text)) return;
      return scope.belongings.readList(text, section);
    case "spells":
    case "psionics":
      if (isHeading && section === "psionics" && /^M\.?E\.? ?[x+]/.test(text.text)) readStat(builder, "isp", text);
      readUnlabelledStats(
        builder,
        { ...text, text: withoutAsides(text.text) },
        (figure) => figure === "ppe" || figure === "isp",
      );
      readPowers(builder, text, section === "spells" ? "spell" : "psionic");
      return readUnlabelledStats(
        builder,
        text,
        (figure) => isHeading && (figure === "ppe" || figure === "isp") && !builder.draft.powers,
      );
    case "abilities":
      return readSkills(builder, text, false);
    case "attacks":
      if (isHeading && (!findHits(text).length || /^\d{1,2} ?[(,;]/.test(text.text))) readActionCount(builder, text);
      if (
        scope.belongings.readAttacks(
          cut(text, /^\d{1,2} ?[(,;]/.exec(text.text)?.[0].length ?? 0),
          scope.section && impliedScale(scope.section),
        )
      )
        return readActions(builder, text);
      return isHeading ? readLoose(scope, text) : readFree(scope, piece);
    case "remark":
    case "machineRemark":
      if (/\bsave/i.test(text.text.slice(0, 24))) readSaves(builder, piece);
      return !isHeading && piece.head.text && piece.text.length < 80 ? readFree(scope, piece) : undefined;
    default:
      if (section === "combat") for (const read of [readChanges, readAdditions]) read(builder, text);
      if (!isHeading) return readFree(scope, piece);
      return readLoose(scope, text, true);
  }
}

function readWeaponSystem(scope: Scope, piece: Piece, text: Slice): void {
  const { belongings } = scope;
  const opens = piece.numbered || isTitle(piece);
  const hasFigures = HAS_DICE.test(text.text) && text.text.length < 200;
  const scale = scope.section && impliedScale(scope.section);
  if (hasFigures && NATURAL.test(text.text.slice(0, 30)) && !piece.numbered) belongings.readAttacks(text, scale);
  else if (hasFigures && !opens && (MODE.test(text.text) || belongings.awaitsDamage) && belongings.readMode(text, "md"))
    return;
  else if (hasFigures && (opens || !belongings.hasSubject || piece.head.text))
    belongings.readList(text, "weaponSystems");
  else if (opens || piece.head.text)
    belongings.offer(piece.head.text && piece !== scope.section ? piece.head : text, { firm: piece.numbered });
  if (/hand to hand/i.test(belongings.subject)) readCombat(scope, text);
}
