import type { Attack } from "../../attack/attack-context.ts";
import { isOnTarget, strikeLine, type Strike } from "../../attack/strike.ts";
import { hasTag, type Tag } from "../../attack/tags.ts";
import { helplessCondition } from "../../character/conditions.ts";
import { choicesOf } from "../../engine/form.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { phrase, total, who } from "../../message.ts";
import { statOf } from "../../fighter.ts";
import { blastCentre } from "../../shooting/explosives.ts";
import { shootsByPercent } from "../shared-options.ts";
import { buyFuseError } from "./action-dice.ts";
import { resolveFuse, explode, rollLateFuse } from "./explosion.ts";
import type { Grenade } from "./fields.ts";
import { momentOf, syncGrenadeCondition, type LiveGrenade } from "./fuse.ts";
import { actionDice, countsInRound, FUSE_OPTIONS, fuseErrors, grenadeFuses } from "./options.ts";
import { fallShort, moveTo, scatter, scatterSquares } from "./scatter.ts";
import { rollToSpot } from "./spotting.ts";
import { facing } from "../../attack/situational.ts";

const DEFENSE = 10;
const COUNTS_PER_ERROR_POINT = 2;
const ERRORS = ["dud", "dud", "dud", "dud", "early", "late"] as const;
/** Tags that apply only to the throw, and are not passed on to the explosion. */
const THROW_ONLY_TAGS: Tag[] = ["luckOnly", "naturalMiss", "atCover", "unaware", "noDefence"];

/** The grenade in the attacker's hand, from the `means` stage or from picking it up. */
export const grenadeInHand = new WeakMap<Attack, LiveGrenade>();

/** The highest natural roll that causes a fuse error. Holding the grenade raises it. */
export function errorRange({ errorRange: base, held }: Pick<Grenade, "errorRange" | "held">): number {
  return Math.min(19, base + Math.floor(held / COUNTS_PER_ERROR_POINT));
}

function armGrenade(attack: Attack): void {
  const { play, attacker, shot, blow } = attack;
  if (shot?.gun.system.frame !== "grenade" || !shot.gun.system.fuse.timed) return;
  if (!hasTag(blow, "blast") || hasTag(blow, "spread:mine")) return;
  const { save, errorRange } = shot.gun.system.fuse;
  const owner = play.fighter(attacker.id);
  const now = attacker.melee && momentOf(attacker.melee);
  const held = now ? play.form.number("holdCount", 0, { max: countsInRound.of(play.book.options) }) : 0;
  const count = Math.floor(now?.initiative ?? 0);
  const grenade: Grenade = {
    id: Math.max(0, ...owner.system.grenades.map(({ id }) => id)) + 1,
    ...{ name: shot.gun.name, dice: blow.dice, scale: blow.scale, warhead: blow.warhead, tags: [] },
    ...{
      blast: blow.notes.blast ?? 0,
      kinds: blow.notes.kinds ?? "",
      item: shot.gun.id,
      range: shot.gun.system.range,
      save,
      errorRange,
      held,
      fate: "sound",
      delay: 0,
    },
    ...{ armed: { melee: now?.melee ?? 0, pass: now?.pass ?? 0, count }, due: { passes: 1, count } },
    ...{ x: 0, y: 0, z: 0, placed: false, follows: "", near: [], seenBy: [] },
  };
  owner.system.grenades.push(grenade);
  grenadeInHand.set(attack, { owner, grenade });
  play.say("Line.Arms", { name: grenade.name });
}

/** A throw cannot be dodged. The dodge bonus raises the target number instead, unless a percentile attack counts it. */
function setThrowTargetNumber(attack: Attack): void {
  const { play, blows } = attack;
  for (const blow of grenadeInHand.has(attack) ? blows : []) {
    const person = play.find(blow.target);
    if (person && shootsByPercent(play.book.options)) continue;
    const alert = person && !helplessCondition(play.book, person) && !hasTag(blow, "unaware");
    blow.needs = Math.max(blow.needs, DEFENSE + (alert ? statOf(facing(play, person, blow), "dodge") : 0));
  }
}

function pickError(attack: Attack): string {
  const { play, attacker } = attack;
  if (actionDice.of(play.book.options)) return buyFuseError(attack);
  const asked = fuseErrors.of(play.book.options) === "asked";
  const choices = choicesOf("FuseError", ["roll", "dud", "early", "late", "none"]);
  const prompt = phrase("Prompt.FuseError", { who: who(attacker) });
  const picked = asked ? play.choose({ purpose: "fuseError", by: "", prompt, choices, fallback: "roll" }) : "roll";
  return picked === "roll" ? (ERRORS[play.die("fuseError", attacker, ERRORS.length) - 1] ?? "dud") : picked;
}

function showThrow({ play }: Attack, blow: Strike): void {
  const { percentile: roll } = blow.notes;
  if (roll === undefined) play.show(strikeLine(blow));
  else play.say("Line.PercentileThrow", { who: who({ id: blow.attacker }), roll, margin: marginOf(blow) });
}

function marginOf(blow: Strike): number {
  return blow.natural + total(blow.terms) - blow.needs;
}

function placeThrownGrenade({ play, attacker, command }: Attack, blow: Strike, grenade: Grenade, error: boolean): void {
  moveTo(grenade, blastCentre(blow));
  const aimedAt = [blow.target, ...command.targets.map(({ id }) => id)].filter((id) => id && id !== attacker.id);
  grenade.near = grenade.placed ? [] : [...new Set(aimedAt)];
  grenade.follows = blow.target;
  if (isOnTarget(blow) && !error) {
    return play.conclude(blow.target ? "Outcome.LandsAtFeet" : "Outcome.LandsOnSpot", {
      who: who({ id: blow.target }),
    });
  }
  const short = hasTag(blow, "pastLuck") && fallShort(grenade, command.origin, grenade.range / blow.feet);
  if (short) play.say("Line.FallsShort", { feet: grenade.range });
  const squares = scatterSquares(short ? 0 : -marginOf(blow));
  scatter(play, attacker, grenade, squares, command.origin);
  play.conclude("Outcome.Scatters", { count: squares });
}

/** Resolves the throw and ends the attack. The blast gets a card of its own, unless the grenade explodes at once. */
function resolveThrow(attack: Attack): void {
  const { play, attacker, command } = attack;
  const [live, [blow]] = [grenadeInHand.get(attack), attack.blows];
  if (!live || !blow) return;
  const { owner, grenade } = live;
  attack.stopped = true;
  if (attack.shot) grenade.tags = blow.tags.filter((tag) => !THROW_ONLY_TAGS.includes(tag));
  grenade.save += blow.notes.actionDie ?? 0;
  const range = errorRange(grenade);
  if (grenade.held) play.say("Line.HoldsCount", { count: grenade.held, range });
  const overheld = attack.shot && grenade.held >= countsInRound.of(play.book.options);
  if (!overheld) showThrow(attack, blow);
  const error = !overheld && blow.natural <= range;
  if (error) play.say("Line.FuseError", { natural: blow.natural, range });
  const fate = overheld ? "early" : error ? pickError(attack) : "none";
  if (fate === "early") {
    moveTo(grenade, command.origin);
    Object.assign(grenade, { follows: attacker.id, near: [] });
    play.conclude("Outcome.GoesOffEarly", { who: who(attacker) });
    return void (attack.blows = explode(play, live));
  }
  placeThrownGrenade(attack, blow, grenade, error);
  rollToSpot(play, live, attacker);
  attack.blows = [];
  if (fate === "dud") grenade.fate = fate;
  if (fate === "late") rollLateFuse(play, live);
  if (grenade.armed.melee) play.conclude("Outcome.OnCount", { count: grenade.due.count });
  // Outside a fight nobody could reach the grenade in time, so its fuse runs out at once.
  else if (attack.shot) attack.blows = resolveFuse(play, live);
  syncGrenadeCondition(play, owner);
}

export const throwingRules: RuleSet = {
  id: "grenadeThrows",
  when: grenadeFuses.of,
  options: FUSE_OPTIONS,
  attack: [
    { id: "armGrenade", stage: "means", run: armGrenade },
    { id: "grenadeDefense", stage: "modifiers", run: setThrowTargetNumber },
    { id: "throwGrenade", stage: "roll", run: resolveThrow },
  ],
};
