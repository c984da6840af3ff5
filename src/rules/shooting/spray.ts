import { requireNumber } from "../arguments.ts";
import type { Attack } from "../attack/attack-context.ts";
import { isOnTarget, type Strike } from "../attack/strike.ts";
import { rollDefence, type DefenceRule } from "../attack/defence.ts";
import { stop } from "../attack/landing.ts";
import type { Landing } from "../attack/landing-context.ts";
import { hasTag } from "../attack/tags.ts";
import { dodgeOffer } from "../close-combat/defences.ts";
import { toggleOption } from "../engine/options.ts";
import { withDie } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import type { Target, Point } from "../engine/world.ts";
import { RuleError } from "../errors.ts";
import { phrase, term, total, who } from "../message.ts";
import { column } from "../numbers.ts";
import { MOST_ROUNDS } from "./bursts.ts";

export const spraying = toggleOption({ id: "spraying", group: "shooting" });

const SPRAY_PENALTY = -6;
/** The width that a lone target, or each end of a line of them, takes up. */
const BODY_WIDTH = 5;

/** Hits on each target, by fire intensity and the d20 total from 1 to 20. */
// prettier-ignore
const ROWS = [
  { intensity: 2,  hits: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2] },
  { intensity: 3,  hits: [1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3] },
  { intensity: 4,  hits: [1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 4, 4] },
  { intensity: 5,  hits: [1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 4, 4, 5] },
  { intensity: 10, hits: [2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 4, 4, 4, 4, 5, 5, 5, 6, 6, 7] },
  { intensity: 20, hits: [4, 4, 4, 4, 4, 5, 5, 5, 5, 5, 6, 6, 6, 6, 8, 8, 8, 10, 10, 12] },
];

/** Hits on one target at an intensity of 2 or more. Between the printed rows it interpolates; past them it scales. */
export function sprayHits(intensity: number, total: number): number {
  requireNumber("intensity", intensity);
  requireNumber("total", total);
  if (intensity <= 1 || intensity > MOST_ROUNDS) throw new RuleError("Refusal.NoSprayRow", { most: MOST_ROUNDS });
  const row = Math.max(2, Math.round(intensity));
  const below = ROWS.findLast((each) => each.intensity <= row) ?? { intensity: row, hits: [] };
  const above = ROWS.find((each) => each.intensity > row);
  const from = column(below.hits, total);
  if (!above) return Math.floor((from * row) / below.intensity);
  const rise = column(above.hits, total) - from;
  return Math.round(from + (rise * (row - below.intensity)) / (above.intensity - below.intensity));
}

/** How wide the targets stand, across the line of fire. */
export function widthOf(origin: Point | undefined, targets: readonly Target[]): number {
  const positions = targets.flatMap(({ at }) => at ?? []);
  if (!origin || !positions.length) return BODY_WIDTH * Math.max(1, targets.length);
  const toward = (axis: "x" | "y") => positions.reduce((sum, position) => sum + position[axis] - origin[axis], 0);
  const angle = Math.atan2(toward("y"), toward("x"));
  const offsets = positions.map(({ x, y }) => y * Math.cos(angle) - x * Math.sin(angle));
  return Math.round(Math.max(...offsets) - Math.min(...offsets)) + BODY_WIDTH;
}

function chooseSpray(attack: Attack): void {
  const { play, command, aims, blow, shot } = attack;
  if (shot?.mode.kind !== "burst" || attack.counter || attack.area) return;
  if (!play.form.toggle("spray", aims.length > 1, aims.length > 1 ? {} : { fold: "more" })) return;
  blow.notes.width = play.form.number("width", widthOf(command.origin, aims), { min: 1 });
  attack.area = true;
  blow.tags.push("area", "spray");
  blow.terms.push(term("Term.Spray", SPRAY_PENALTY));
  blow.burstTerms = [...blow.burstTerms, term("Term.Spray", SPRAY_PENALTY)];
  play.report.title = phrase("Title.With", { name: blow.name, mode: phrase("Mode.spray") });
}

function hitsOn({ play, attacker }: Attack, blow: Strike, intensity: number): number {
  const target = blow.target ? who({ id: blow.target }) : phrase("Line.EachTarget");
  if (intensity === 1) return 1;
  if (intensity < 1) {
    const [percent, roll] = [Math.floor(intensity * 100), play.die("strayRound", attacker, 100)];
    play.say(roll <= percent ? "Line.StrayHits" : "Line.StrayMisses", { target, percent, roll });
    return Number(roll <= percent);
  }
  const terms = withDie(play.die("hits", attacker, 20), blow.burstTerms);
  const count = sprayHits(intensity, total(terms));
  play.show({ key: "Line.SprayHits", data: { target, total: total(terms), count }, terms });
  return count;
}

/** Rounds are finite, so the nearest targets take theirs first. */
function shareRounds(attack: Attack): void {
  const { play, blow: pattern, blows } = attack;
  if (!hasTag(pattern, "spray")) return;
  const width = pattern.notes.width ?? 0;
  const intensity = pattern.rounds / width;
  play.say("Line.Intensity", { rounds: pattern.rounds, width, intensity: Math.round(intensity * 100) / 100 });
  let left = pattern.rounds;
  for (const blow of blows.toSorted((a, b) => a.feet - b.feet)) {
    blow.hits = isOnTarget(blow) && left > 0 ? Math.min(left, hitsOn(attack, blow, intensity)) : 0;
    left -= blow.hits;
    if (intensity < 1) blow.tags.push("thinSpray");
  }
}

function missIfNoRounds(landing: Landing): void {
  if (hasTag(landing.blow, "spray") && landing.hits === 0) stop(landing, phrase("Outcome.Miss"));
}

/** A dodge avoids one round for each point by which it beats the strike. In a thin spray, any success is enough. */
const dodgeSpray: DefenceRule = {
  id: "dodgeSpray",
  evasive: true,
  offers: (landing, defender) =>
    hasTag(landing.blow, "spray") ? [{ ...dodgeOffer(landing, defender), worth: 0.8 }] : [],
  run(landing, defender, defence) {
    if (!rollDefence(landing, defender, "dodge", defence.terms)) return;
    const avoided = hasTag(landing.blow, "thinSpray") ? landing.hits : Math.min(landing.hits, landing.defendedBy ?? 0);
    landing.hits -= avoided;
    if (landing.hits === 0) stop(landing, phrase("Outcome.Dodged"));
    else landing.play.say("Line.SprayDodged", { count: avoided });
  },
};

export const sprayRules: RuleSet = {
  id: "spray",
  when: spraying.of,
  options: [spraying],
  attack: [
    { id: "spray", stage: "means", run: chooseSpray },
    { id: "sprayHits", stage: "area", run: shareRounds },
  ],
  landing: [{ id: "sprayMiss", stage: "hit", run: missIfNoRounds }],
  defences: [dodgeSpray],
};
