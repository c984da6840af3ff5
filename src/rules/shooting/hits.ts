import { isFar, isOneBurst } from "../attack/strike.ts";
import type { Landing } from "../attack/landing-context.ts";
import { hasTag } from "../attack/tags.ts";
import { withDie } from "../engine/play.ts";
import { phrase, total } from "../message.ts";
import { burstHits, splitBurst } from "./bursts.ts";

/** Past this many groups, the working lists their rolls on one line. */
const GROUPS_SHOWN = 6;
/** No more groups than this are rolled for. The rest of the burst hits in the same proportion. */
const MOST_GROUPS = 100;

/** Rolls on the hit table for each group of a burst's rounds. */
export function countHits(landing: Landing): void {
  const { play, blow } = landing;
  if (!hasTag(blow, "burst") || blow.hits !== undefined) return;
  if (isOneBurst(blow)) return play.say("Line.WholeBurst", { rounds: blow.diceRounds });
  const range = isFar(blow) ? "far" : "near";
  const bonus = total(blow.burstTerms);
  const rolledFor = splitBurst(blow.rounds).slice(0, MOST_GROUPS);
  const groups = rolledFor.map((group) => {
    const hitsOn = (face: number) => burstHits(group, face + bonus, range);
    const natural = play.die("hits", { id: blow.attacker }, 20, hitsOn);
    return { group, natural, hits: hitsOn(natural) };
  });
  const counted = groups.reduce((sum, { hits }) => sum + hits, 0);
  landing.hits = Math.floor((counted * blow.rounds) / rolledFor.reduce((sum, group) => sum + group, 0));
  const table = phrase(`Range.${range}`);
  if (groups.length > GROUPS_SHOWN) {
    const rolls = groups.map(({ natural }) => natural + bonus).join(", ");
    return play.say("Line.ManyGroups", { groups: groups.length, table, rolls, hits: landing.hits });
  }
  for (const { group, natural, hits } of groups) {
    const data = { group, table, total: natural + bonus, count: hits };
    play.show({ key: "Line.GroupHits", data, terms: withDie(natural, blow.burstTerms) });
  }
}
