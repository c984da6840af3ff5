import { localize } from "../../platform/localize.ts";
import type { ActiveRow } from "../../rules/effects/rows.ts";
import type { Feature, Panel } from "../feature.ts";
import { blankCarrier, giveRow } from "./carrier.ts";
import { sentencesFor } from "./facts.ts";
import { kindsFor } from "./options.ts";
import { kindView } from "./rows.ts";

/** Every row that applies to an actor now, under the item or running effect that it comes from. */
const IN_FORCE: Omit<Panel, "types" | "place"> = {
  id: "rowsInForce",
  template: "effects/in-force",
  context(actor, fighter) {
    const bySource = new Map<string, ActiveRow[]>();
    for (const active of fighter?.derived.rows ?? []) {
      const key = active.item || `running-${active.running?.id}`;
      bySource.set(key, [...(bySource.get(key) ?? []), active]);
    }
    const sources = [...bySource].flatMap(([key, actives]) => {
      const [[first], sentences] = [actives, sentencesFor(actives)];
      return first && sentences.length ? { key, item: first.item, name: localize(first.label), sentences } : [];
    });
    const kinds = actor.isOwner && kindsFor(blankCarrier()).map(kindView);
    return sources.length || kinds ? { sources, kinds, menu: `${actor.uuid}-kinds` } : undefined;
  },
  actions: { give: (actor, { dataset }) => "fighter" in actor && giveRow(actor, dataset.kind) },
};

/** What changes the damage that an actor takes is kept in view, since cards apply it unasked. */
const RESISTANCES: Panel = {
  id: "resistances",
  types: ["character", "npc", "machine"],
  place: "status",
  template: "effects/resistances",
  context(_actor, fighter) {
    const tags = new Map<string, { text: string; source: string; weakness: boolean }>();
    for (const active of fighter?.derived.rows ?? []) {
      const { row, label } = active;
      if (row.kind !== "damage" && row.kind !== "regenerate") continue;
      const weakness = row.kind === "damage" && row.taken === "double";
      for (const text of sentencesFor([active])) tags.set(text, { text, source: localize(label), weakness });
    }
    return tags.size ? { tags: [...tags.values()] } : undefined;
  },
};

export const effects: Feature = {
  panels: [
    RESISTANCES,
    { ...IN_FORCE, types: ["npc"], place: "skills" },
    { ...IN_FORCE, types: ["character", "machine"], place: "details" },
  ],
};
