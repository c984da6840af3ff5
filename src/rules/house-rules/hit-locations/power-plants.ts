import { hasTag, type Tag } from "../../attack/tags.ts";
import { numberOption, type When } from "../../engine/options.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { whereIs, type Target } from "../../engine/world.ts";
import { phrase, who } from "../../message.ts";
import { hasCondition } from "../../fighter.ts";
import { isMachine, type Machine } from "../../machines/crew.ts";
import { hullScale, isDestroyed, locationsOf, mainBody, type Part } from "../../machines/locations.ts";
import { stopAtHulls } from "../../machines/sealed.ts";
import { dealDamage, type Damage } from "../../protection/damage.ts";
import { damageTraits, fliesShips, locationRoll } from "./options.ts";
import { isShip } from "./spacecraft.ts";
import { typeIn } from "./weapon-kinds.ts";

const hasChainReactions: When = (options) => fliesShips(options) || damageTraits.of(options);

const optionInfo = { group: "hitLocations", ours: true, shown: locationRoll.of };
const plantExplosion = numberOption({ id: "plantExplosion", ...optionInfo }, 50, 0, 100);
const plantRadius = numberOption({ id: "plantRadius", ...optionInfo }, 20, 0, 1000);
const secondaryBlast = numberOption({ id: "secondaryBlast", ...optionInfo, shown: hasChainReactions }, 25, 0, 100);

const VOLATILE: readonly Part["role"][] = ["powerPlant", "weapon", "propulsion"];
const FROM_WITHIN: Tag[] = ["bypassField", "fromWithin"];

/** The machine's parts, other than the main body, that this damage struck. */
function partsStruck({ shares, taken }: Damage, machine: Machine): Part[] {
  return taken ? locationsOf(machine).filter(({ id }) => shares.some(({ location }) => location === id)) : [];
}

function bystanders({ play }: Damage, machine: Machine): Target[] {
  const at = whereIs(play.world, machine.id);
  const near = (at && play.world.within?.(at, plantRadius.of(play.book.options))) ?? [];
  return stopAtHulls(play, near, "id").filter(({ id }) => id !== machine.id && play.find(id));
}

function explodePowerPlant(damage: Damage): void {
  const { play, victim } = damage;
  const { options } = play.book;
  if (!isMachine(victim) || !damage.landing || !victim.system.hitChart.volatile) return;
  if (!partsStruck(damage, victim).some((part) => part.role === "powerPlant" && isDestroyed(part))) return;
  if (!play.chance("plantExplosion", victim, isShip(victim, options) ? 100 : plantExplosion.of(options))) return;
  const percent = 10 * play.die("plantBlast", victim, 10);
  const amount = Math.floor((mainBody(victim).max * percent) / 100);
  const scale = hullScale(victim);
  const caught = bystanders(damage, victim);
  play.say("Line.PlantBlast", { percent, radius: plantRadius.of(options) });
  dealDamage(play, { victim, amount, scale, tags: FROM_WITHIN, lead: phrase("Outcome.PlantExplodes") });
  for (const { id } of caught) {
    const harm = { amount: Math.floor(amount / 2), scale, kinds: "explosion", tags: ["splash", "knockdown"] } as const;
    dealDamage(play, {
      ...harm,
      victim: play.fighter(id),
      lead: phrase("Outcome.CaughtByPlant", { who: who({ id }) }),
    });
  }
}

/** A particle beam, and in a ship any explosive, may set off what is stored where it strikes. */
function chainReact(damage: Damage): void {
  const { play, victim, scale } = damage;
  const { options } = play.book;
  if (!isMachine(victim) || !damage.landing || hasCondition(victim, "dead")) return;
  const particle = typeIn(damage) === "particle";
  const sparks = isShip(victim, options)
    ? particle || hasTag(damage, "explosion")
    : particle && damageTraits.of(options);
  if (!sparks || !partsStruck(damage, victim).some(({ role }) => VOLATILE.includes(role))) return;
  if (!play.chance("secondaryBlast", victim, secondaryBlast.of(options))) return;
  const amount = damage.uncorrected ?? damage.amount;
  dealDamage(play, { victim, amount, scale, tags: FROM_WITHIN, lead: phrase("Outcome.SecondaryBlast") });
}

export const powerPlantRules: RuleSet = {
  id: "powerPlants",
  options: [plantExplosion, plantRadius, secondaryBlast],
  damage: [
    { id: "powerPlant", stage: "effects", when: locationRoll.of, run: explodePowerPlant },
    { id: "chainReaction", stage: "effects", when: hasChainReactions, run: chainReact },
  ],
};
