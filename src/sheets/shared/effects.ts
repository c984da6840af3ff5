import type { SheetDocument } from "../../apps/feature.ts";
import { readNumber } from "../../apps/kit/read.ts";
import { clearRefusals, refuse } from "../../apps/kit/refusal.ts";
import { isMirror } from "../../documents/effect.ts";
import { additiveChange } from "../../platform/effects.ts";
import { changedKeys } from "../../platform/generation.ts";
import { signed } from "../../platform/localize.ts";
import { RuleError } from "../../rules/errors.ts";

const AMOUNTS = { integer: true, min: -100_000, max: 100_000 };

/** A document's effects, including those from an actor's items. Conditions and running effects have their own lists. */
export function effectsOn(document: SheetDocument): ActiveEffect.Implementation[] {
  const all = "fighter" in document ? [...document.allApplicableEffects()] : document.effects.contents;
  return all.filter((effect) => !isMirror(effect) && (!effect.statuses.size || changedKeys(effect).length));
}

/** Makes an effect from the three inputs under the list. Foundry's own effect sheet does anything finer. */
export async function createEffect(document: SheetDocument, button: HTMLElement): Promise<void> {
  const form = button.closest("[data-new-effect]");
  const [name, amount] = form?.querySelectorAll("input") ?? [];
  const stat = form?.querySelector("select");
  if (!name || !amount || !stat) return;
  clearRefusals(amount);
  try {
    const value = readNumber(amount.value, AMOUNTS);
    const usualName = `${stat.selectedOptions[0]?.text} ${signed(value)}`;
    const data = { name: name.value.trim() || usualName, img: document.img, ...additiveChange(stat.value, value) };
    name.value = "";
    await CONFIG.ActiveEffect.documentClass.create(data, { parent: document });
  } catch (error) {
    if (!(error instanceof RuleError)) throw error;
    refuse(amount, error);
  }
}
