import { stepOf } from "../../chat/turn-order.ts";
import { send, submit } from "../../chat/send.ts";
import type { TurnMove } from "../../data/request.ts";
import { clearAreas } from "../../platform/areas.ts";
import { notifyOnError } from "../../platform/notifications.ts";
import { viewedScene } from "../../platform/scene.ts";
import { makeCommand } from "../../rules/engine/command.ts";

export async function requestMove(combat: Combat.Implementation, move: TurnMove): Promise<void> {
  await send({ op: "turn", combat: combat.id ?? "", step: stepOf(combat), move });
}

/** Sends every turn change to the referee, since a melee has many passes and players may not write to a combat. */
export class LeyfallCombat<SubType extends Combat.SubType = Combat.SubType> extends Combat<SubType> {
  override startCombat(): Promise<this> {
    return this.#ask("start");
  }

  override nextTurn(): Promise<this> {
    return this.#ask("next");
  }

  override previousTurn(): Promise<this> {
    return this.#ask("back");
  }

  override nextRound(): Promise<this> {
    return this.#ask("nextMelee");
  }

  override previousRound(): Promise<this> {
    return this.#ask("previousMelee");
  }

  override async rollInitiative(ids: string | string[]): Promise<this> {
    const combatants = [ids].flat();
    if (combatants.length) await send({ op: "initiative", combat: this.id ?? "", combatants });
    return this;
  }

  async #ask(move: TurnMove): Promise<this> {
    await requestMove(this, move);
    return this;
  }
}

/** Combatants just added to a combat under way. Those added together roll initiative on one card. */
const latecomers = new Set<Combatant.Implementation>();

export function rollForLatecomer(combatant: Combatant.Implementation, userId: string): void {
  const combat = combatant.parent;
  if (userId !== game.user.id || !combat?.started || combatant.initiative !== null) return;
  latecomers.add(combatant);
  setTimeout(() => {
    const waiting = [...latecomers].filter(({ parent }) => parent === combat);
    for (const each of waiting) latecomers.delete(each);
    void combat.rollInitiative(waiting.flatMap(({ id }) => id ?? []));
  });
}

/** Tidies up after a combat: clears blast areas, ends brief conditions and cools guns. */
export async function closeFight(combat: Combat.Implementation, userId: string): Promise<void> {
  if (userId !== game.user.id || !combat.started) return;
  const scene = combat.scene ?? viewedScene();
  if (scene) await clearAreas(scene);
  const targets = combat.combatants.contents.flatMap(({ actor }) => (actor?.uuid ? [{ id: actor.uuid }] : []));
  await notifyOnError(() => submit(makeCommand({ kind: "endFight", targets }), "public"));
}
