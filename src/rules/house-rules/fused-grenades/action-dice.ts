import type { Attack } from "../../attack/attack-context.ts";
import type { Choice } from "../../engine/answers.ts";
import { numberOption, type RuleOptions } from "../../engine/options.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { RuleError } from "../../errors.ts";
import { phrase, who } from "../../message.ts";
import type { Melee } from "../../fighter.ts";
import { diceSpentIn, recordDiceSpent } from "../../round/dice-spent.ts";
import { actionDice } from "./options.ts";

export const poolSize = numberOption(
  { id: "lf-actionDicePool", group: "fusedGrenades", ours: true, shown: actionDice.of },
  3,
  0,
  100,
);

const FUSE_PRICES = { dud: 1, early: 2, late: 2 };
/** No actor has this id, so only a GM reads a line that is private to it. The price would tell a dud from a late fuse. */
const GM_ONLY = "GM";

/** What is left of the GM's pool. Outside a tracked fight nothing is counted. */
function diceLeft(melee: Melee | undefined, options: RuleOptions): number {
  return Math.max(0, poolSize.of(options) - diceSpentIn(melee));
}

function priced(id: string, label: Choice["label"], count: number, left: number): Choice {
  const price = phrase("ActionDice.Price", { count, left });
  return count > left ? { id, label, blocked: price } : { id, label, hint: price };
}

function spend({ play, attacker }: Attack, count: number): void {
  recordDiceSpent(attacker.melee, count);
  const left = diceLeft(attacker.melee, play.book.options);
  if (attacker.melee) play.show({ key: "Line.ActionDiceSpent", data: { count, left }, privateTo: GM_ONLY });
}

/** Asks the GM what to buy for a grenade's error. One that is not paid for is only a miss. */
export function buyFuseError(attack: Attack): string {
  const { play, attacker } = attack;
  const left = diceLeft(attacker.melee, play.book.options);
  if (!left) {
    play.show({ key: "Line.NoActionDice", privateTo: GM_ONLY });
    return "none";
  }
  const prices = Object.entries(FUSE_PRICES);
  const picked = play.choose({
    purpose: "fuseError",
    by: "",
    prompt: phrase("Prompt.FuseError", { who: who(attacker) }),
    choices: [
      ...prices.map(([id, count]) => priced(id, phrase(`FuseError.${id}`), count, left)),
      { id: "none", label: phrase("FuseError.none") },
    ],
    fallback: "dud",
  });
  const [, price] = prices.find(([id]) => id === picked) ?? [];
  if (price) spend(attack, price);
  return picked;
}

/** Whether a situation is extremely deadly after all. With a pool, the GM has to spend a die on it. */
export function buyDeadlySituation(attack: Attack): boolean {
  const { play, attacker } = attack;
  if (!actionDice.of(play.book.options)) return true;
  const left = diceLeft(attacker.melee, play.book.options);
  if (!left) throw new RuleError("Refusal.NoActionDice");
  const picked = play.choose({
    purpose: "actionDice",
    by: "",
    prompt: phrase("Prompt.Deadly", { who: who(attacker) }),
    choices: [priced("spend", phrase("ActionDice.Spend"), 1, left), { id: "keep", label: phrase("ActionDice.Keep") }],
    fallback: "spend",
  });
  if (picked === "spend") spend(attack, 1);
  return picked === "spend";
}

export const actionDiceRules: RuleSet = { id: "lf-actionDice", options: [actionDice, poolSize] };
