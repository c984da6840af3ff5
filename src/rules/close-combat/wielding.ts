import { suitsForm } from "../abilities/forms.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { RuleError } from "../errors.ts";
import { phrase, who, type Message } from "../message.ts";
import { allItems, itemById, type Fighter, type ItemData } from "../fighter.ts";
import { convertScale, corrected, type Harm } from "../protection/damage.ts";
import { spendActions } from "../round/actions.ts";
import { wastesAction } from "../machines/control.ts";

export type Wielded = ItemData<"weapon" | "gun">;

export function isWielded(item: ItemData | undefined): item is Wielded {
  return item?.type === "weapon" || item?.type === "gun";
}

export function isNatural(item: Wielded): boolean {
  return item.type === "weapon" && item.system.kind === "natural";
}

export function isBroken({ system }: Wielded): boolean {
  return system.durability.max > 0 && system.durability.value === 0;
}

/** Why a weapon cannot be used now, if it cannot. */
export function whyUnusable(item: Wielded): Message | undefined {
  if (isBroken(item)) return phrase("Refusal.Broken", { name: item.name });
  return item.system.dropped ? phrase("Refusal.Dropped", { name: item.name }) : undefined;
}

export function refuseIfUnusable(item: Wielded): void {
  const cause = whyUnusable(item);
  if (cause) throw new RuleError(cause.key, cause.data);
}

/** The weapons that are in hand and whole. */
export function inHand(fighter: Fighter): Wielded[] {
  const weapons = allItems(fighter).filter(isWielded);
  return weapons.filter((item) => item.system.equipped && !whyUnusable(item) && suitsForm(fighter, item));
}

export function drop(play: Play, owner: Fighter, item: Wielded): void {
  if (isNatural(item)) return;
  item.system.dropped = true;
  play.conclude("Outcome.Drops", { who: who(owner), name: item.name });
}

/** Damages the victim's weapon. What is left over once it breaks is lost. */
export function damageItem(play: Play, item: Wielded, harm: Harm): void {
  const { durability } = item.system;
  if (durability.max === 0 || isNatural(item) || isBroken(item)) return;
  const wear = (amount: number) => convertScale(amount, harm.scale, durability.scale, play.book.options);
  const lost = wear(corrected(play, harm));
  durability.value = Math.max(0, durability.value - lost);
  // Wear that is corrected to nothing stays harmful, so that the card can take the correction back.
  play.report.harmful ||= lost > 0 || wear(harm.amount) > 0;
  play.show({
    key: "Line.ItemTakes",
    data: { name: item.name, lost, left: durability.value },
    privateTo: harm.victim.id,
  });
  if (isBroken(item)) play.conclude("Outcome.Shatters", { name: item.name });
}

export const wieldingRules: RuleSet = {
  id: "wielding",
  commands: [
    {
      id: "pickUp",
      icon: "fa-solid fa-hand",
      quick: true,
      offered: (_fighter, item) => isWielded(item) && item.system.dropped,
      open(play, command) {
        const fighter = play.fighter(command.actor);
        const item = itemById(fighter, command.item);
        if (!isWielded(item)) throw new RuleError("Refusal.NoItem");
        if (!item.system.dropped) throw new RuleError("Refusal.NotDropped", { name: item.name });
        spendActions(play, fighter, 1);
        if (wastesAction(play, fighter)) return undefined;
        item.system.dropped = false;
        play.conclude("Outcome.PicksUp", { name: item.name });
        return undefined;
      },
    },
  ],
};
