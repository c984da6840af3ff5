import type { Play } from "../engine/play.ts";
import type { Fighter } from "../fighter.ts";

/** `timers` to `recovery` close the last melee, so the first has none; `start` opens each new one. */
export const UPKEEP_STAGES = ["timers", "wounds", "equipment", "recovery", "start"] as const;

export type UpkeepStage = (typeof UPKEEP_STAGES)[number];

/** During upkeep, `melee.now` is the melee that is beginning and `melee.last` the one that has ended. */
export interface Upkeep {
  play: Play;
  fighter: Fighter;
  /** The time that has passed: 1 on the tracker, and more when a fight ends or the fighter rests. */
  melees: number;
}
