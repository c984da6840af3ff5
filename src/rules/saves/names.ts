/** Which saves there are, and what people call them. */
import { normalizeName } from "../advancement/names.ts";
import { isOneOf, type Bonus } from "../stats.ts";

export const SAVE_IDS = [
  "magic",
  "ritual",
  "psionics",
  "mindControl",
  "possession",
  "insanity",
  "poison",
  "nonLethalPoison",
  "drugs",
  "disease",
  "pain",
  "horror",
  "coma",
  "perception",
] as const;
export type SaveId = (typeof SAVE_IDS)[number];

interface Save {
  /** The stat that is added to it. */
  bonus: Bonus;
  /** Its target number, where that is fixed. */
  needs?: number;
  /** Its names besides its id. Rules cannot read the language file, since every client must resolve a card alike. */
  names?: string[];
}

export const SAVES: Record<SaveId, Save> = {
  magic: { bonus: "magic", needs: 12, names: ["spell", "spells", "spell magic"] },
  ritual: { bonus: "magic", needs: 16, names: ["rituals", "ritual magic"] },
  psionics: { bonus: "psionics", names: ["psionic", "psionic attack", "psionic attacks"] },
  mindControl: { bonus: "mindControl" },
  possession: { bonus: "possession" },
  insanity: { bonus: "insanity", needs: 12 },
  poison: { bonus: "poison", needs: 14, names: ["lethal poison", "poisons", "toxin", "toxins"] },
  nonLethalPoison: { bonus: "poison", needs: 16 },
  drugs: { bonus: "poison", needs: 15, names: ["drug", "harmful drugs"] },
  disease: { bonus: "disease", needs: 14, names: ["diseases"] },
  pain: { bonus: "pain", needs: 14 },
  horror: { bonus: "horror", names: ["horror factor", "H.F."] },
  coma: { bonus: "coma", names: ["coma/death", "coma and death"] },
  perception: { bonus: "perception" },
};

const BY_NAME = new Map(
  SAVE_IDS.flatMap((id) => [id, ...(SAVES[id].names ?? [])].map((name) => [normalizeName(name), id] as const)),
);

export function isBuiltIn(save: string): save is SaveId {
  return isOneOf(SAVE_IDS, save);
}

function withoutLead(text: string): string {
  return text.trim().replace(/^(?:save\s+)?(?:vs\.?|versus|against)\s+/i, "");
}

/** A built-in save's id, or else the name as it was typed. */
export function saveCalled(text: string): string {
  const name = withoutLead(text);
  return BY_NAME.get(normalizeName(name)) ?? name;
}

/** Every name that takes in a save. "Magic" covers rituals, and "poison" covers drugs, as their stats do. */
export function namesOfSave(save: string): string[] {
  return isBuiltIn(save) ? [save, SAVES[save].bonus, ...(SAVES[save].names ?? [])] : [save];
}

export function coversSave(text: string, save: string): boolean {
  const wanted = normalizeName(withoutLead(text));
  return namesOfSave(save).some((name) => normalizeName(name) === wanted);
}
