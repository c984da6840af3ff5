import type { Attack } from "../../attack/attack-context.ts";
import { aimAtLocation, LOCATIONS, canCallBodyLocation } from "../../attack/called.ts";
import type { Derivation } from "../../engine/derive.ts";
import type { Choice } from "../../engine/answers.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { RuleError } from "../../errors.ts";
import { phrase, type Message } from "../../message.ts";
import { hasTrait, itemsOf } from "../../fighter.ts";
import { calledLocations, callsInDetail } from "../shared-options.ts";
import { woundsByLocation } from "./options.ts";
import { spotName, SPOTS, type Spot } from "./spots.ts";

const KILLING_STYLES = /assassin|commando/i;

function grantVitalPoints({ fighter }: Derivation): void {
  const taught = KILLING_STYLES.test(itemsOf(fighter, "style")[0]?.name ?? "");
  if (taught && !hasTrait(fighter, "vitalPoints")) fighter.derived.traits.push("vitalPoints");
}

/** The hint for a spot: its target number, then what a hit there does. */
function hintFor({ needs, times, vital, effects = [], severed }: Spot, wounding: boolean): Message {
  const results = [
    ...(times ? [phrase(vital ? "SpotHint.vital" : "SpotHint.times", { times })] : []),
    ...effects.map((effect) => phrase(`SpotHint.${effect}`)),
    ...(severed ? [phrase("SpotHint.severed")] : []),
  ];
  const number = needs ? phrase("SpotHint.needs", { needs }) : phrase("SpotHint.uncalled");
  return (wounding ? results : []).reduce((first, then) => phrase("SpotHint.And", { first, then }), number);
}

/** Asks for the called shot in two rows of buttons: a part of the body, then a spot in that part. */
function callSpot(attack: Attack): void {
  if (!canCallBodyLocation(attack)) return;
  const { play, attacker, blow } = attack;
  const location = play.form.select("location", LOCATIONS, { buttons: true }).id;
  const choices = SPOTS[location]
    .filter(({ trained }) => !trained || hasTrait(attacker, "vitalPoints"))
    .map((spot): Choice & { spot: Spot } => {
      const hint = hintFor(spot, woundsByLocation(play.book.options));
      return { id: spot.id, label: phrase(`Spot.${spot.id}`), hint, spot };
    });
  const { spot } = play.form.select("bodySpot", choices, { buttons: true });
  if (!spot.needs) return;
  if (spot.fromBehind && !play.form.toggle("fromBehind")) throw new RuleError("Refusal.OnlyFromBehind");
  blow.notes.spot = spot.id;
  aimAtLocation(attack, location, spotName(location, spot.id), spot.needs);
}

export const callingRules: RuleSet = {
  id: "calledLocations",
  when: callsInDetail,
  options: [calledLocations],
  traits: [{ id: "vitalPoints", group: "training" }],
  derive: [{ id: "vitalPoints", stage: "totals", run: grantVitalPoints }],
  attack: [{ id: "calledLocation", override: true, stage: "aim", run: callSpot }],
};
