import { send } from "../../chat/send.ts";
import type { TurnMove } from "../../data/request.ts";
import { endingCombats, stepOf } from "../../documents/melee.ts";
import { combatantFor } from "../../documents/world.ts";
import { notifyOnError } from "../../platform/notifications.ts";
import { makeCommand } from "../../rules/engine/command.ts";
import { phrase } from "../../rules/message.ts";

export async function requestMove(combat: Combat.Implementation, move: TurnMove): Promise<void> {
  await send({ op: "turn", combat: combat.id ?? "", step: stepOf(combat), move }, phrase(`Request.Move.${move}`));
}

async function requestInitiative(combat: Combat.Implementation, combatants: string[], late: boolean): Promise<void> {
  if (combatants.length) await send({ op: "initiative", combat: combat.id ?? "", combatants, late });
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
    await requestInitiative(this, [ids].flat(), false);
    return this;
  }

  override async delete(...args: Parameters<Combat["delete"]>): Promise<this | undefined> {
    endingCombats.add(this);
    return super.delete(...args).finally(() => endingCombats.delete(this));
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
  const { actor } = combatant;
  // A machine that has come with its pilot shares their initiative.
  if (actor && combatantFor(actor.plain, { combat: combat.id ?? "", number: 0 }) !== combatant) return;
  latecomers.add(combatant);
  setTimeout(() => {
    const waiting = [...latecomers].filter(({ parent }) => parent === combat);
    for (const each of waiting) latecomers.delete(each);
    void requestInitiative(
      combat,
      waiting.flatMap(({ id }) => id ?? []),
      true,
    );
  });
}

/** Tidies up after a combat: ends brief conditions and cools guns, except for those who are in another fight. */
export async function closeFight(combat: Combat.Implementation, userId: string): Promise<void> {
  if (userId !== game.user.id || !combat.started) return;
  const targets = combat.combatants.contents.flatMap(({ actor }) =>
    actor && !combatantFor(actor.plain) ? [{ id: actor.uuid }] : [],
  );
  const { submit } = await import("../../chat/submit.ts");
  await notifyOnError(() => submit(makeCommand({ kind: "endFight", targets }), "public"));
}
