import { toggleOption } from "../../engine/options.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { isMachine } from "../../machines/crew.ts";
import type { MachineKind } from "../../machines/fields.ts";
import { hullScale } from "../../machines/locations.ts";
import { amountIn, points, type LocationDamage } from "../../protection/damage.ts";

const machineScale = toggleOption({ id: "lf-machineScale", group: "hitLocations" }, false);

const FACTORS: Partial<Record<MachineKind, number>> = { powerArmor: 2, robot: 5 };

/** Dividing the damage multiplies a machine's points and stopping power, and leaves its sheet as it is. */
function divideByScale(locationDamage: LocationDamage): void {
  const { play, victim } = locationDamage;
  const factor = isMachine(victim) && FACTORS[victim.system.kind];
  if (!factor) return;
  const scale = hullScale(victim);
  const incoming = amountIn(locationDamage, scale) + locationDamage.leak;
  if (!incoming) return;
  const amount = Math.floor(incoming / factor);
  Object.assign(locationDamage, { amount, scale, leak: 0, toughness: factor });
  play.say("Line.MachineScale", { factor, points: points(amount, scale) });
  if (!play.report.outcome.some(({ key }) => key === "Outcome.MachineScale"))
    play.conclude("Outcome.MachineScale", { factor });
}

export const machineScaleRules: RuleSet = {
  id: "lf-machineScale",
  options: [machineScale],
  protection: [{ id: "lf-machineScale", stage: "armor", after: "armor", when: machineScale.of, run: divideByScale }],
};
