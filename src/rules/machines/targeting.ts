import type { Attack } from "../attack/attack-context.ts";
import { aimAtLocation, canAimAtLocation } from "../attack/called.ts";
import { stop } from "../attack/landing.ts";
import type { Landing } from "../attack/landing-context.ts";
import { hasTag } from "../attack/tags.ts";
import { inHand, isNatural } from "../close-combat/wielding.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { phrase, who } from "../message.ts";
import { hasCondition } from "../fighter.ts";
import { isMachine, machineAround, type Machine } from "./crew.ts";
import { whyCannotAct } from "./stats.ts";
import { MAIN_BODY, partChoices } from "./locations.ts";

/** The enclosed machine that stands between someone and an attacker outside it. */
function shelterOf(play: Play, id: string, attacker: { id: string }): Machine | undefined {
  const around = (each: string) => {
    const person = play.find(each);
    return person && machineAround(person, (other) => play.find(other));
  };
  const machine = around(id);
  return machine?.system.enclosed && machine !== around(attacker.id) ? machine : undefined;
}

/** An attack on sheltered crew targets their machine instead. A machine cannot target its own crew. */
function aimAtHull(attack: Attack): void {
  const { play, attacker, aims } = attack;
  if (!aims.some(({ id }) => shelterOf(play, id, attacker))) return;
  const moved = aims.map((target) => ({ ...target, id: shelterOf(play, target.id, attacker)?.id ?? target.id }));
  attack.aims = moved.filter(
    ({ id }, index) => id !== attacker.id && moved.findIndex((target) => target.id === id) === index,
  );
}

/** A blast that catches a machine and its crew falls on the machine, once. */
function shelterFromBlast(attack: Attack): void {
  const { play, blows } = attack;
  attack.blows = blows.filter((blow) => {
    const machine = hasTag(blow, "splash") ? shelterOf(play, blow.target, { id: "" }) : undefined;
    if (!machine) return true;
    play.say("Line.Sheltered", { who: who({ id: blow.target }), machine: who(machine) });
    if (blows.some(({ target }) => target === machine.id)) return false;
    blow.target = machine.id;
    return true;
  });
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
  if (hasCondition(target, "anchored")) blow.tags.push("noDodge");
}

export const targetingRules: RuleSet = {
  id: "machineTargets",
  attack: [
    { id: "aimAtHull", stage: "limits", run: aimAtHull },
    { id: "calledPart", stage: "aim", run: callPart },
    { id: "shelter", stage: "heat", run: shelterFromBlast },
  ],
  landing: [{ id: "machineDefences", stage: "hit", run: limitDefences }],
};
