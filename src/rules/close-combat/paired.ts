import type { Attack } from "../attack/attack-context.ts";
import { copy } from "../engine/changes.ts";
import { phrase } from "../message.ts";
import { hasTrait, isItem, itemById, statOf } from "../fighter.ts";
import { addMark, removeMark } from "../marks.ts";
import { armStrike } from "./arming.ts";
import { inHand } from "./wielding.ts";

const PAIRED_MINIMUM_PP = 10;

export function choosePair({ play, attacker, item, blow, counter }: Attack): void {
  if (counter || blow.mode !== "strike") return;
  if (!hasTrait(attacker, "pairedWeapons") || statOf(attacker, "pp") < PAIRED_MINIMUM_PP) return;
  const others = inHand(attacker).filter(
    (other) => other.type === "weapon" && (other !== item || other.system.quantity > 1),
  );
  if (!others.length) return;
  const choices = [{ id: "", label: phrase("Field.None") }, ...others.map(({ id, name }) => ({ id, label: name }))];
  blow.notes.paired = play.form.select("paired", choices, { remember: true }).id;
}

/** Paired weapons strike twice for one action, but the fighter loses the free parry until their next attack. */
export function strikeTwice(attack: Attack): void {
  const { attacker, blow } = attack;
  const second = itemById(attacker, blow.notes.paired ?? "");
  removeMark(attacker, "bothHands");
  if (!isItem(second, "weapon")) return;
  addMark(attacker, "bothHands");
  attack.blows = attack.blows.flatMap((first) => {
    const twin = copy(first);
    armStrike(twin, attacker, second);
    if (!second.system.contact) twin.tags = twin.tags.filter((tag) => tag !== "bypassField");
    return [first, twin];
  });
}
