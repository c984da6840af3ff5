/** A stretch of time outside the tracker, which comes to what as many single melees would. */
import type { Rows } from "../effects/fields.ts";
import type { Play } from "../engine/play.ts";
import type { Fighter } from "../fighter.ts";
import { elapse } from "../round/round.ts";
import { regenerate, type Gains } from "./healing.ts";

/** Whether it regenerates only in some form or condition, which may end on the way. */
function regeneratesSometimes({ items, system }: Fighter): boolean {
  const has = (effects: Rows, inOneForm = false) =>
    Object.values(effects).some(({ kind, only }) => kind === "regenerate" && (inOneForm || only !== "none"));
  return (
    items.some(({ system }) => has(system.effects, "form" in system && system.form !== "any")) ||
    system.running.some(({ effects }) => has(effects))
  );
}

/** The melees that can pass at once: those before the next effect's or condition's last, which passes by itself. */
function steadyFor(fighter: Fighter): number {
  if (!regeneratesSometimes(fighter)) return Infinity;
  const { running, timers } = fighter.system;
  return Math.max(1, Math.min(...[...running, ...timers].map(({ melees }) => melees || Infinity)) - 1);
}

/** Runs timers down and regenerates, from melee `since` of the day. */
export function passMelees(play: Play, fighter: Fighter, melees: number, gains: Gains, since: number): void {
  for (let passed = 0; passed < melees;) {
    const step = Math.min(melees - passed, steadyFor(fighter));
    elapse(play, fighter, step, since + passed);
    regenerate(play, fighter, step, gains, since + passed);
    passed += step;
  }
}
