import type { Attack } from "../attack/attack-context.ts";
import type { Strike } from "../attack/strike.ts";
import type { Play } from "../engine/play.ts";
import { phrase, term, type Term } from "../message.ts";
import { hasTrait, type Fighter } from "../fighter.ts";
import { ratingTerms, skillOf } from "../skills/rating.ts";
import { rollUnder } from "../skills/skill-roll.ts";
import type { Modifier } from "./modifier.ts";

/** Someone without Detect Concealment looks at its starting figure. */
const UNTRAINED_DETECT = 25;
const RAIN_REVEALS = 30;
const CONSPICUOUS = 15;

/** A fighter's Detect Concealment, or its pilot's, with what makes the one sought easy to find. */
export function detectTerms({ book }: Play, looker: Fighter, sought?: Fighter): Term[] {
  const observer = looker.derived.operator ?? looker;
  const skill = skillOf(observer, "detectConcealment");
  const terms = skill ? ratingTerms(book, observer, skill) : [term("Term.Untrained", UNTRAINED_DETECT)];
  if (sought && hasTrait(sought, "conspicuous")) terms.push(term("Trait.conspicuous", CONSPICUOUS));
  return terms;
}

/** Rolls to find a hidden target, and foils the blow on a failure. */
export function detect({ play, attacker }: Attack, blow: Strike, modifier: Modifier, others: Modifier[]): void {
  const terms = detectTerms(play, attacker, play.find(blow.target));
  terms.push(term(`Modifier.${modifier.id}`, modifier.detect ?? 0));

  const raining = others.some(({ id }) => id === "rain") || play.world.surroundings?.weather === "rain";
  if (modifier.id === "invisible" && raining) terms.push(term("Modifier.rain", RAIN_REVEALS));
  const { passed } = rollUnder(play, "detect", attacker, phrase("Line.Detect"), terms);
  if (!passed) blow.foiled = phrase("Outcome.NotFound");
}
