import type { SheetDocument } from "../../apps/feature.ts";
import { currentRulebook } from "../../platform/settings.ts";
import { t } from "../../platform/localize.ts";
import { DAMAGE_KINDS } from "../../rules/effects/suggested-kinds.ts";
import { total } from "../../rules/message.ts";
import type { Fighter, ItemSystem } from "../../rules/fighter.ts";
import { SAVE_IDS } from "../../rules/saves/saves.ts";
import { roundsPerMinute } from "../../rules/shooting/guns.ts";
import { safeRounds } from "../../rules/shooting/heat.ts";
import { ratingTerms } from "../../rules/skills/rating.ts";
import type { SelectOption, Refinement } from "../fields/view.ts";

export function byLabel(first: { label: string }, second: { label: string }): number {
  return first.label.localeCompare(second.label);
}

/** The items of one type that the owner, the world and the compendia have, in that order. */
export async function knownItems(owner: Actor.Implementation | null, type: string) {
  const packs = game.packs.filter((pack) => pack.documentName === "Item" && pack.visible);
  // Foundry's types know no index fields under `system`.
  const fields = ["system.key"] as never[];
  const indexes = await Promise.all(packs.map((pack) => pack.getIndex({ fields })));
  return [...(owner?.items ?? []), ...game.items, ...indexes.flatMap((index) => [...index])]
    .filter((entry) => foundry.utils.getProperty(entry, "type") === type)
    .map((entry) => ({ name: entry.name ?? "", key: String(foundry.utils.getProperty(entry, "system.key") ?? "") }));
}

/** The first proficiency with each key supplies its label. */
export async function knownProficiencies(owner: Actor.Implementation | null): Promise<SelectOption[]> {
  const known = new Map<string, string>();
  for (const { key, name } of await knownItems(owner, "proficiency")) if (key && !known.has(key)) known.set(key, name);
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
  const saves = SAVE_IDS.flatMap((id) => (id === "coma" ? [] : { id, label: t(`Save.${id}`) }));
  const refinements: Record<string, Refinement> = {
    saveName: { placeholder: t("Powers.UsualSave"), suggestions: saves },
    secondBase: { placeholder: t("Field.None") },
    kinds,
    "profiles.kinds": kinds,
    "rider.save": { placeholder: t("Field.None"), suggestions: saves },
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
