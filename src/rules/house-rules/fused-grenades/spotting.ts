import { helplessCondition } from "../../character/conditions.ts";
import type { Play } from "../../engine/play.ts";
import { phrase, term, who } from "../../message.ts";
import { type Fighter } from "../../fighter.ts";
import { isMachine } from "../../machines/crew.ts";
import { hullAround } from "../../machines/sealed.ts";
import { whyCannotAct } from "../../machines/stats.ts";
import { PERCENT_A_POINT } from "../../numbers.ts";
import { detectTerms } from "../../situation/detect.ts";
import { rollUnder } from "../../skills/skill-roll.ts";
import { alertness } from "../shared-options.ts";
import { groundZero, forgetGrenade, type LiveGrenade } from "./fuse.ts";
import { grenadeSpotting, spotDistance, spotNumber } from "./options.ts";
import { termsToSave } from "../../saves/saves.ts";

const CLOSE_BONUS = 5;
/** A grenade this near is in one's own square. Its place is stored in whole feet, so the figure is not 0. */
const UNDERFOOT = 1;
/** In a crowd, only this many of the nearest actors roll to spot a grenade. */
const MOST_WATCHERS = 20;

function notices(play: Play, watcher: Fighter, bonus: number): boolean {
  const { options } = play.book;
  const method = grenadeSpotting.of(options);
  if (method === "perception" || (method === "usual" && alertness.of(options))) {
    const [terms, targetNumber] = [
      [...termsToSave(play, watcher, { save: "perception" }), term("Term.CloseToIt", bonus)],
      spotNumber.of(options),
    ];
    return play.check("spot", watcher, terms, { needs: targetNumber }).total >= targetNumber;
  }
  const terms = [...detectTerms(play, watcher), term("Term.CloseToIt", bonus * PERCENT_A_POINT)];
  return rollUnder(play, "spot", watcher, phrase("Grenade.Spotting"), terms).passed;
}

/** A closed machine rolls once, through its pilot, for all who are in it. In an open one, each rider rolls instead. */
function keepsWatch(play: Play, watcher: Fighter): boolean {
  if (helplessCondition(play.book, watcher)) return false;
  if (!isMachine(watcher)) return !hullAround(play, watcher.id);
  return !whyCannotAct(play.book, watcher) && (watcher.system.enclosed || !watcher.derived.operator);
}

/** Everyone in range rolls to spot where the grenade came to rest, even those who had seen it before it moved. */
export function rollToSpot(play: Play, live: LiveGrenade, sender: Fighter): void {
  const { owner, grenade } = live;
  const at = groundZero(play.world, grenade);
  const near = (at && play.world.within?.(at, spotDistance.of(play.book.options))) ?? [];
  const onTop = [grenade.follows, ...near.flatMap(({ id, feet = 0 }) => (feet <= UNDERFOOT ? id : []))];
  const ids = new Set([sender.id, ...grenade.near, ...near.slice(0, MOST_WATCHERS).map(({ id }) => id)]);
  forgetGrenade(play, live);
  grenade.seenBy = [];
  for (const watcher of [...ids].flatMap((id) => play.find(id) ?? [])) {
    if (!keepsWatch(play, watcher)) continue;
    if (!notices(play, watcher, watcher.id === sender.id || onTop.includes(watcher.id) ? CLOSE_BONUS : 0)) continue;
    grenade.seenBy.push(watcher.id);
    watcher.system.grenadesSeen.push({ owner: owner.id, id: grenade.id });
    if (watcher.id !== sender.id) play.conclude("Outcome.SpotsGrenade", { who: who(watcher) });
  }
}
