import { deviceOf } from "../abilities/devices.ts";
import { isGranted, itemIn } from "../abilities/granted.ts";
import { bringAbout, useCarried } from "../abilities/use.ts";
import { spendLockTry } from "../close-combat/lock-contest.ts";
import { activeLockOf } from "../close-combat/lock-state.ts";
import type { Command, TargetedHit } from "../engine/command.ts";
import type { CommandRule } from "../engine/command-rule.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import type { Target } from "../engine/world.ts";
import { RuleError } from "../errors.ts";
import { phrase, who } from "../message.ts";
import { isItem, statOf } from "../fighter.ts";
import { spendActions } from "../round/actions.ts";
import { MELEES_IN, timeOf } from "../time.ts";
import { addSpellStrength, beginUse, isMagic, refuseIfDrained } from "./caster.ts";
import { actionsPassed, concentrate, isReady, stopCasting, powerBeingCast, timeLeft } from "./concentration.ts";
import { landPower, type PowerHit } from "./effects.ts";
import { boostFor } from "./ley-lines.ts";
import {
  countRelease,
  isTiered,
  onePerRoundCasting,
  tieredCasting,
  type CastingRule,
  type PowerUse,
} from "./casting-time.ts";
import { aimPower, sealedArmor } from "./targets.ts";

function preparationFor({ play, caster, power }: PowerUse): number {
  const { amount, unit } = power.system.preparation;
  return amount ? Math.max(0, play.roll("preparation", caster, amount).value) * MELEES_IN[unit] : 0;
}

/** Where some fighters are now, as far as the scene can tell. */
function locate(play: Play, { origin }: Command, ids: readonly string[]): Target[] {
  const around = (origin && play.world.within?.(origin, Infinity)) ?? [];
  return ids.filter((id) => play.find(id)).map((id) => around.find((target) => target.id === id) ?? { id });
}

/** Releases a prepared power, at no cost in actions. With nobody targeted, it goes to its original targets. */
function release(play: Play, command: Command): TargetedHit<PowerHit>[] {
  const caster = play.fighter(command.actor);
  const power = powerBeingCast(caster);
  if (!power) throw new RuleError("Refusal.NothingInHand", { who: who(caster) });
  const use = beginUse(play, caster, power);
  const { targets: first } = caster.system.casting;
  if (!isReady(caster)) use.refuse("Refusal.NotReady", { name: power.name, time: timeLeft(caster) });
  countRelease(use);
  const targets = command.targets.length ? command.targets : locate(play, command, first);
  stopCasting(play, caster);
  return bringAbout(use, { ...command, item: power.id, targets }, 0);
}

function cast(play: Play, command: Command, castingRule: CastingRule): TargetedHit<PowerHit>[] | undefined {
  const caster = play.fighter(command.actor);
  const power = itemIn(caster, command.item);
  if (!isItem(power, "power")) throw new RuleError("Refusal.NoItem");
  const device = deviceOf(caster, power);
  if (device) return useCarried(play, command, device, power);
  const current = powerBeingCast(caster);
  if (current === power) return release(play, command);
  if (current) throw new RuleError("Refusal.AlreadyCasting", { who: who(caster), name: current.name });
  const use = beginUse(play, caster, power);
  const { actions, melees } = castingRule(use, preparationFor(use));
  if (melees) play.say("Line.TakesTime", { time: timeOf(melees) });
  if (!melees || !caster.melee) return bringAbout(use, command, actions);

  // Check the targets and the energy now, so that no melees are spent on a power that could not be released.
  const chosen = aimPower(use, command, boostFor(use));
  refuseIfDrained(caster, power);
  const wait = Math.min(actionsPassed(caster), Math.max(caster.melee.now.spent, statOf(caster, "actions") - 1));
  spendActions(play, caster, actions);
  if (activeLockOf(play.book, caster)) spendLockTry(caster);
  const targets = chosen.map(({ id }) => id);
  concentrate(play, caster, power, melees, wait, targets);
  play.conclude(isMagic(power) ? "Outcome.BeginsCasting" : "Outcome.BeginsTrance", { time: timeOf(melees) });
  return undefined;
}

function castCommand(castingRule: CastingRule): CommandRule<PowerHit> {
  return {
    id: "cast",
    icon: "fa-solid fa-wand-sparkles",
    targeted: true,
    offered(_fighter, item) {
      if (!isItem(item, "power") || isGranted(item)) return false;
      return isMagic(item) || [{ label: phrase("Command.usePsionics"), icon: "fa-solid fa-brain" }];
    },
    open: (play, command) => cast(play, command, castingRule),
    land: landPower,
  };
}

export const castRules: RuleSet = {
  id: "casting",
  options: [sealedArmor],
  traits: [
    { id: "mage", group: "training" },
    { id: "sealedIn", group: "body", when: sealedArmor.of },
  ],
  derive: [{ id: "spellStrength", stage: "totals", run: addSpellStrength }],
  commands: [
    { ...castCommand(tieredCasting), when: isTiered },
    { ...castCommand(onePerRoundCasting), when: (options) => !isTiered(options) },
    {
      id: "releasePower",
      icon: "fa-solid fa-burst",
      targeted: true,
      offered(fighter, item) {
        const name = !item && isReady(fighter) ? powerBeingCast(fighter)?.name : undefined;
        return name !== undefined && [{ label: phrase("Command.releaseNamed", { name }) }];
      },
      open: release,
      land: landPower,
    },
  ],
};
