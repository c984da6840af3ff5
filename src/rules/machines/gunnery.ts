import { attackCount } from "../attack/attack.ts";
import type { Attack } from "../attack/attack-context.ts";
import type { Landing } from "../attack/landing-context.ts";
import { hasTag } from "../attack/tags.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { RuleError } from "../errors.ts";
import { term } from "../message.ts";
import { isItem } from "../fighter.ts";
import { points } from "../protection/damage.ts";
import { isMachine, operatorOf, type Machine } from "./crew.ts";
import { atTheGun, recallGunner } from "./gunner.ts";
import { requireLimbs } from "./limbs.ts";
import { hasComputer, isExplosive, mountClass, whyCannotFire, type Gun } from "./mounts.ts";
import { ammoExplosions, launcherLimit } from "./options.ts";
import { refuseIfIdle } from "./stats.ts";
import { whyEliteUnused } from "./training.ts";

const SHORT_RANGE = { feet: 500, bonus: 1 };
const VOLLEYS_A_MELEE = 2;
const DUD_CHANCE = 20;
/** In a longer burst, a fifth of the rounds are duds without a roll. */
const MOST_DUD_ROLLS = 20;

export function missilesLeftThisMelee({ system }: Gun): number {
  return Math.max(0, VOLLEYS_A_MELEE * system.volley - system.mount.fired);
}

function chooseGunnerAndCheckMachine(attack: Attack): void {
  const { play, attacker: machine, item } = attack;
  if (!isMachine(machine)) return;
  if (isItem(item, "gun")) attack.attacker = atTheGun(play, machine);
  if (attack.attacker !== machine) attack.blow.notes.gunner = operatorOf(play, attack.attacker).id;
  if (isMachine(attack.attacker)) refuseIfIdle(play, attack.attacker);
  const cause = isItem(item, "gun") ? whyCannotFire(machine, item) : undefined;
  if (cause) throw new RuleError(cause.key, cause.data);
  const unused = whyEliteUnused(machine, attack.attacker.derived.operator);
  if (unused) play.show({ ...unused, privateTo: machine.id });
}

function setShortRange({ attacker, shot, blow }: Attack): void {
  if (shot && isMachine(attacker) && hasComputer(attacker, shot.gun)) blow.notes.near = SHORT_RANGE.feet;
}

function addComputerBonus({ attacker, shot, blows }: Attack): void {
  if (!shot || !isMachine(attacker) || !hasComputer(attacker, shot.gun)) return;
  for (const blow of blows) {
    if (blow.feet <= SHORT_RANGE.feet) blow.terms.push(term("Term.TargetingComputer", SHORT_RANGE.bonus));
  }
}

/** The machine, gun and rounds of a machine's shot. Undefined outside a tracked fight, where shots are not counted. */
export function countedShot(attack: Attack): { machine: Machine; gun: Gun; rounds: number } | undefined {
  const { play, attacker, shot, blow } = attack;
  const machine = shot && isMachine(attacker) ? play.fighter(attacker.id) : undefined;
  if (!shot || !isMachine(machine) || !machine.melee) return undefined;
  return { machine, gun: shot.gun, rounds: blow.rounds * attackCount(attack) };
}

function countFire(attack: Attack): void {
  const counted = countedShot(attack);
  if (!counted) return;
  const { gun, rounds } = counted;
  const left = missilesLeftThisMelee(gun);
  if (mountClass(gun) === "launcher" && rounds > left && launcherLimit.of(attack.play.book.options)) {
    throw new RuleError("Refusal.LauncherLimit", { name: gun.name, most: VOLLEYS_A_MELEE * gun.system.volley, left });
  }
  // An energy weapon with a fixed burst is a pulse weapon, which is built for it.
  const pulse = mountClass(gun) === "energy" && (attack.shot?.profile.rounds ?? 1) > 1;
  gun.system.mount.fired += rounds;
  gun.system.mount.bursting ||= hasTag(attack.blow, "burst") && !pulse;
}

/** With hotloading off, each warhead may fail to arm. The count of duds is the same for everyone in the blast. */
function countDuds({ play, attacker, shot, blow, blows }: Attack): void {
  if (!shot || !isMachine(attacker) || attacker.system.safety.hotload || !isExplosive(shot.gun, shot.profile)) return;
  const duds =
    blow.rounds > MOST_DUD_ROLLS
      ? Math.floor((blow.rounds * DUD_CHANCE) / 100)
      : Array.from({ length: blow.rounds }).filter(() => play.chance("dud", attacker, DUD_CHANCE)).length;
  if (!duds) return;
  for (const each of blows) each.notes.duds = duds;
  play.conclude("Outcome.Duds", { count: duds });
}

function reduceDamageForDuds(landing: Landing): void {
  const { play, blow } = landing;
  const duds = blow.notes.duds ?? 0;
  if (!duds) return;
  landing.amount = Math.floor((landing.amount * (10 * blow.rounds - 9 * duds)) / (10 * blow.rounds));
  play.say("Line.Duds", { count: duds, points: points(landing.amount, blow.scale) });
}

export const gunneryRules: RuleSet = {
  id: "gunnery",
  attack: [
    { id: "machineReady", stage: "limits", before: "proficiency", run: chooseGunnerAndCheckMachine },
    { id: "lf-limbs", stage: "aim", run: requireLimbs },
    { id: "shortRange", stage: "aim", run: setShortRange },
    { id: "mountedFire", stage: "cost", run: countFire },
    { id: "targetingComputer", stage: "modifiers", run: addComputerBonus },
    { id: "duds", stage: "heat", when: ammoExplosions.of, run: countDuds },
  ],
  landing: [
    { id: "lf-gunner", stage: "hit", before: "hitTest", run: recallGunner },
    { id: "duds", stage: "damage", when: ammoExplosions.of, run: reduceDamageForDuds },
  ],
};
