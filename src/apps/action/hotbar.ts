import { DEFAULT_ICONS } from "../../data/default-icons.ts";
import { actorAt } from "../../platform/documents.ts";
import { localize } from "../../platform/localize.ts";
import { currentRulebook } from "../../platform/settings.ts";
import { iconPath } from "../../platform/system.ts";
import type { InputValue } from "../../rules/engine/command.ts";
import { offersFor } from "../../rules/engine/command-rule.ts";
import { isRecord } from "../../rules/shapes/fill.ts";

/** What a hotbar macro hands to the public API's `act`. */
interface Shortcut {
  actor: string;
  kind: string;
  item?: string;
  given?: Record<string, InputValue>;
}

/** Reads a drop on the hotbar. A dropped item becomes the first command that its sheet offers for it. */
function readDrop(data: Record<string, unknown>): { shortcut: Shortcut; name: string; img: string } | undefined {
  if (data.type === "LeyfallCommand") {
    const { actor, kind, item, given, label } = data;
    // What an item gives has that item's id before a colon.
    const owned = actorAt(String(actor))?.items.get(String(item).replace(/:.*/s, ""));
    // Our own sheets wrote this drag data.
    const shortcut = { actor, kind, item, given } as Shortcut;
    return { shortcut, name: String(label), img: owned?.img ?? iconPath(DEFAULT_ICONS.style) };
  }
  const [, owner = "", id = ""] = (data.type === "Item" && /^(.+)\.Item\.(\w+)$/.exec(String(data.uuid))) || [];
  const actor = actorAt(owner);
  const item = actor?.items.get(id);
  const [offer] = actor && item ? offersFor(currentRulebook(), actor.fighter, item.plain) : [];
  if (!item || !offer) return undefined;
  const shortcut = { actor: owner, kind: offer.kind, item: id, ...(offer.given && { given: offer.given }) };
  return { shortcut, name: item.name || localize(offer.label), img: item.img ?? "" };
}

async function assign({ shortcut, name, img }: NonNullable<ReturnType<typeof readDrop>>, slot: number): Promise<void> {
  const command = `game.system.api.act(${JSON.stringify(shortcut)});`;
  const mine = game.macros.find((macro) => macro.command === command && macro.isOwner);
  const macro = mine ?? (await Macro.implementation.create({ name, img, type: "script", command }));
  if (macro) await game.user.assignHotbarMacro(macro, slot);
}

export function registerHotbar(): void {
  Hooks.on("hotbarDrop", (_bar, data, slot) => {
    const drop = isRecord(data) ? readDrop(data) : undefined;
    if (!drop) return true;
    void assign(drop, Number(slot));
    return false;
  });
}
