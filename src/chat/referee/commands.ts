import type { Exchange } from "../../data/exchange.ts";
import { controls } from "../../documents/world.ts";
import { actorAt } from "../../platform/documents.ts";
import { currentRulebook } from "../../platform/settings.ts";
import { VISIBILITIES } from "../../platform/visibility.ts";
import type { Answer } from "../../rules/engine/answers.ts";
import { commandRule } from "../../rules/engine/command-rule.ts";
import { RuleError } from "../../rules/errors.ts";
import { cardIdFor } from "../outcome.ts";
import { newExchange, newPart } from "../send.ts";
import { listOf, readCommand, readDice, textOf } from "./read-request.ts";
import { Transaction } from "./transaction.ts";

/** A request as it arrived. */
export interface ReceivedRequest {
  id: string;
  sender: User.Implementation;
  body: Record<string, unknown>;
}

/** Resolves a new exchange as far as it goes, and posts it. */
export async function openExchange(id: string, exchange: Exchange, dice: Answer[][] = []): Promise<void> {
  if (game.messages.has(id)) return;
  const transaction = new Transaction(id, { ...exchange, parts: [newPart("", null, dice[0] ?? [])] });
  await transaction.open(dice);
  // An opening is left unapplied only when a `preApply` hook has cancelled it.
  if (transaction.part(0).stage === "ready") throw new RuleError("Refusal.Cancelled");
  await transaction.commit();
}

export async function handleCommand(request: ReceivedRequest): Promise<void> {
  const { sender, body } = request;
  const command = readCommand(body.command);
  const rule = commandRule(currentRulebook(), command.kind);
  if (command.actor && !actorAt(command.actor)) throw new RuleError("Refusal.NoActor");
  if (!controls(sender, command.actor)) throw new RuleError("Refusal.NotYours");
  if (rule.gmOnly && !sender.isGM) throw new RuleError("Refusal.GmOnly");
  // Only a targeted command may affect actors that its sender does not own.
  if (!rule.targeted && !command.targets.every(({ id }) => controls(sender, id)))
    throw new RuleError("Refusal.NotYours");
  const visibility = VISIBILITIES.find((known) => known === body.visibility) ?? "public";
  const dice = listOf(body.dice).map((part) => readDice(part, command.actor));
  const exchange = newExchange(command, sender.id ?? "", textOf(body.scene), visibility);
  // The self-check asks for the Core rules, whatever the table's are.
  const options = body.coreRules === true && sender.isGM ? {} : exchange.options;
  await openExchange(cardIdFor(request), { ...exchange, options }, dice);
}
