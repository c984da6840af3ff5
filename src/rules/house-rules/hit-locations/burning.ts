import { hasTag } from "../../attack/tags.ts";
import { addCondition, removeCondition } from "../../character/conditions.ts";
import type { Play } from "../../engine/play.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { phrase, who } from "../../message.ts";
import { hasCondition, type Fighter } from "../../fighter.ts";
import { dealDamage, type Damage, type LocationDamage } from "../../protection/damage.ts";
import { damageTraits } from "./options.ts";
import { burnDie, burnMelees } from "./type-options.ts";
import { typeIn } from "./weapon-kinds.ts";

/** Plasma clings only if some damage gets past the forcefields. */
function flagClingingPlasma({ damage, amount }: LocationDamage): void {
  if (amount > 0 && typeIn(damage) === "plasma" && !hasTag(damage, "clings")) damage.tags.push("clings");
}

/** Deals one melee of burning damage. Outside a fight, all the remaining melees are dealt at once. */
function burn(play: Play, victim: Fighter): void {
  const { burn: fire } = victim.system;
  const melees = victim.melee ? Math.min(1, fire.melees) : fire.melees;
  if (!hasCondition(victim, "burning") || !melees) return;
  const { value: amount } = play.roll("burn", victim, `${melees}D${burnDie.of(play.book.options)}`);
  const { location, scale } = fire;
  fire.melees -= melees;
  if (!fire.melees) removeCondition(play, victim, "burning");
  const lead = phrase("Outcome.Burns", { who: who(victim) });
  const tags = ["bypassField", "noPenetration", "noKnockdown"] as const;
  dealDamage(play, { victim, amount, scale, location, lead, tags, kinds: "fire, plasma" });
}

function ignite(damage: Damage): void {
  const { play, victim, location, scale } = damage;
  const melees = burnMelees.of(play.book.options);
  if (!hasTag(damage, "clings") || damage.harmless || !melees || hasCondition(victim, "dead")) return;
  addCondition(play, victim, "burning");
  victim.system.burn = { location, scale, melees };
  if (victim.melee) play.conclude("Outcome.Ignites");
  else burn(play, victim);
}

export const burningRules: RuleSet = {
  id: "burning",
  when: damageTraits.of,
  conditions: [
    {
      id: "burning",
      icon: "flame",
      detail: ({ system }) =>
        system.burn.melees ? phrase("Pattern.Burning", { count: system.burn.melees }) : undefined,
      onEnd: ({ system }) => void (system.burn.melees = 0),
    },
  ],
  protection: [{ id: "plasmaClings", stage: "field", run: flagClingingPlasma }],
  damage: [{ id: "ignite", stage: "effects", run: ignite }],
  upkeep: [{ id: "burning", stage: "wounds", run: ({ play, fighter }) => burn(play, fighter) }],
};
