/** The lists of saves and checks, and what Spd and P.S. come to. */
import { breakdown } from "../../apps/kit/breakdown.ts";
import { worldOf } from "../../documents/world.ts";
import { localize, signed, t } from "../../platform/localize.ts";
import { viewedScene } from "../../platform/scene.ts";
import { currentRulebook } from "../../platform/settings.ts";
import { namesIn } from "../../rules/advancement/names.ts";
import { CHECK_IDS, checkLabel, checkTerms, SOCIAL_CHECKS } from "../../rules/checks/checks.ts";
import { capacityOf, paceOf } from "../../rules/checks/measures.ts";
import type { Row } from "../../rules/effects/fields.ts";
import type { Fighter } from "../../rules/fighter.ts";
import { feetPerSpeed } from "../../rules/house-rules/called-shots/movement.ts";
import { total, type Term } from "../../rules/message.ts";
import { coversSave } from "../../rules/saves/names.ts";
import { OTHER_SAVE, savesOf } from "../../rules/saves/saves.ts";
import { ATTRIBUTES, isOneOf, SAVE_BONUSES } from "../../rules/stats.ts";
import { sometimesOf } from "./sometimes.ts";

const CHECKED = [...ATTRIBUTES, "trust", "charm", "skill", "skills"];

function figure(value: number): string {
  return Number(value.toFixed(2)).toLocaleString(game.i18n.lang);
}

export function pounds(weight: number): string {
  return t("Sheet.Pounds", { weight: figure(weight) });
}

/** What P.S. and Spd come to, as lines. A machine's movement and cargo are its own matter. */
export function measuresOf(fighter: Fighter): Record<"ps" | "spd", { label: string; value: string }[]> {
  if (fighter.type === "machine") return { ps: [], spd: [] };
  const book = currentRulebook();
  const { carry, lift } = capacityOf(book, fighter);
  const { melee, action, mph } = paceOf(fighter, feetPerSpeed.of(book.options));
  return {
    ps: [
      { label: t("Measure.Carry"), value: pounds(carry) },
      { label: t("Measure.Lift"), value: pounds(lift) },
    ],
    spd: [
      { label: t("Measure.Action"), value: t("Measure.Feet", { feet: figure(action) }) },
      { label: t("Measure.Melee"), value: t("Measure.Feet", { feet: figure(melee) }) },
      { label: t("Measure.Speed"), value: t("Measure.Mph", { mph: figure(mph) }) },
    ],
  };
}

/** The weight of a fighter's gear, held against what it can carry. */
export function loadOf(fighter: Fighter, weight: number) {
  if (fighter.type === "machine") return undefined;
  const { carry, lift } = capacityOf(currentRulebook(), fighter);
  const warning = weight > carry && t(weight > lift ? "Measure.PastLifting" : "Measure.PastCarrying");
  return { limit: t("Measure.Limit", { carry: pounds(carry) }), warning };
}

function rollView(label: string, given: object, terms: Term[], text: string) {
  return { label, given: JSON.stringify(given), text, terms: JSON.stringify(breakdown(terms, text)) };
}

function savesView(fighter: Fighter) {
  const saves = savesOf({ book: currentRulebook(), world: worldOf(viewedScene()) }, fighter);
  const rolls = saves.map(({ id, label, terms, needs }) => ({
    ...rollView(localize(label), { save: id }, terms, signed(total(terms)) + (id === "coma" ? "%" : "")),
    needs,
  }));
  const isInATotal = ({ only, onlyWith }: Row) =>
    only === "against" && namesIn(onlyWith).every((name) => saves.some(({ id }) => coversSave(name, id)));
  return {
    id: "saves",
    kind: "save",
    title: t("Sheet.Saves"),
    rolls: [...rolls, { label: t("Saves.Other"), given: JSON.stringify({ save: OTHER_SAVE }) }],
    sometimes: sometimesOf(
      fighter,
      (row) => (row.stat === "save" || isOneOf(SAVE_BONUSES, row.stat)) && !isInATotal(row),
    ),
  };
}

function checksView(fighter: Fighter) {
  const rolls = CHECK_IDS.map((check) => {
    const terms = checkTerms(fighter, check);
    const sum = total(terms);
    const text = isOneOf(ATTRIBUTES, check) ? String(sum) : isOneOf(SOCIAL_CHECKS, check) ? `${sum}%` : signed(sum);
    return { ...rollView(localize(checkLabel(check)), { check }, terms, text), narrow: isOneOf(ATTRIBUTES, check) };
  });
  return {
    id: "checks",
    kind: "lf-check",
    title: t("Sheet.Checks"),
    rolls,
    sometimes: sometimesOf(fighter, ({ stat }) => CHECKED.includes(stat)),
    measures: Object.values(measuresOf(fighter)).flat(),
  };
}

/** What the `leyfall.saves` partial draws. */
export function rollLists(fighter: Fighter) {
  return [savesView(fighter), checksView(fighter)];
}
