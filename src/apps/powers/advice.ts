import { renderTemplate } from "../../platform/system.ts";
import { localize, t } from "../../platform/localize.ts";
import { derive } from "../../rules/engine/derive.ts";
import { phrase } from "../../rules/message.ts";
import { isItem, itemById } from "../../rules/fighter.ts";
import { energyFor, poolOf } from "../../rules/powers/caster.ts";
import { otherChoices } from "../../rules/powers/choices.ts";
import { powerBeingCast } from "../../rules/powers/concentration.ts";
import { powerFacts } from "../../rules/powers/facts.ts";
import type { CommandPreview } from "../feature.ts";

/** Says in the casting dialog what the power does and costs, and what the caster has to pay with. */
export async function describePower({ book, world, command }: CommandPreview): Promise<string | undefined> {
  const actor = world.actor(command.actor);
  const power = actor && (command.kind === "releasePower" ? powerBeingCast(actor) : itemById(actor, command.item));
  if (!actor || !isItem(power, "power")) return undefined;
  const caster = derive(book, actor, world);
  const chosen = otherChoices(power).find(({ id }) => id === command.given.profile)?.power ?? power;
  return renderTemplate("powers/advice", {
    facts: powerFacts(book, chosen, caster).map((fact) => localize(fact)),
    left: t("Powers.Left", { left: energyFor(caster, power), pool: phrase(`Stat.${poolOf(power)}`) }),
  });
}
