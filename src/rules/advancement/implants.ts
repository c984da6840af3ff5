import { makeAttack, targetedHitsOf } from "../attack/attack.ts";
import { landTargetedStrike } from "../attack/landing.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { isItem } from "../fighter.ts";

export const implantRules: RuleSet = {
  id: "implants",
  traits: ["augmentedStrength", "roboticStrength"].map((id) => ({ id, group: "body" })),
  commands: [
    {
      id: "implantAttack",
      icon: "fa-solid fa-hand-fist",
      targeted: true,
      offered: (_fighter, item) => isItem(item, "implant") && item.system.equipped && item.system.attack.damage !== "",
      open: (play, command) => targetedHitsOf(makeAttack(play, command)),
      land: landTargetedStrike,
    },
  ],
};
