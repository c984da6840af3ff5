import type { Part } from "../../data/exchange.ts";
import { actorAt } from "../../platform/documents.ts";
import { RuleError } from "../../rules/errors.ts";
import { exchangeOf, isRefereed, whyUnreadable } from "../exchange-store.ts";
import { mayAnswer, mayApply, mayCorrect, mayExtend, mayUndo, mayUndoAll } from "../permissions.ts";
import { newPart } from "../send.ts";
import type { ReceivedRequest } from "./commands.ts";
import { listOf, readCorrection, readDice, textOf } from "./read-request.ts";
import { Transaction } from "./transaction.ts";

type Handler = (transaction: Transaction, request: ReceivedRequest, index: number) => Promise<void> | void;

/** A part can ask at most this many questions in a row. */
const MOST_QUESTIONS = 20;

function requirePermission(allowed: boolean): void {
  if (!allowed) throw new RuleError("Refusal.NotYours");
}

export function transactionFor(id: string): Transaction {
  const message = game.messages.get(id);
  if (!isRefereed(message)) throw new RuleError("Refusal.NoCard");
  const exchange = exchangeOf(message);
  if (exchange) return new Transaction(id, exchange);
  const { key, data } = whyUnreadable(message);
  throw new RuleError(key, data);
}

function indicesOf({ exchange }: Transaction, matches: (part: Part) => boolean): number[] {
  return exchange.parts.flatMap((part, index) => (matches(part) ? [index] : []));
}

export function undoAll(transaction: Transaction): void {
  for (const index of indicesOf(transaction, () => true).reverse()) transaction.undo(index);
}

const PART_HANDLERS: Record<string, Handler> = {
  async answer(transaction, { sender, body }, index) {
    const part = transaction.part(index);
    const { question } = part;
    if (!question) return;
    requirePermission(mayAnswer(sender, part));
    const fresh = readDice(body.dice, question.by).filter(
      ({ key }) => !part.answers.some((known) => known.key === key && "by" in known && known.by === question.by),
    );
    part.answers = part.answers.filter(({ key }) => key !== question.key);
    part.answers.push({ key: question.key, choice: textOf(body.choice) }, ...fresh);
    await transaction.resolve(index);
  },

  async apply(transaction, { sender }, index) {
    const part = transaction.part(index);
    requirePermission(index > 0 && mayApply(sender, part));
    if (part.stage === "applied" || transaction.part(0).stage === "undone") return;
    await transaction.resolve(index, true);
  },

  undo(transaction, { sender }, index) {
    requirePermission(index > 0 && mayUndo(sender, transaction.exchange, transaction.part(index)));
    transaction.undo(index);
  },

  /** The same dice are resolved again with the new damage, so armour, knockdown and the rest all follow from it. */
  async correct(transaction, { sender, body }, index) {
    const part = transaction.part(index);
    requirePermission(index > 0 && mayCorrect(sender, transaction.exchange, part));
    if (part.stage !== "applied" && part.stage !== "ready") return;
    const [correction, wasApplied] = [readCorrection(body.correction), part.stage === "applied"];
    transaction.undo(index);
    if (correction) part.correction = correction;
    else delete part.correction;
    await transaction.resolve(index, wasApplied);
  },

  async extend(transaction, { sender, body }, index) {
    const { exchange } = transaction;
    const blank = transaction.part(index);
    if (index === 0 || blank.target || blank.stage !== "applied") return;
    blank.revision += 1;
    for (const target of new Set(listOf(body.targets).map(textOf))) {
      if (!actorAt(target)) throw new RuleError("Refusal.NoActor");
      requirePermission(mayExtend(sender, exchange, target));
      if (exchange.parts.some((part) => part.target === target && part.stage !== "undone")) continue;
      await transaction.resolve(exchange.parts.push(newPart(target, blank.data, [...blank.answers])) - 1);
    }
  },
};

const CARD_HANDLERS: Record<string, Handler> = {
  /** Answers every open question with its default choice, and applies all damage. */
  async resolveAll(transaction, { sender }) {
    requirePermission(sender.isGM);
    for (let index = 0; index < transaction.exchange.parts.length; index++) {
      const part = transaction.part(index);
      for (let asked = 0; (part.stage === "waiting" || part.stage === "ready") && asked < MOST_QUESTIONS; asked++) {
        if (part.question) part.answers.push({ key: part.question.key, choice: part.question.fallback });
        await transaction.resolve(index, true);
      }
    }
  },

  undoAll(transaction, { sender }) {
    requirePermission(mayUndoAll(sender, transaction.exchange));
    undoAll(transaction);
  },

  async redoAll(transaction, { sender }) {
    requirePermission(sender.isGM);
    for (const index of indicesOf(transaction, ({ stage }) => stage === "undone"))
      await transaction.resolve(index, true);
  },
};

export function isCardRequest(op: string): boolean {
  return Object.hasOwn(PART_HANDLERS, op) || Object.hasOwn(CARD_HANDLERS, op);
}

/** Handles a card's button. A request with an old revision is a double click or lost a race, so it is ignored. */
export async function handleCardRequest(request: ReceivedRequest): Promise<void> {
  const { body } = request;
  const op = textOf(body.op);
  const transaction = transactionFor(textOf(body.card));
  const index = Number(body.part);
  const revisions = transaction.exchange.parts.map(({ revision }) => revision);
  const current = Object.hasOwn(PART_HANDLERS, op)
    ? transaction.part(index).revision === body.revision
    : String(revisions) === String(listOf(body.revisions));
  if (!current) return;
  await (PART_HANDLERS[op] ?? CARD_HANDLERS[op])?.(transaction, request, index);
  await transaction.commit();
}
