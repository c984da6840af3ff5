import type { Attack } from "../attack/attack-context.ts";
import { damageScale, printDice } from "../dice/parse.ts";
import type { Choice } from "../engine/answers.ts";
import { RuleError } from "../errors.ts";
import { phrase, type Message } from "../message.ts";
import { statOf, type ItemData } from "../fighter.ts";
import { actionsLeft } from "../round/actions.ts";
import type { FireLimit } from "../situation/modifier.ts";
import { firingTime, roundsIn } from "./bursts.ts";
import type { Profile } from "./fields.ts";
import type { FireMode } from "./fire-modes.ts";
import { loadedIn, roundsPerMinute } from "./guns.ts";

type Gun = ItemData<"gun">;

interface FiringCost {
  rounds: number;
  actions: number;
}

/** What a mode fires and costs. Automatic fire stops when the clip or the melee runs out. */
export function costOfFiring(attack: Attack, { system }: Gun, profile: Profile, mode: FireMode): FiringCost {
  const { attacker: shooter, mostRounds = Infinity } = attack;
  const rounds = Math.max(1, Math.min(mode.rounds(system, profile), loadedIn(system), mostRounds));
  if (mode.actions !== undefined) return { rounds, actions: mode.actions };
  const [attacks, rate] = [statOf(shooter, "actions"), roundsPerMinute(system, profile)];
  const fired = Math.max(1, Math.min(rounds, roundsIn(actionsLeft(shooter) || 1, attacks, rate)));
  return { rounds: fired, actions: Math.min(firingTime(fired, attacks, rate), Math.max(1, actionsLeft(shooter))) };
}

function forbids({ only }: FireLimit, { kind, tags = [] }: FireMode): boolean {
  if (kind === "wild") return false;
  if (only === "unaimed") return tags.includes("aimed");
  return only === "wild" || (kind !== "burst" && !tags.includes("hurried"));
}

function whyBlocked(mode: FireMode, limits: FireLimit[]): Message | undefined {
  const limit = limits.find((each) => forbids(each, mode));
  return limit && phrase(`Refusal.Limit.${limit.only}`, { cause: limit.cause });
}

export function pickProfile({ play }: Attack, gun: Gun): Profile {
  const [only, another] = Object.values(gun.system.profiles);
  if (!only) throw new RuleError("Refusal.NoProfile", { name: gun.name });
  if (!another) return only;
  const choices = Object.entries(gun.system.profiles).map(([id, profile]) => {
    const damage = phrase(`Points.${damageScale(profile)}`, {
      amount: printDice(profile.damage),
    });
    return { id, profile, label: profile.name ? phrase("Field.Profile", { name: profile.name, damage }) : damage };
  });
  return play.form.select("profile", choices, { remember: true }).profile;
}

function costHint({ rounds, actions }: FiringCost): Message {
  return phrase("Mode.Hint", {
    rounds: phrase("Count.Rounds", { count: rounds }),
    actions: phrase("Count.Actions", { count: actions }),
  });
}

function roundsInAnAction({ attacker }: Attack, { system }: Gun, profile: Profile): number {
  return roundsIn(1, statOf(attacker, "actions"), roundsPerMinute(system, profile));
}

/** A gun is taken to be built for three-round bursts only where its rate fires them in an action. */
function isTooSlow(attack: Attack, gun: Gun, profile: Profile, mode: FireMode): boolean {
  return mode.id === "three" && roundsInAnAction(attack, gun, profile) < mode.rounds(gun.system, profile);
}

/** A gun with no single shot fires its smallest burst when fired wild, or as much of it as one action allows. */
function asFired(attack: Attack, gun: Gun, profile: Profile, mode: FireMode): FireMode {
  const { system } = gun;
  if (mode.kind !== "wild" || system.rateOfFire !== "burstOnly" || profile.rounds > 1) return mode;
  const bursts = attack.play.book.fireModes
    .filter((each) => each.kind === "burst" && each.fits(system, profile) && !isTooSlow(attack, gun, profile, each))
    .map((each) => each.rounds(system, profile));
  if (!bursts.length) return mode;
  const rounds = Math.max(2, Math.min(...bursts, roundsInAnAction(attack, gun, profile)));
  return { ...mode, rounds: () => rounds };
}

export function pickMode(attack: Attack, gun: Gun, profile: Profile): FireMode {
  const { play, limits, stuckOn } = attack;
  const stuck = stuckOn && play.book.fireModes.find(({ id }) => id === stuckOn);
  // The gun fires its burst whatever the shooter can manage, but wildly if that is all that they can.
  if (stuck) return whyBlocked(stuck, limits) ? { ...stuck, kind: "wild", ladder: undefined } : stuck;
  const hurried = attack.counter || limits.some(({ only }) => only === "burstOrCalled");
  const settled = play.form.settled("mode");
  const fitting = play.book.fireModes
    .filter(({ id }) => id === (settled ?? id))
    .filter((mode) => mode.fits(gun.system, profile) && (hurried || !mode.tags?.includes("hurried")));
  const modes = fitting.filter((mode) => !isTooSlow(attack, gun, profile, mode));
  if (fitting.length && !modes.length) throw new RuleError("Refusal.TooSlowForThree", { name: gun.name });
  const choices = modes.map((each) => {
    const mode = asFired(attack, gun, profile, each);
    const choice: Choice & { mode: FireMode } = { id: mode.id, label: phrase(`Mode.${mode.id}`), mode };
    const blocked = whyBlocked(mode, limits);
    if (blocked) choice.blocked = blocked;
    // Only the dialog shows what the other modes would cost.
    if (play.form.lenient) choice.hint = costHint(costOfFiring(attack, gun, profile, mode));
    return choice;
  });
  const initial = choices.find(({ mode }) => mode.usual)?.id;
  return play.form.select("mode", choices, { buttons: true, remember: true, initial }).mode;
}
