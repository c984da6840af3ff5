import { decodeKeys } from "../../data/stored-keys.ts";
import { updatePaths } from "../../platform/documents.ts";
import { warn } from "../../platform/notifications.ts";
import { RuleError } from "../../rules/errors.ts";
import { phrase, type Message } from "../../rules/message.ts";
import { isRecord } from "../../rules/shapes/fill.ts";
import { exchangeOf, hasPendingBatch, isRefereed } from "../exchange-store.ts";
import { isCardRequest, handleCardRequest } from "./card-requests.ts";
import { handleCommand, type ReceivedRequest } from "./commands.ts";
import { claimLeadership, LostLeadership, isElectedTab, isReferee, requireReferee } from "./election.ts";
import { textOf } from "./read-request.ts";
import { finishBatch } from "./transaction.ts";
import { handleInitiativeRequest, handleTurnRequest } from "./turns.ts";

/** A new referee waits this long, so that the previous referee's last write arrives first. */
const HANDOVER_MS = 400;
/** If the backlog waits this long, the referee's tab is taken to be closed, and the GM's other tab takes over. */
const STALL_MS = 3000;

/** The ids of requests and half-written exchanges, oldest first. Hooks keep it current, so the log is scanned once. */
const backlog = new Set<string>();
let hasTakenOver = false;
let isBusy = false;
let stallTimer: ReturnType<typeof setTimeout> | undefined;

function isUnfinished(message: ChatMessage.Implementation): boolean {
  return message.type === "request" || (isRefereed(message) && hasPendingBatch(message));
}

async function dispatchRequest(request: ReceivedRequest): Promise<void> {
  const op = textOf(request.body.op);
  if (op === "command") return handleCommand(request);
  if (op === "turn") return handleTurnRequest(request);
  if (op === "initiative") return handleInitiativeRequest(request);
  if (isCardRequest(op)) return handleCardRequest(request);
  throw new RuleError("Refusal.Unreadable");
}

function refusalFor(error: unknown): Message {
  if (error instanceof LostLeadership) throw error;
  const fault = error instanceof RuleError ? error.cause : error;
  if (fault) console.error(fault);
  return error instanceof RuleError
    ? phrase(error.key, error.data)
    : phrase("Refusal.Failed", { error: String(error) });
}

async function answerRequest(message: ChatMessage.Implementation): Promise<void> {
  const source = decodeKeys(message._source.system);
  const body = isRecord(source) && isRecord(source.request) ? source.request : {};
  const { author: sender, id } = message;
  try {
    if (sender && id) await dispatchRequest({ id, sender, body });
  } catch (error) {
    const refusal = refusalFor(error);
    if (game.messages.has(id ?? "")) await updatePaths(message, { "system.refusal": refusal });
  }
  requireReferee();
  if (game.messages.has(id ?? "")) await message.delete();
}

/** Finishes a half-written card. A batch that cannot be written is reported and dropped, so that play can go on. */
async function finishCard(message: ChatMessage.Implementation): Promise<void> {
  const exchange = exchangeOf(message);
  try {
    if (exchange && message.id) await finishBatch(message.id, exchange);
  } catch (error) {
    warn(refusalFor(error));
    await updatePaths(message, { "system.pending": [] });
  }
}

function nextInBacklog(): ChatMessage.Implementation | undefined {
  const waiting = [...backlog].flatMap((id) => game.messages.get(id) ?? []);
  return waiting.find(isRefereed) ?? waiting[0];
}

async function processBacklog(): Promise<void> {
  if (!isReferee()) return watchForStall();
  if (isBusy) return;
  isBusy = true;
  try {
    if (!hasTakenOver) await new Promise((resolve) => setTimeout(resolve, HANDOVER_MS));
    hasTakenOver = true;
    for (let message = nextInBacklog(); message && isReferee(); message = nextInBacklog()) {
      await (isRefereed(message) ? finishCard(message) : answerRequest(message)).catch((error: unknown) => {
        if (error instanceof LostLeadership) throw error;
        console.error(error);
      });
      backlog.delete(message.id ?? "");
    }
  } catch (error) {
    if (!(error instanceof LostLeadership)) throw error;
  } finally {
    isBusy = false;
  }
  if (!isReferee()) watchForStall();
}

function watchForStall(): void {
  hasTakenOver = false;
  clearTimeout(stallTimer);
  if (backlog.size && game.user.isActiveGM && !isElectedTab())
    stallTimer = setTimeout(() => void claimLeadership(), STALL_MS);
}

function updateBacklog(message: ChatMessage.Implementation): void {
  if (!message.id) return;
  if (game.messages.has(message.id) && isUnfinished(message)) backlog.add(message.id);
  else backlog.delete(message.id);
  void processBacklog();
}

/** Handles requests one at a time, for as long as this tab is the active GM's elected tab. */
export async function startReferee(): Promise<void> {
  for (const message of game.messages) if (message.id && isUnfinished(message)) backlog.add(message.id);
  Hooks.on("createChatMessage", updateBacklog);
  Hooks.on("updateChatMessage", updateBacklog);
  Hooks.on("deleteChatMessage", updateBacklog);
  Hooks.on("userConnected", () => void processBacklog());
  Hooks.on("updateUser", () => void processBacklog());
  await claimLeadership();
}
