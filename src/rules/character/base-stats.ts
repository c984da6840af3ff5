import { collectRows } from "../effects/active.ts";
import { RANK } from "../effects/rows.ts";
import { applyRank, multiplyStats } from "../effects/stats.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { phrase } from "../message.ts";
import { itemsOf, statOf } from "../fighter.ts";
import type { Derivation } from "../engine/derive.ts";
import { ATTRIBUTES, BONUSES, POOLS } from "../stats.ts";

function addStoredStats({ fighter, flat, add }: Derivation): void {
  const { system, derived } = fighter;
  for (const attribute of ATTRIBUTES) add(attribute, phrase("Term.Base"), system.attributes[attribute]);
  for (const pool of POOLS) add(pool, phrase("Term.Base"), system[pool].max);
  for (const bonus of BONUSES) add(bonus, phrase(flat ? "Term.Listed" : "Term.Adjustment"), system.bonuses[bonus]);
  derived.traits.push(...system.traits);
}

function addItems(derivation: Derivation): void {
  const { fighter } = derivation;
  if (fighter.items.some(({ type }) => type === "style")) fighter.derived.traits.push("trained");
  applyRank(derivation, RANK.own);
  applyRank(derivation, RANK.implant);
}

function untrainedActions(level: number): number {
  return 2 + Number(level >= 3) + Number(level >= 12);
}

function addUntrainedActions({ fighter, add }: Derivation): void {
  if (fighter.type !== "character" || itemsOf(fighter, "style").length) return;
  add("actions", phrase("Term.Untrained"), untrainedActions(fighter.system.level));
}

export const baseStatRules: RuleSet = {
  id: "figures",
  derive: [
    { id: "stored", stage: "base", run: addStoredStats },
    { id: "lf-rows", stage: "base", run: ({ fighter }) => collectRows(fighter) },
    { id: "items", stage: "grants", run: addItems },
    {
      id: "effects",
      stage: "grants",
      run({ fighter, add }) {
        for (const { stat, label, value } of fighter.effects) add(stat, label, value);
      },
    },
    { id: "lf-multiplyAttributes", stage: "limits", run: (derivation) => multiplyStats(derivation, true) },
    { id: "untrainedActions", stage: "totals", run: addUntrainedActions },
    {
      id: "npcTraining",
      stage: "totals",
      run({ fighter, flat }) {
        if (flat && !fighter.derived.traits.includes("trained")) fighter.derived.traits.push("trained");
      },
    },
    { id: "lf-multiply", stage: "conditions", before: "dazed", run: (derivation) => multiplyStats(derivation, false) },
    {
      id: "oneAction",
      stage: "conditions",
      run: ({ fighter, add }) => add("actions", phrase("Term.AtLeastOne"), Math.max(0, 1 - statOf(fighter, "actions"))),
    },
  ],
  traits: [{ id: "trained", group: "training" }],
};
