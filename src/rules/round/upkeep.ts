import type { Play } from "../engine/play.ts";
import type { Fighter } from "../fighter.ts";

/** The stages `timers` to `recovery` close the previous melee, so the first skips them. `start` opens each melee. */
export const UPKEEP_STAGES = ["timers", "wounds", "equipment", "recovery", "start"] as const;

export type UpkeepStage = (typeof UPKEEP_STAGES)[number];

/** During upkeep, `melee.now` is the melee that is beginning and `melee.last` the one that has ended. */
export interface Upkeep {
  play: Play;
  fighter: Fighter;
  /** The time that has passed: 1 on the tracker, and more when a fight ends or the fighter rests. */
  melees: number;
  /** @internal The melee of the day at which that time began, when the clock keeps it. */
  since?: number;
}
