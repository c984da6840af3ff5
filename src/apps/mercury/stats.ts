import { currentRulebook } from "../../platform/settings.ts";
import { signed, t } from "../../platform/localize.ts";
import { total, type Term } from "../../rules/message.ts";
import { statOf, termsOf } from "../../rules/fighter.ts";
import { asPercent, defenseTerms } from "../../rules/house-rules/mercury/defense.ts";
import { BASE_ATTRIBUTES } from "../../rules/house-rules/mercury/fields.ts";
import { onMercuryScale } from "../../rules/house-rules/mercury/options.ts";
import { bandsFor } from "../../rules/house-rules/mercury/range-bands.ts";
import { resistance, resistanceOf } from "../../rules/house-rules/mercury/resistance.ts";
import { doublings } from "../../rules/house-rules/mercury/scale.ts";
import { attackRoll, shootsByPercent } from "../../rules/house-rules/shared-options.ts";
import { armorAt } from "../../rules/protection/armor.ts";
import type { Panel } from "../feature.ts";
import { breakdown } from "../kit/breakdown.ts";

function percentStat(id: string, terms: Term[]) {
  const text = t("Mercury.Percent", { value: signed(total(terms)) });
  return { id, label: t(`Mercury.Figure.${id}`), text, tip: "", terms: JSON.stringify(breakdown(terms, text)) };
}

/** Shows the stats that a Mercury fight uses. */
export const STATS_PANEL: Panel = {
  id: "mercuryFigures",
  types: ["character", "npc", "machine"],
  when: (options) => shootsByPercent(options) || resistance.of(options),
  place: "combat",
  template: "mercury/figures",
  context(_document, fighter) {
    if (!fighter) return undefined;
    const { options } = currentRulebook();
    const close = attackRoll.of(options) === "percentile";
    const bonuses = close ? (["shoot", "strike", "parry", "roll"] as const) : (["shoot", "roll"] as const);
    const percents = bonuses.map((id) => percentStat(id, asPercent(termsOf(fighter, id))));
    const stats = shootsByPercent(options) ? [percentStat("defense", defenseTerms(fighter)), ...percents] : [];
    const { mdc, sdc } = fighter.system;
    const capacity = fighter.type === "machine" ? mdc.value || sdc.value : armorAt(fighter, "body")?.pool.value;
    if (resistance.of(options) && capacity) {
      const [label, tip] = [t("Mercury.Figure.resistance"), t("Mercury.TenthOf", { capacity })];
      stats.push({ id: "resistance", label, text: String(resistanceOf(capacity)), tip, terms: "" });
    }
    return stats.length ? { figures: stats } : undefined;
  },
};

export const BANDS_PANEL: Panel = {
  id: "rangeBands",
  types: ["gun", "weapon"],
  when: shootsByPercent,
  place: "details",
  template: "mercury/bands",
  context({ plain }) {
    if ((plain.type !== "gun" && plain.type !== "weapon") || !plain.system.range) return undefined;
    const { range } = plain.system;
    const bands = bandsFor(range, currentRulebook().options);
    return {
      bands: bands.map(({ id, upTo, base }) => ({ label: t(`Band.${id}`), upTo: Math.min(range, upTo), base })),
    };
  },
};

/** An attribute above 50 is hard to judge from its score, so the sheet shows the multiplier that it stands for. */
export const SCALE_PANEL: Panel = {
  id: "cosmicScores",
  types: ["character", "npc", "machine"],
  when: onMercuryScale,
  place: "details",
  template: "mercury/scale",
  context(_document, fighter) {
    const notes = BASE_ATTRIBUTES.flatMap((id) => {
      const score = fighter ? statOf(fighter, id) : 0;
      const times = (2 ** doublings(score)).toLocaleString(game.i18n.lang);
      return doublings(score) ? [t("Mercury.Cosmic", { attribute: t(`Stat.${id}`), score, times })] : [];
    });
    return notes.length ? { notes } : undefined;
  },
};
