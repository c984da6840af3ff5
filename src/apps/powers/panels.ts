import { currentRulebook } from "../../platform/settings.ts";
import { localize, signed, t } from "../../platform/localize.ts";
import { offersFor } from "../../rules/engine/command-rule.ts";
import { itemsOf, statOf, termsOf } from "../../rules/fighter.ts";
import { isMage } from "../../rules/powers/caster.ts";
import { progressOf } from "../../rules/powers/concentration.ts";
import type { Panel } from "../feature.ts";
import { breakdown } from "../kit/breakdown.ts";

/** Shows the power being cast and drawn P.P.E., when there are any. */
export const STATUS_PANEL: Panel = {
  id: "powerStatus",
  types: ["character", "npc", "machine"],
  place: "status",
  template: "powers/status",
  context(_document, fighter) {
    if (!fighter) return undefined;
    const [progress, { surplus }] = [progressOf(fighter), fighter.system];
    const facts = [
      progress && { icon: "fa-hourglass-half", text: localize(progress) },
      surplus > 0 && { icon: "fa-hand-sparkles", text: t("Powers.Surplus", { surplus }) },
    ].filter(Boolean);
    return facts.length ? { facts } : undefined;
  },
};

const CASTER_COMMANDS = ["declareMagic", "releasePower", "abandon", "dropWard", "drawPpe", "lf-drawLeyLine", "rest"];

/** Repeats the casting buttons beside the powers, so that casting needs no change of tab. */
export const CASTER_PANEL: Panel = {
  id: "caster",
  types: ["character"],
  place: "powers",
  template: "powers/caster",
  context({ isOwner }, fighter) {
    if (!fighter || !itemsOf(fighter, "power").length) return undefined;
    const offers = isOwner ? offersFor(currentRulebook(), fighter) : [];
    const [progress, strength] = [progressOf(fighter), signed(statOf(fighter, "spellStrength"))];
    return {
      offers: offers
        .filter(({ kind }) => CASTER_COMMANDS.includes(kind))
        .map(({ kind, icon, label }) => ({ kind, icon, label: localize(label) })),
      progress: progress && localize(progress),
      strength: isMage(fighter) && {
        text: `${t("Stat.spellStrength")} ${strength}`,
        terms: JSON.stringify(breakdown(termsOf(fighter, "spellStrength"), strength)),
      },
    };
  },
};
