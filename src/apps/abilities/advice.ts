import { t } from "../../platform/localize.ts";
import { renderTemplate } from "../../platform/system.ts";
import { chargesFor, deviceOf } from "../../rules/abilities/devices.ts";
import { derive } from "../../rules/engine/derive.ts";
import { isItem, itemById } from "../../rules/fighter.ts";
import { phrase } from "../../rules/message.ts";
import { energyIn, type EnergyPool } from "../../rules/powers/caster.ts";
import type { CommandPreview } from "../feature.ts";
import { abilityFacts, carriedFacts, deviceFacts } from "./facts.ts";

const KINDS = ["lf-use", "lf-switchOn", "lf-recharge"];

/** Says in the dialog what an ability or a device does and costs, and what there is to pay with. */
export async function describeUse({ book, world, command }: CommandPreview): Promise<string | undefined> {
  const actor = KINDS.includes(command.kind) ? world.actor(command.actor) : undefined;
  if (!actor) return undefined;
  const fighter = derive(book, actor, world);
  const item = itemById(fighter, String(command.given.devicePower ?? command.item));
  const has = (pool: EnergyPool) => t("Powers.Left", { left: energyIn(fighter, pool), pool: phrase(`Stat.${pool}`) });
  const draw = (facts: string[], left: string | false) => renderTemplate("abilities/advice", { facts, left });
  if (isItem(item, "ability"))
    return draw(abilityFacts(book, fighter, item), item.system.cost > 0 && has(item.system.pool));
  const device = isItem(item, "gear") ? item : deviceOf(fighter, item);
  if (!device) return undefined;
  const { charges, ispRate } = device.system.device;
  const facts = isItem(item, "power") ? carriedFacts(book, fighter, device, item) : deviceFacts(device);
  if (isItem(item, "power") && chargesFor(device, item))
    return draw(facts, t("Abilities.ChargesLeft", { left: charges.value, max: charges.max }));
  const { energy } = command.given;
  if (energy === "isp") return draw([...facts, t("Abilities.Rate", { rate: ispRate })], has("isp"));
  return draw(facts, energy === "ppe" && has("ppe"));
}
