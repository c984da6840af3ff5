import type { Strike } from "../attack/strike.ts";
import { parseDice } from "../dice/parse.ts";
import { termsOf, type Fighter, type ItemData } from "../fighter.ts";
import { proficiencyTerms } from "../skills/proficiency.ts";

/** Sets a strike's damage. The P.S. bonus is in S.D.C., so it is not added to mega-damage. */
export function setDamage(blow: Strike, attacker: Fighter, dice: string, scale: Strike["scale"]): void {
  blow.dice = dice;
  blow.scale = dice ? (parseDice(dice).scale ?? scale) : scale;
  blow.damageTerms = blow.scale === "sdc" ? [...termsOf(attacker, "damage")] : [];
}

/** Fills in a strike with a weapon's dice and bonuses. */
export function armStrike(blow: Strike, attacker: Fighter, weapon: ItemData<"weapon">): void {
  const { system, name, id } = weapon;
  const skill = proficiencyTerms(attacker, weapon, blow.ranged ? "thrown" : "strike");
  Object.assign(blow, { item: id, name });
  blow.terms = [...termsOf(attacker, "strike"), ...skill, { label: name, value: system.strike }];
  blow.tags = blow.tags.filter((tag) => tag !== "edged");
  if (system.edged) blow.tags.push("edged");
  // The second of a pair begins as a copy of the first.
  if (system.kinds || blow.notes.kinds) blow.notes.kinds = system.kinds;
  setDamage(blow, attacker, system.damage, system.scale);
}
