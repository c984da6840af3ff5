import { flagOf } from "../../platform/documents.ts";
import { t } from "../../platform/localize.ts";
import { SYSTEM_ID } from "../../platform/system.ts";
import { makeRow } from "../../rules/effects/rows.ts";
import type { ItemData } from "../../rules/fighter.ts";
import { makeItem } from "../../rules/shapes/make.ts";
import { kindsFor } from "./options.ts";
import { addAndReveal } from "./rows.ts";

const TYPE = "ability" as const;

/** A carrier with no rows yet. */
export function blankCarrier(): ItemData {
  return makeItem({ type: TYPE, name: t("Effects.Carrier") });
}

export function isCarrier(item: Item.Implementation): boolean {
  return flagOf(item, "carrier") === true;
}

/** Only items have rows, so those added from an actor's sheet all go on one item, made with the first. */
export async function giveRow(actor: Actor.Implementation, wanted: string | undefined): Promise<void> {
  const kind = kindsFor(blankCarrier()).find((each) => each === wanted);
  if (!kind) return;
  const flags: object = { [SYSTEM_ID]: { carrier: true } };
  const data = { name: t("Effects.Carrier"), type: TYPE, flags };
  const carrier = actor.items.find(isCarrier) ?? (await CONFIG.Item.documentClass.create(data, { parent: actor }));
  // It is meant for the actor as it is now, whatever the other rows wait for.
  const when = kind === "form" ? "switch" : "always";
  if (carrier) await addAndReveal(carrier, makeRow({ kind, when }));
}
