import { choicesOf } from "../engine/form.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import type { Localizable } from "../message.ts";
import { BODY_PARTS } from "../protection/fields.ts";
import type { Attack } from "./attack-context.ts";
import { hasTag } from "./tags.ts";

export const CALLED_TARGET_NUMBER = 12;

export const LOCATIONS = choicesOf("Location", BODY_PARTS);

/** Whether the attack can be aimed at a location: a close strike that does damage, or a shot tagged `careful`. */
export function canAimAtLocation({ blow, area }: Attack): boolean {
  return !area && (blow.ranged ? hasTag(blow, "careful") : blow.dice !== "");
}

/** Whether to offer the body locations. A machine has its own locations, which the machine rules offer. */
export function canCallBodyLocation(attack: Attack): boolean {
  const { play, aims } = attack;
  return canAimAtLocation(attack) && !(aims.length === 1 && play.find(aims[0]?.id ?? "")?.type === "machine");
}

export function aimAtLocation(
  { play, blow }: Attack,
  location: string,
  name: Localizable,
  targetNumber = CALLED_TARGET_NUMBER,
): void {
  blow.location = location;
  blow.needs = Math.max(blow.needs, targetNumber);
  blow.tags.push("called");
  play.say("Line.Called", { location: name });
}

function callLocation(attack: Attack): void {
  if (!canCallBodyLocation(attack)) return;
  const { play, blow } = attack;
  const { id, label } = play.form.select("location", LOCATIONS, blow.ranged ? {} : { fold: "more" });
  if (id !== "body") aimAtLocation(attack, id, label);
}

export const calledRules: RuleSet = {
  id: "called",
  attack: [{ id: "calledLocation", stage: "aim", run: callLocation }],
};
