import { warn } from "../platform/notifications.ts";
import { same } from "../rules/engine/changes.ts";
import type { Command } from "../rules/engine/command.ts";
import { RuleError } from "../rules/errors.ts";
import { asMessage, recordIn, replyId, waitingRequests } from "./waiting.ts";

/** A refusal that comes at once, to a user who is looking and has nothing to decide, needs no more than a warning. */
export function isFleeting(refusal: ChatMessage.Implementation): boolean {
  const request = waitingRequests().find((each) => replyId(each, "refusal") === refusal.id);
  return !!request?.isSentHere && !request.isSlow && !document.hidden && !recordIn(refusal, "request").op;
}

export function announceRefusal(message: ChatMessage.Implementation): void {
  const reason = message.type === "refusal" && message.isAuthor && asMessage(recordIn(message, "reason"));
  if (!reason) return;
  warn(reason);
  if (isFleeting(message)) void message.delete();
}

/** A user who sees nothing happen tries again, and every try would be played once the GM woke. */
export function refuseRetry({ kind, actor, item, targets }: Command): void {
  const aim = (list: unknown) => (Array.isArray(list) ? list.map((target) => Object(target).id) : []);
  const isRetry = waitingRequests().some(({ body, isSlow }) => {
    const earlier: Record<string, unknown> = Object(body.command);
    return (
      isSlow &&
      same([earlier.kind, earlier.actor, earlier.item, aim(earlier.targets)], [kind, actor, item, aim(targets)])
    );
  });
  if (isRetry && game.users.activeGM) throw new RuleError("Refusal.AlreadyWaiting");
}
