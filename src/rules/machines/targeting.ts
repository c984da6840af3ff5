import type { Attack } from "../attack/attack-context.ts";
import { aimAtLocation, canAimAtLocation } from "../attack/called.ts";
import { stop } from "../attack/landing.ts";
import type { Landing } from "../attack/landing-context.ts";
import type { Strike } from "../attack/strike.ts";
import { hasTag } from "../attack/tags.ts";
import { inHand, isNatural } from "../close-combat/wielding.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { phrase, who } from "../message.ts";
import { hasCondition } from "../fighter.ts";
import { isMachine } from "./crew.ts";
import { lastArmLost } from "./limbs.ts";
import { hullAround, hullBetween, refuseIfShutIn, stopAtHulls } from "./sealed.ts";
import { crippledBy, whyCannotAct } from "./stats.ts";
import { MAIN_BODY, partChoices } from "./locations.ts";

/** An attack on someone sealed in is aimed at their machine. A machine cannot aim at its own crew. */
function aimAtHull(attack: Attack): void {
  attack.aims = stopAtHulls(attack.play, attack.aims, "id", attack.attacker.id);
}

function keepAttackInside({ play, attacker, aims, blow }: Attack): void {
  refuseIfShutIn(play, attacker.id, blow.notes.blast ? [] : aims);
}

/** Nobody sets off a blast inside a hull, so it is from outside even if its thrower has boarded since. */
function sourceOf(blow: Strike): string {
  return hasTag(blow, "blast") ? "" : blow.attacker;
}

/** Whatever a blast or a cone has caught, it falls on a sealed machine once, and on nobody across a hull. */
function shelterFromArea(attack: Attack): void {
  const { play, blow, blows } = attack;
  const source = sourceOf(blow);
  const hull = hullAround(play, source);
  const inside = ({ target }: Strike) => target === hull?.id || hullAround(play, target) === hull;
  attack.blows = hull ? blows.filter(inside) : stopAtHulls(play, blows, "target", source);
}

/** For a strike that is given its target afterwards, or whose target has boarded since it was made. */
function stopAtHull(landing: Landing): void {
  const { play, blow } = landing;
  const hull = hullBetween(play, blow.target, sourceOf(blow));
  if (hull) stop(landing, phrase("Outcome.Sheltered", { machine: who(hull) }));
}

function callPart(attack: Attack): void {
  const { play, aims, blow } = attack;
  const target = aims.length === 1 ? play.find(aims[0]?.id ?? "") : undefined;
  if (!isMachine(target) || !canAimAtLocation(attack)) return;
  const choices = partChoices(target);
  if (choices.length === 1) return;
  const { id, label } = play.form.select("location", choices, blow.ranged ? {} : { fold: "more" });
  if (id !== MAIN_BODY) aimAtLocation(attack, id, label);
}

function limitDefences(landing: Landing): void {
  const { play, blow, target } = landing;
  if (!isMachine(target)) return;
  const held = hasTag(blow, "disarm") ? inHand(target).find((item) => !isNatural(item)) : undefined;
  // A gun that the targeting computer aims is bolted on.
  if (held?.type === "gun" && held.system.mount.computer) stop(landing, phrase("Outcome.NothingToDrop"));
  if (whyCannotAct(play.book, target)) blow.tags.push("noDefence");
  if (hasCondition(target, "anchored") || crippledBy(target)) blow.tags.push("noDodge");
  if (!blow.ranged && lastArmLost(target)) blow.tags.push("noParry");
}

export const targetingRules: RuleSet = {
  id: "machineTargets",
  attack: [
    { id: "aimAtHull", stage: "limits", run: aimAtHull },
    { id: "lf-shutIn", stage: "aim", run: keepAttackInside },
    { id: "calledPart", stage: "aim", run: callPart },
    { id: "shelter", stage: "heat", run: shelterFromArea },
  ],
  landing: [
    { id: "lf-sealed", stage: "hit", before: "hitTest", run: stopAtHull },
    { id: "machineDefences", stage: "hit", run: limitDefences },
  ],
};
