import { scaledScore } from "../character/attribute-scale.ts";
import type { Rulebook } from "../engine/rule-set.ts";
import { phrase, type Message } from "../message.ts";
import type { ItemData } from "../fighter.ts";
import { byKey } from "../shapes/fill.ts";
import { ATTRIBUTES, type Attribute } from "../stats.ts";
import type { Scores } from "./columns.ts";
import { isListed, namesIn } from "./names.ts";

function admits(list: string, item: ItemData): boolean {
  return !namesIn(list).length || isListed(item, list);
}

/** Why a race and a class do not go together; empty when they do. */
export function whyRaceBarsClass(career: ItemData<"class">, race: ItemData<"race">): Message[] {
  const { classless, classes, psionics } = race.system;
  const barred = classless || !admits(classes, career) || !admits(career.system.races, race);
  if (barred) return [phrase("Builder.ClosedToRace", { race: race.name })];
  const mindless = psionics === "none" && career.system.psionics !== "none";
  return mindless ? [phrase("Builder.NoPsionics", { race: race.name })] : [];
}

/** The attributes that a player chooses among. One that is worked out from the others is left out. */
export function chosenAttributes(book: Rulebook): Attribute[] {
  return ATTRIBUTES.filter((attribute) => !book.attributeScales[0]?.derived.includes(attribute));
}

/** A class's minimum attributes, on the attribute scale in use. */
export function minimumsOf({ system }: ItemData<"class">, book: Rulebook): Scores {
  const counted = chosenAttributes(book);
  return byKey(ATTRIBUTES, (key) => (counted.includes(key) ? scaledScore(book, system.minimums[key]) : 0));
}

/** The minimums of a class that some scores fall short of. */
export function shortfalls(career: ItemData<"class">, scores: Scores, book: Rulebook): Message[] {
  const minimums = minimumsOf(career, book);
  return ATTRIBUTES.filter((attribute) => scores[attribute] < minimums[attribute]).map((attribute) =>
    phrase("Builder.NeedsScore", { attribute: phrase(`Stat.${attribute}`), score: minimums[attribute] }),
  );
}
