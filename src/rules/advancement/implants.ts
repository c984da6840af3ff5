import { makeAttack, targetedHitsOf } from "../attack/attack.ts";
import type { Attack } from "../attack/attack-context.ts";
import { landTargetedStrike } from "../attack/landing.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { RuleError } from "../errors.ts";
import { isItem } from "../fighter.ts";
import { makeItem } from "../shapes/make.ts";

/** A built-in blade strikes as a natural weapon would. */
function useImplantAsWeapon(attack: Attack): void {
  const { item } = attack;
  if (!isItem(item, "implant") || !item.system.attack.damage) return;
  if (!item.system.equipped) throw new RuleError("Refusal.ImplantOff", { name: item.name });
  const system = { ...item.system.attack, kind: "natural" };
  attack.item = makeItem({ id: item.id, name: item.name, type: "weapon", system });
}

export const implantRules: RuleSet = {
  id: "implants",
  traits: ["augmentedStrength", "roboticStrength"].map((id) => ({ id, group: "body" })),
  commands: [
    {
      id: "implantAttack",
      icon: "fa-solid fa-hand-fist",
      targeted: true,
      offered: (_fighter, item) => isItem(item, "implant") && item.system.equipped && item.system.attack.damage !== "",
      open: (play, command) => targetedHitsOf(makeAttack(play, command, useImplantAsWeapon)),
      land: landTargetedStrike,
    },
  ],
};
