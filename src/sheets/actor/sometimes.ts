/** Rows that hold only sometimes, as a sheet shows them beside its totals. */
import { localize, signed, t } from "../../platform/localize.ts";
import { namesIn } from "../../rules/advancement/names.ts";
import type { Row } from "../../rules/effects/fields.ts";
import { tickOf } from "../../rules/effects/occasion.ts";
import { pointsOf, type ActiveRow } from "../../rules/effects/rows.ts";
import { situationalRows } from "../../rules/effects/situational.ts";
import type { Fighter } from "../../rules/fighter.ts";
import { isOneOf, THRESHOLDS } from "../../rules/stats.ts";

type StatRow = ActiveRow<Row<"stat">>;

const PERCENTAGES = ["coma", "skills", "skill", "trust", "charm", "provoke"];

export function isPercentage(stat: string): boolean {
  return PERCENTAGES.includes(stat);
}

function amountOf(active: StatRow): string {
  const { stat, how, times } = active.row;
  if (isOneOf(THRESHOLDS, stat)) return `${pointsOf(active)}+`;
  if (how === "multiply") return `×${times}`;
  return `${how === "set" ? `= ${pointsOf(active)}` : signed(pointsOf(active))}${isPercentage(stat) ? "%" : ""}`;
}

function whenOf(active: StatRow): string {
  const { only, onlyWith } = active.row;
  if (only === "ticked") return t("Sometimes.ticked", { what: localize(tickOf(active).label) });
  return t(only === "weapon" ? "Sometimes.weapon" : "Sometimes.against", { what: namesIn(onlyWith).join(", ") });
}

function subjectOf({ stat, subject }: Row<"stat">): string {
  if (stat === "save") return subject.trim() ? t("SaveTitle.save", { save: subject }) : t("Sheet.Saves");
  return stat === "skill" ? subject.trim() || t("Stat.skills") : t(`Stat.${stat}`);
}

export function sometimesOf(fighter: Fighter, wanted: (row: Row<"stat">) => boolean) {
  return situationalRows(fighter)
    .filter((active): active is StatRow => active.row.kind === "stat" && wanted(active.row))
    .map((active) => ({
      subject: subjectOf(active.row),
      when: whenOf(active),
      value: amountOf(active),
      source: localize(active.label),
    }));
}
