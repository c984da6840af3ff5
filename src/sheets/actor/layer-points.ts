import { readNumber, type Control } from "../../apps/kit/read.ts";
import { clearRefusals, refuse } from "../../apps/kit/refusal.ts";
import { updatePaths } from "../../platform/documents.ts";
import { allLayers, type Layer } from "../../rules/effects/layers.ts";
import { copy } from "../../rules/engine/changes.ts";
import { RuleError } from "../../rules/errors.ts";

const PREFIX = "layer:";

/** A layer stores its damage and not its points, so its input names the layer and not a path. */
export function inputName({ source, active }: Layer): string {
  return `${PREFIX}${encodeURIComponent(`${source} ${active.id}`)}`;
}

export function isLayerInput(control: Control): boolean {
  return control.getAttribute("name")?.startsWith(PREFIX) ?? false;
}

/** Stores the points that were typed for a layer, as the damage on its row. */
export async function storeLayerPoints(actor: Actor.Implementation, control: Control): Promise<void> {
  const layer = allLayers(actor.fighter).find((each) => inputName(each) === control.name);
  if (!layer) return;
  const { active, max } = layer;
  clearRefusals(control);
  try {
    const lost = max - readNumber(control.value, { integer: true, min: 0, max });
    const item = actor.items.get(active.item);
    if (item) return void (await updatePaths(item, { [`system.effects.${active.id}.lost`]: lost }));
    const running = copy(actor.plain.system.running);
    const row = running.find(({ id }) => id === active.running?.id)?.effects[active.id];
    if (row?.kind === "layer") row.lost = lost;
    await updatePaths(actor, { "system.running": running });
  } catch (error) {
    if (!(error instanceof RuleError)) throw error;
    refuse(control, error);
  }
}
