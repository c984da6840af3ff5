/** Which of an actor's armour items are worn, and how. */
import type { ActorData, ItemData } from "../fighter.ts";

type Armor = ItemData<"armor">;

function isSuit(item: ItemData): item is Armor {
  return item.type === "armor" && item.system.equipped && !item.system.underneath;
}

/** One suit counts at a time: the first that is equipped. */
export function wornArmor(actor: ActorData): Armor | undefined {
  return actor.items.find(isSuit);
}

/** The suits that are equipped as well, and count for nothing. */
export function spareSuits(actor: ActorData): Armor[] {
  return actor.items.filter(isSuit).slice(1);
}

/** The armour that is worn under the suit, by name. */
export function wornUnder(actor: ActorData): Armor[] {
  return actor.items
    .filter((item): item is Armor => item.type === "armor" && item.system.equipped && item.system.underneath)
    .sort((first, second) => (`${first.name} ${first.id}` < `${second.name} ${second.id}` ? -1 : 1));
}

export function isWorn(actor: ActorData, armor: Armor): boolean {
  return armor.system.equipped && (armor.system.underneath || armor.id === wornArmor(actor)?.id);
}
