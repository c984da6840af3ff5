import { isReplaced } from "../effects/stats.ts";
import type { Derivation } from "../engine/derive.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { phrase, type Message } from "../message.ts";
import { statOf, type ActorSystem } from "../fighter.ts";

export type Gain = ActorSystem<"character">["gains"][number];

function gainLabel({ level, source, dice }: Gain): Message {
  return phrase(source ? "Term.GainFrom" : "Term.Gain", { level, source, dice });
}

function addGains({ fighter, add }: Derivation): void {
  if (fighter.type !== "character") return;
  for (const gain of fighter.system.gains) {
    const { level, pool, attribute, amount } = gain;
    if (level > fighter.system.level || isReplaced(fighter, pool)) continue;
    if (attribute !== "none") add(pool, phrase(`Stat.${attribute}`), statOf(fighter, attribute));
    add(pool, gainLabel(gain), amount);
  }
}

export const poolRules: RuleSet = { id: "pools", derive: [{ id: "gains", stage: "totals", run: addGains }] };
