import type { Attack } from "../../attack/attack-context.ts";
import { blankStrike, type Strike } from "../../attack/strike.ts";
import { addRider } from "../../effects/riders.ts";
import { makeCommand } from "../../engine/command.ts";
import { runSteps } from "../../engine/pipeline.ts";
import type { Play } from "../../engine/play.ts";
import { itemById } from "../../fighter.ts";
import { term } from "../../message.ts";
import { setBlastCentre } from "../../shooting/explosives.ts";
import type { Grenade } from "./fields.ts";
import { discard, groundZero, forgetGrenade, syncGrenadeCondition, type LiveGrenade } from "./fuse.ts";
import { countsInRound } from "./options.ts";

const SPOTTED_BONUS = 2;
const LATE_BY = "2D10";

/** An explosion has no strike roll, so the grenade's save number stands in as the total that a dive must reach. */
function explosionStrike(attacker: string, grenade: Grenade): Strike {
  const { name, dice, scale, warhead, blast, follows, save, kinds } = grenade;
  return {
    ...blankStrike(attacker),
    ...{ name, dice, scale, warhead, target: follows, ranged: true, mode: "lob" },
    tags: [...grenade.tags, "certain"],
    notes: { blast, ...(kinds && { kinds }) },
    terms: [term("Term.GrenadeSave", save)],
  };
}

/** Explodes a grenade where it lies, using the same steps that find the targets of any other blast. */
export function explode(play: Play, live: LiveGrenade): Strike[] {
  const { owner, grenade } = live;
  const at = groundZero(play.world, grenade);
  const blow = explosionStrike(owner.id, grenade);
  if (at) setBlastCentre(blow, at);
  if (!play.find(blow.target)) blow.target = "";
  const inReach = !at && Math.hypot(grenade.x, grenade.y) <= grenade.blast;
  const targets = inReach ? grenade.near.flatMap((id) => (play.find(id) ? [{ id }] : [])) : [];
  const attack: Attack = {
    ...{ play, attacker: owner, item: undefined, aims: [], limits: [], situation: [] },
    ...{ actions: 0, area: true, counter: false, claimed: true, blow, blows: [blow] },
    command: makeCommand({ kind: "attack", actor: owner.id, targets }),
  };
  runSteps(
    play.book.attack.filter(({ stage, id }) => stage === "area" || id === "shelter"),
    attack,
  );
  const item = itemById(owner, grenade.item);
  if (item) addRider(attack, item, [...attack.blows]);
  const caught = attack.blows.filter(({ target }) => target);
  for (const each of caught) {
    if (grenade.seenBy.includes(each.target)) each.dodgeTerms.push(term("Term.SawTheGrenade", SPOTTED_BONUS));
  }
  discard(play, live);
  play.conclude("Outcome.GrenadeExplodes", { name: grenade.name });
  return caught.length ? caught : attack.blows;
}

/** The delay is rolled at the throw, so that the card posted when the fuse is due looks the same as a dud's. */
export function rollLateFuse(play: Play, { owner, grenade }: LiveGrenade): void {
  grenade.fate = "late";
  grenade.delay = play.roll("lateFuse", owner, LATE_BY).value;
}

/** Resolves a grenade whose fuse is due: it explodes, proves to be a dud, or starts its late delay. */
export function resolveFuse(play: Play, live: LiveGrenade): Strike[] {
  const { grenade } = live;
  const { fate, armed } = grenade;
  if (fate !== "dud" && (fate !== "late" || !armed.melee)) return explode(play, live);
  play.conclude("Outcome.NothingHappens", { name: grenade.name });
  if (fate === "dud") discard(play, live);
  else applyLateDelay(play, live);
  return [];
}

/** Moves a late grenade's due count back by its delay. A delay that runs past count 0 carries into the next pass. */
function applyLateDelay(play: Play, live: LiveGrenade): void {
  const { owner, grenade } = live;
  const { due } = grenade;
  const round = countsInRound.of(play.book.options);
  const passes = Math.max(0, Math.ceil((grenade.delay - Math.max(0, due.count)) / round));
  grenade.due = { passes: due.passes + passes, count: due.count - grenade.delay + passes * round };
  grenade.fate = "silent";
  forgetGrenade(play, live);
  syncGrenadeCondition(play, owner);
}
