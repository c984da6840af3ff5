/** Whether a power is one that its target would want. */
import { REELING } from "../character/conditions.ts";
import { parseDice } from "../dice/parse.ts";
import type { Row } from "../effects/fields.ts";
import type { Rulebook } from "../engine/rule-set.ts";
import type { Power } from "./caster.ts";

export type Intent = "helpful" | "hostile" | "neither";

/** With the helpless ones, the conditions that nobody would want. */
// prettier-ignore
const HINDRANCES = [
  "held", "entangled", "prone", "dazed", REELING, "stressed", "terrified", "horrified", "burning", "bleeding",
  "concussed", "lf-blinded", "lf-deafened",
];
const BURDENS = ["conspicuous", "sealedIn"];

function isHindrance(book: Rulebook, row: Row): boolean {
  if (row.kind !== "condition") return false;
  return (
    HINDRANCES.includes(row.condition) || book.conditions.some(({ id, helpless }) => helpless && id === row.condition)
  );
}

/** Above 0 for a gift and below 0 for a curse. A new form or a set stat could be either. */
function worthOf(row: Row): number {
  if (row.kind === "damage") return row.taken === "double" ? -1 : Number(row.taken !== "asHitPoints");
  if (row.kind === "condition") return Number(row.condition === "invisible");
  if (row.kind === "trait") return BURDENS.includes(row.trait) ? -1 : 1;
  if (row.kind !== "stat") return Number(row.kind !== "form");
  if (row.how !== "add") return row.how === "multiply" ? row.times - 1 : 0;
  return [row.dice, row.perLevel].reduce((sum, dice) => sum + (dice ? parseDice(dice).mean : 0), row.amount);
}

/** Where its rows do not tell, a power that allows a save is hostile. */
export function intentOf(book: Rulebook, { system }: Pick<Power, "system">): Intent {
  if (system.effect !== "none") return system.effect === "heal" ? "helpful" : "hostile";
  if (system.dodged) return "hostile";
  const rows = Object.values(system.effects).filter(({ when }) => when === "target");
  const hinders = rows.some((row) => isHindrance(book, row));
  // A cocoon that nobody may resist is a shelter, though it holds them still.
  if (rows.some(({ kind }) => kind === "layer") && !(hinders && system.save !== "none")) return "helpful";
  if (hinders) return "hostile";
  const [helps, harms] = [rows.some((row) => worthOf(row) > 0), rows.some((row) => worthOf(row) < 0)];
  const isUnclear = rows.some((row) => worthOf(row) === 0);
  if (harms && !helps) return "hostile";
  if (system.save !== "none" && (harms || !helps || isUnclear)) return "hostile";
  return rows.length ? "helpful" : "neither";
}
