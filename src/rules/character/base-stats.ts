import type { RuleSet } from "../engine/rule-set.ts";
import { phrase, type Localizable } from "../message.ts";
import { type ItemData, itemsOf, type ItemSystem, statOf } from "../fighter.ts";
import type { Derivation } from "../engine/derive.ts";
import { ATTRIBUTES, BONUSES, isOneOf, POOLS, THRESHOLDS } from "../stats.ts";

type Grants = Pick<ItemSystem<"style">, "grants" | "unlocks">;

/** The item types whose bonuses an NPC's printed totals already include. */
const BACKGROUND: readonly ItemData["type"][] = ["style", "skill", "race", "class"];

function addStoredStats({ fighter, flat, add }: Derivation): void {
  const { system, derived } = fighter;
  for (const attribute of ATTRIBUTES) add(attribute, phrase("Term.Base"), system.attributes[attribute]);
  for (const pool of POOLS) add(pool, phrase("Term.Base"), system[pool].max);
  for (const bonus of BONUSES) add(bonus, phrase(flat ? "Term.Listed" : "Term.Adjustment"), system.bonuses[bonus]);
  derived.traits.push(...system.traits);
}

/** Only the first style counts. Gear counts while equipped. A pilot's training counts only in a machine. */
function isInUse(item: ItemData, style: ItemData | undefined): boolean {
  if (item.type === "style") return item === style;
  return item.type !== "training" && (!("equipped" in item.system) || item.system.equipped);
}

/** Adds what a table of grants gives at some level, as one term for each stat. */
export function addGrants(
  { fighter, add }: Derivation,
  name: Localizable,
  table: Grants,
  level: number,
  includeStats = true,
): void {
  const { stats, thresholds, traits } = fighter.derived;
  for (const unlock of Object.values(table.unlocks)) {
    if (unlock.level <= level && !traits.includes(unlock.trait)) traits.push(unlock.trait);
  }
  for (const { level: from, stat, amount, sets } of Object.values(table.grants)) {
    if (from > level) continue;
    if (isOneOf(THRESHOLDS, stat)) {
      if (amount > 0) thresholds[stat] = Math.min(thresholds[stat] ?? amount, amount);
    } else if (includeStats) {
      const earlier = stats[stat].find(({ label }) => label === name);
      if (sets) stats[stat] = [{ label: name, value: amount }];
      else if (earlier) earlier.value += amount;
      else add(stat, name, amount);
    }
  }
}

function addItems(derivation: Derivation): void {
  const { fighter, flat } = derivation;
  const [style] = itemsOf(fighter, "style");
  if (style) fighter.derived.traits.push("trained");
  // Implants come last, so an implant that sets an attribute also replaces the bonuses from skills and other items.
  for (const item of fighter.items.toSorted((a, b) => Number(a.type === "implant") - Number(b.type === "implant"))) {
    if (!("grants" in item.system) || !isInUse(item, style)) continue;
    addGrants(derivation, item.name, item.system, fighter.system.level, !flat || !BACKGROUND.includes(item.type));
  }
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
    { id: "items", stage: "grants", run: addItems },
    {
      id: "effects",
      stage: "grants",
      run({ fighter, add }) {
        for (const { stat, label, value } of fighter.effects) add(stat, label, value);
      },
    },
    { id: "untrainedActions", stage: "totals", run: addUntrainedActions },
    {
      id: "npcTraining",
      stage: "totals",
      run({ fighter, flat }) {
        if (flat && !fighter.derived.traits.includes("trained")) fighter.derived.traits.push("trained");
      },
    },
    {
      id: "oneAction",
      stage: "conditions",
      run: ({ fighter, add }) => add("actions", phrase("Term.AtLeastOne"), Math.max(0, 1 - statOf(fighter, "actions"))),
    },
  ],
  traits: [{ id: "trained", group: "training" }],
};
