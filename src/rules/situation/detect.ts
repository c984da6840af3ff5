import type { Attack } from "../attack/attack-context.ts";
import type { Strike } from "../attack/strike.ts";
import type { Play } from "../engine/play.ts";
import { phrase, term, type Term } from "../message.ts";
import { hasTrait, type Fighter } from "../fighter.ts";
import { ratingTerms, skillOf } from "../skills/rating.ts";
import { rollUnder } from "../skills/skill-roll.ts";
import type { Modifier } from "./modifier.ts";

/** Someone without Detect Concealment rolls against the skill's base percentage. */
const UNTRAINED_DETECT = 25;
const RAIN_REVEALS = 30;
const CONSPICUOUS = 15;

/** A fighter's Detect Concealment, or its pilot's, plus a bonus if the one sought is conspicuous. */
export function detectTerms({ book }: Play, looker: Fighter, sought?: Fighter): Term[] {
  const observer = looker.derived.operator ?? looker;
  const skill = skillOf(observer, "detectConcealment");
  const terms = skill ? ratingTerms(book, observer, skill) : [term("Term.Untrained", UNTRAINED_DETECT)];
  if (sought && hasTrait(sought, "conspicuous")) terms.push(term("Trait.conspicuous", CONSPICUOUS));
  return terms;
}

/** Rolls to find a hidden target. On a failure the strike cannot hit. */
export function detect({ play, attacker }: Attack, blow: Strike, modifier: Modifier, others: Modifier[]): void {
  const terms = detectTerms(play, attacker, play.find(blow.target));
  terms.push(term(`Modifier.${modifier.id}`, modifier.detect ?? 0));

  const raining = others.some(({ id }) => id === "rain") || play.world.surroundings?.weather === "rain";
  if (modifier.id === "invisible" && raining) terms.push(term("Modifier.rain", RAIN_REVEALS));
  const { passed } = rollUnder(play, "detect", attacker, phrase("Line.Detect"), terms);
  if (!passed) blow.foiled = phrase("Outcome.NotFound");
}
