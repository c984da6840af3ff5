import { makeAttack, targetedHitsOf } from "../../attack/attack.ts";
import { claim } from "../../attack/attack-context.ts";
import { readSpot } from "../../attack/spot.ts";
import type { Strike } from "../../attack/strike.ts";
import { landTargetedStrike } from "../../attack/landing.ts";
import { isBeyondReach } from "../../close-combat/reach.ts";
import type { Command, TargetedHit } from "../../engine/command.ts";
import type { CommandRule } from "../../engine/command-rule.ts";
import type { Choice } from "../../engine/answers.ts";
import type { Play } from "../../engine/play.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { RuleError } from "../../errors.ts";
import { phrase, who, type Message } from "../../message.ts";
import { termsOf, type Fighter } from "../../fighter.ts";
import { spendActions } from "../../round/actions.ts";
import type { Upkeep } from "../../round/upkeep.ts";
import { wastesAction } from "../../machines/control.ts";
import { refuseIfShutIn } from "../../machines/sealed.ts";
import { resolveFuse } from "./explosion.ts";
import {
  countsSince,
  describeFuse,
  discard,
  groundZero,
  isDue,
  momentOf,
  soonestFirst,
  spottedBy,
  tickingGrenades,
  type LiveGrenade,
} from "./fuse.ts";
import { countsInRound, grenadeFuses } from "./options.ts";
import { isAdjacent, moveTo, scatter } from "./scatter.ts";
import { rollToSpot } from "./spotting.ts";
import { grenadeInHand } from "./throwing.ts";

const KICK = "2D4";
/** One action to pick the grenade up and one to throw it. */
const THROW_BACK_ACTIONS = 2;

/** The initiative counts since the grenade was armed. None pass outside the fight that it was armed in. */
function countsElapsed(play: Play, { melee }: Fighter, { grenade }: LiveGrenade): number {
  const round = countsInRound.of(play.book.options);
  return melee && grenade.armed.melee
    ? Math.min(2 * round, countsSince(grenade, momentOf(melee), round))
    : grenade.held;
}

function whyOutOfReach(play: Play, fighter: Fighter, { origin }: Command, live: LiveGrenade): Message | undefined {
  const data = { who: who(fighter), name: live.grenade.name };
  if (countsElapsed(play, fighter, live) < live.grenade.held) return phrase("Refusal.StillHeld", data);
  const at = groundZero(play.world, live.grenade);
  if (!at || !origin || isAdjacent(at, origin)) return undefined;
  // A large token's centre is far from a grenade that lies at its edge.
  const feet = play.world.distance?.(fighter.id, at) ?? Infinity;
  return isBeyondReach({ feet }) ? phrase("Refusal.GrenadeTooFar", data) : undefined;
}

function pickSpottedGrenade(play: Play, command: Command): LiveGrenade {
  const fighter = play.fighter(command.actor);
  refuseIfShutIn(play, fighter.id, []);
  const choices = spottedBy(play, fighter).map((live): Choice & { live: LiveGrenade } => {
    const blocked = whyOutOfReach(play, fighter, command, live);
    const id = `${live.owner.id}:${live.grenade.id}`;
    return { id, label: describeFuse(live.grenade), live, ...(blocked && { blocked }) };
  });
  if (!choices.length) throw new RuleError("Refusal.NoGrenadeSeen", { who: who(fighter) });
  return play.form.select("grenade", choices).live;
}

function kick(play: Play, command: Command): undefined {
  const fighter = play.fighter(command.actor);
  const live = pickSpottedGrenade(play, command);
  const { grenade } = live;
  spendActions(play, fighter, 1);
  if (wastesAction(play, fighter)) return undefined;
  const at = groundZero(play.world, grenade);
  if (at) moveTo(grenade, at);
  const squares = play.roll("kick", fighter, KICK).value;
  scatter(play, fighter, grenade, squares, command.origin);
  play.conclude("Outcome.KicksGrenade", { name: grenade.name, count: squares });
}

/** Another attack with the same grenade, whose fuse has been burning since it was armed. */
function throwBack(play: Play, command: Command): TargetedHit<Strike>[] {
  const live = pickSpottedGrenade(play, command);
  const { grenade } = live;
  const attack = makeAttack(play, { ...command, item: "" }, (attack) => {
    const { attacker, blow } = attack;
    grenade.held = countsElapsed(play, attacker, live);
    attack.actions = THROW_BACK_ACTIONS;
    claim(attack, "lob");
    Object.assign(blow, { name: grenade.name, ranged: true, dice: grenade.dice, scale: grenade.scale });
    blow.notes.blast = grenade.blast;
    blow.notes.range = grenade.range;
    blow.terms.push(...termsOf(attacker, "strike"));
    play.report.title = phrase("Title.With", { name: grenade.name, mode: phrase("Command.throwBack") });
    grenadeInHand.set(attack, live);
  });
  return targetedHitsOf(attack);
}

/** One of the grenades that a fighter armed; the first to go off, unless the dialog picks another. */
function pickOwnGrenade(play: Play, command: Command): LiveGrenade {
  const owner = play.fighter(command.actor);
  const grenades = soonestFirst(owner.system.grenades);
  if (!grenades.length) throw new RuleError("Refusal.NoLiveGrenade", { who: who(owner) });
  const choices = grenades.map((grenade) => ({ id: String(grenade.id), label: describeFuse(grenade), grenade }));
  const { grenade } = play.form.select("grenade", choices);
  play.report.title = grenade.name;
  return { owner, grenade };
}

/** Lets the GM move a grenade, for example to stop it at a wall, which the rules cannot see. */
function placeManually(play: Play, command: Command): undefined {
  const live = pickOwnGrenade(play, command);
  const at = readSpot(play);
  if (!at) throw new RuleError("Refusal.NoSpot");
  moveTo(live.grenade, at);
  Object.assign(live.grenade, { follows: "", near: [] });
  if (play.form.toggle("spotAgain")) rollToSpot(play, live, live.owner);
  play.conclude("Outcome.GrenadeMoved");
}

/** A fuse that outlasts the fight has no count left to go off on, so it waits for the GM. */
function updateGrenadesAtUpkeep({ play, fighter }: Upkeep): void {
  const { system } = fighter;
  const seen = spottedBy(play, fighter).map(({ owner, grenade }) => ({ owner: owner.id, id: grenade.id }));
  if (seen.length < system.grenadesSeen.length) system.grenadesSeen = seen;
  for (const grenade of fighter.melee ? [] : system.grenades) {
    grenade.armed.melee = 0;
    play.conclude("Outcome.StillLive", { who: who(fighter), name: grenade.name });
  }
}

const hasSeen: CommandRule["offered"] = ({ system }, item) => !item && system.grenadesSeen.length > 0;

export const handlingRules: RuleSet = {
  id: "liveGrenades",
  when: grenadeFuses.of,
  conditions: [
    {
      id: "liveGrenade",
      icon: "unlit-bomb",
      detail(fighter) {
        const [next] = soonestFirst(tickingGrenades(fighter));
        return next && describeFuse(next);
      },
    },
  ],
  upkeep: [{ id: "grenades", stage: "equipment", run: updateGrenadesAtUpkeep }],
  commands: [
    { id: "kickGrenade", icon: "fa-solid fa-shoe-prints", quick: true, offered: hasSeen, open: kick },
    {
      id: "throwBack",
      icon: "fa-solid fa-hand-holding",
      targeted: true,
      offered: hasSeen,
      open: throwBack,
      land: landTargetedStrike,
    },
    {
      id: "detonate",
      icon: "fa-solid fa-bomb",
      gmOnly: true,
      quick: true,
      dueAt: ({ system }, turn) => system.grenades.some((grenade) => isDue(grenade, turn)),
      open: (play, command) =>
        resolveFuse(play, pickOwnGrenade(play, command)).map((data) => ({ target: data.target, data })),
      land: landTargetedStrike,
    },
    { id: "placeGrenade", icon: "fa-solid fa-location-dot", gmOnly: true, open: placeManually },
    {
      id: "removeGrenade",
      icon: "fa-solid fa-xmark",
      gmOnly: true,
      quick: true,
      open(play, command) {
        discard(play, pickOwnGrenade(play, command));
        play.conclude("Outcome.GrenadeRemoved");
        return undefined;
      },
    },
  ],
};
