import { refuseIfGripped } from "../close-combat/grips.ts";
import { refuseIfUnusable } from "../close-combat/wielding.ts";
import type { Command } from "../engine/command.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { RuleError } from "../errors.ts";
import { isItem, itemById, type Fighter, type ItemData } from "../fighter.ts";
import { wastesAction } from "../machines/control.ts";
import { atTheGun } from "../machines/gunner.ts";
import { spendActions } from "../round/actions.ts";
import { isSingleUse } from "./guns.ts";

/** The gun that a command names, and who handles it: for a machine, as its pilot or a gunner operates it. */
export function commandedGun(play: Play, command: Command): { fighter: Fighter; gun: ItemData<"gun"> } {
  const fighter = play.fighter(command.actor);
  const gun = itemById(fighter, command.item);
  if (!isItem(gun, "gun")) throw new RuleError("Refusal.NoItem");
  return { fighter: atTheGun(play, fighter), gun };
}

export const reloadRules: RuleSet = {
  id: "reload",
  commands: [
    {
      id: "reload",
      icon: "fa-solid fa-rotate",
      quick: true,
      offered: (_fighter, item) =>
        isItem(item, "gun") && !isSingleUse(item.system) && item.system.ammo.value < item.system.ammo.max,
      open(play, command) {
        const { fighter, gun } = commandedGun(play, command);
        const { name, system } = gun;
        if (system.ammo.value >= system.ammo.max) throw new RuleError("Refusal.Full", { name });
        if (isSingleUse(system)) throw new RuleError("Refusal.NoSpares", { name });
        if (system.clips === 0) throw new RuleError("Refusal.NoClips", { name });
        refuseIfUnusable(gun);
        refuseIfGripped(play, fighter);
        spendActions(play, fighter, 1);
        if (wastesAction(play, fighter)) return undefined;
        if (system.clips !== null) system.clips -= 1;
        system.ammo.value = system.ammo.max;
        play.conclude("Outcome.Reloads", { name });
        return undefined;
      },
    },
  ],
};
