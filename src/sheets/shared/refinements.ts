import type { SheetDocument } from "../../apps/feature.ts";
import { currentRulebook } from "../../platform/settings.ts";
import { t } from "../../platform/localize.ts";
import { total } from "../../rules/message.ts";
import type { Fighter, ItemSystem } from "../../rules/fighter.ts";
import { DAMAGE_KINDS } from "../../rules/protection/kinds.ts";
import { SAVE_IDS } from "../../rules/saves/saves.ts";
import { roundsPerMinute } from "../../rules/shooting/guns.ts";
import { safeRounds } from "../../rules/shooting/heat.ts";
import { ratingTerms } from "../../rules/skills/rating.ts";
import type { SelectOption, Refinement } from "../fields/view.ts";

/** Conditions that a power cannot give, since they only display state that the rules store elsewhere. */
const BOOKKEEPING = ["casting", "trance", "warded", "locked", "held"];

export function byLabel(first: { label: string }, second: { label: string }): number {
  return first.label.localeCompare(second.label);
}

/** The proficiencies of the owner, the world and the compendia. The first with each key supplies its label. */
async function knownProficiencies(owner: Actor.Implementation | null): Promise<SelectOption[]> {
  const packs = game.packs.filter((pack) => pack.documentName === "Item" && pack.visible);
  // Foundry's types know no index fields under `system`.
  const fields = ["system.key"] as never[];
  const indexes = await Promise.all(packs.map((pack) => pack.getIndex({ fields })));
  const known = new Map<string, string>();
  for (const entry of [...(owner?.items ?? []), ...game.items, ...indexes.flatMap((index) => [...index])]) {
    const [type, key] = ["type", "system.key"].map((path) => foundry.utils.getProperty(entry, path));
    if (type === "proficiency" && typeof key === "string" && key && !known.has(key)) known.set(key, entry.name ?? key);
  }
  return [...known].map(([id, label]) => ({ id, label })).sort(byLabel);
}

const kinds: Refinement = { suggestions: DAMAGE_KINDS.map((id) => ({ id, label: id })) };

function gunDefaults(gun: ItemSystem<"gun">): Record<string, Refinement> {
  const usual = { ...gun, roundsPerMinute: null, safeRounds: null, heat: 0 };
  const rates = new Set(Object.values(gun.profiles).map((profile) => roundsPerMinute(usual, profile)));
  const safe = safeRounds(usual);
  return {
    roundsPerMinute: { placeholder: [...rates].join(" / ") },
    safeRounds: { placeholder: Number.isFinite(safe) ? String(safe) : t("Sheet.NoLimit") },
    clips: { placeholder: t("Sheet.NotCounted") },
    "profiles.name": { placeholder: t("Sheet.Unnamed") },
  };
}

/** Placeholders, choices and suggestions for a document's inputs, by path. */
export async function refinementsFor(document: SheetDocument, fighter?: Fighter): Promise<Record<string, Refinement>> {
  if ("fighter" in document) return {};
  const [{ plain }, book] = [document, currentRulebook()];
  const traits = book.traits.map(({ id }) => ({ id, label: t(`Trait.${id}`) })).sort(byLabel);
  const conditions = book.conditions
    .filter(({ id }) => !BOOKKEEPING.includes(id))
    .map(({ id }) => ({ id, label: t(`Condition.${id}`) }));
  const none = { id: "", label: t("Field.None") };
  const refinements: Record<string, Refinement> = {
    "unlocks.trait": { choices: [none, ...traits] },
    condition: { choices: [none, ...conditions.sort(byLabel)] },
    secondBase: { placeholder: t("Field.None") },
    kinds,
    "profiles.kinds": kinds,
    "rider.save": { placeholder: t("Field.None"), suggestions: SAVE_IDS.map((id) => ({ id, label: t(`Save.${id}`) })) },
    "rider.duration.amount": { placeholder: t("Protection.UntilEnded") },
    ...(plain.type === "gun" && gunDefaults(plain.system)),
  };
  if ("proficiency" in plain.system) {
    const suggestions = await knownProficiencies(document.actor);
    refinements.proficiency = { placeholder: t("Sheet.NoneNeeded"), suggestions };
  }
  if (plain.type === "skill" && fighter) {
    const summed = ratingTerms(book, fighter, { ...plain, system: { ...plain.system, total: null } });
    refinements.total = { placeholder: String(total(summed)) };
  }
  return refinements;
}
