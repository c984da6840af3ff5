import type { Draft, Kind } from "../draft.ts";
import { ARMOR_WORD } from "../values/gear.ts";
import { type Block, isActor } from "./blocks.ts";

const MACHINE_WORD =
  /power(?:ed)? armou?r|robot|vehicle|tank\b|hover|walker|\bapc\b|cycle|truck|\bjet\b|mecha?\b|drone|ship\b|exoskeleton|buggy|\batv\b|jeep|aircraft|helicopter|\bboat\b/i;
const WORN_TITLE = /(?<!power |powered |robot |robotic )armou?r$/i;
const MACHINE_PART = /^(?:\w+ ){0,2}(?:wheels|tires|treads|thrusters|turret|cockpit|headlights?)\b[^.]{0,30}[-:] ?\d/i;
const CLASS_TITLE = /\b[op]\.?c\.?c\b/i;
const RACE_TITLE = /\br\.?c\.?c\b/i;

/** The kind that a block's labels suggest. `npc` stands for every kind of being until its values are known. */
export function kindOfBlock({ pieces, signs }: Block): Kind {
  const has = (...labels: string[]) => labels.some((label) => signs.has(label));
  const title = pieces[0]?.text ?? "";
  const alive = has("iq", "me", "hp", "alignment", "hpSdc", "sdcHp", "race", "requirements");
  if (!alive && has("crew", "weaponSystems")) return "machine";
  const type = pieces.slice(0, 6).find(({ head }) => /^(?:type|class|category)$/i.test(head.text))?.value.text ?? "";
  const namesMachine = [title, type].some((words) => MACHINE_WORD.test(words) && !WORN_TITLE.test(words));
  const works = has("speed", "groundSpeed", "airSpeed", "attribute", "weapons", "megaDamage", "machineRemark");
  if (!alive && has("locations", "mdc") && (namesMachine || (has("model", "machineRemark") && works))) return "machine";
  if (
    !alive &&
    has("locations") &&
    has("speed", "groundSpeed", "airSpeed", "weapons") &&
    !has("horrorFactor", "abilities", "pe")
  )
    return "machine";
  if (!alive && has("locations") && !isActor(signs) && pieces.some(({ text }) => MACHINE_PART.test(text)))
    return "machine";
  const actorSigns = new Set([...signs].filter((sign) => sign !== "model" && sign !== "occupation"));
  if (isActor(actorSigns)) return "npc";
  if (has("combat") && has("psionics", "spells", "abilities") && !has("range", "payload", "weight", "cost"))
    return "npc";
  if (has("baseSkill") && !has("range", "duration")) return "skill";
  const isSold = pieces.some(({ label, value }) => label === "cost" && /\d (?:million )?cr/i.test(value.text));
  const fires = has("payload", "rateOfFire", "weight") || (isSold && has("damage", "megaDamage"));
  if (
    has("duration", "savingThrow", "range", "damage", "megaDamage") &&
    has("ppe", "isp", "savingThrow", "duration") &&
    !fires &&
    (!has("mdc", "sdc") || (has("duration") && has("ppe", "isp")))
  )
    return "power";
  if (
    has("damage", "megaDamage", "range", "payload", "rateOfFire") &&
    (!has("mdc", "sdc", "locations") || has("payload", "rateOfFire", "range"))
  )
    return "weapon";
  if (
    has("mdc", "sdc", "locations", "armorRating") &&
    !has("ppe", "isp", "level", "damage", "megaDamage", "weapons", "armor")
  ) {
    if (has("locations", "armorRating", "weight", "cost", "itemRemark") || ARMOR_WORD.test(title)) return "armor";
  }
  const protects = pieces.some(({ text }) => /\d ?m\.?d\.?c\b/i.test(text));
  return isSold && protects && !has("ppe", "isp", "level", "weapons", "armor") ? "armor" : "npc";
}

/** Tells a race, a class, a monster and a player's character from an NPC. */
export function kindOfBeing(draft: Draft, { pieces, signs }: Block): Kind {
  const title = pieces[0]?.label ? "" : (pieces[0]?.text ?? "");
  const scores = Object.values(draft.attributes ?? {});
  const rolled = scores.some((score) => typeof score === "string");
  if (
    !scores.length &&
    (draft.requirements || draft.picks || draft.experienceTable || signs.has("requirements") || CLASS_TITLE.test(title))
  )
    return RACE_TITLE.test(title) ? "race" : "class";
  if ((rolled || !scores.length) && RACE_TITLE.test(title)) return "race";
  if (!scores.length && draft.modifiers) return "race";
  if (signs.has("player") || draft.experience !== undefined) return "character";
  if (draft.occupation || (draft.level !== undefined && !rolled)) return "npc";
  const beastly =
    draft.horrorFactor !== undefined ||
    draft.weapons?.some((weapon) => weapon.natural && !/punch|kick/i.test(weapon.name ?? ""));
  if (beastly) return "monster";
  // Hit points that grow by level, with no listed attacks, are the mark of a playable race.
  if (rolled && draft.growth?.hp !== undefined && draft.actions === undefined) return "race";
  if (rolled && pieces.some((piece) => /life ?span|available o\.?c\.?c|r\.?c\.?c\.? skills/i.test(piece.head.text)))
    return "race";
  return "npc";
}
