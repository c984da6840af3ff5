import { hasBatch, writeBatch } from "../../../documents/write.ts";
import { actorAt } from "../../../platform/documents.ts";
import { makeCommand } from "../../../rules/engine/command.ts";
import { RuleError } from "../../../rules/errors.ts";
import { CLOCK_COMMAND } from "../../../rules/recovery/clock.ts";
import { MELEE_SECONDS } from "../../../rules/time.ts";
import { newExchange } from "../../submit.ts";
import { replyId } from "../../waiting.ts";
import { followCards } from "../crews/follow.ts";
import { LostLeadership } from "../election.ts";
import { confirmLeadership } from "../lease.ts";
import { listOf, textOf } from "../read-request.ts";
import type { ReceivedRequest } from "../received.ts";
import { Transaction } from "../transaction.ts";
import { countedTime, countTime, markCounted, meleeAt, passing } from "./clock.ts";
import { followChanges } from "./follow.ts";

/** There is a card only if something has ended, and players see it only if that was on one of theirs. */
async function pass(request: ReceivedRequest, from: number, melees: number): Promise<void> {
  const [id, actors] = [replyId(request, "card"), listOf(request.body.actors).map(textOf)];
  if (game.messages.has(id)) return;
  // An earlier referee may have written some of this without a card.
  const left = actors.filter((each) => !hasHad(each, request.id));
  const { changes, ended } = passing(left, melees);
  if (!ended.length) {
    await confirmLeadership(request.message);
    await writeBatch(request.id, changes);
    await followCards([], changes);
    return followChanges(changes);
  }
  const targets = left.map((each) => ({ id: each }));
  const command = makeCommand({ kind: CLOCK_COMMAND, targets, given: { melees, since: meleeAt(from) } });
  const isPublic = ended.some(({ privateTo = "" }) => actorAt(privateTo)?.hasPlayerOwner);
  const exchange = newExchange(command, request.sender.id ?? "", "", isPublic ? "public" : "gm");
  const transaction = new Transaction(request);
  // Somebody who has joined a fight since the clock moved still has this time to pass.
  await transaction.open(id, { ...exchange, round: { combat: "", number: 0 } });
  await transaction.commit({ mustFinish: true });
}

function hasHad(uuid: string, batch: string): boolean {
  const actor = actorAt(uuid);
  return !!actor && [actor, ...actor.items].some((document) => hasBatch(document, batch));
}

/** Lets the time pass that the world's clock has moved on by. */
export async function handleClockRequest(request: ReceivedRequest): Promise<void> {
  if (!request.sender.isGM) throw new RuleError("Refusal.GmOnly");
  const [from, melees] = [Number(request.body.from), Number(request.body.melees)];
  // It has been counted already, or the clock has been put back since.
  if (from !== countedTime() || !(from + melees * MELEE_SECONDS <= game.time.worldTime)) return countTime(request.id);
  try {
    await pass(request, from, melees);
  } catch (error) {
    // A rule that fails would otherwise fail again each time that the clock moves.
    if (!(error instanceof LostLeadership)) await markCounted(from, melees);
    throw error;
  }
  await markCounted(from, melees);
}
