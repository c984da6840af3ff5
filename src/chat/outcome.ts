import { RuleError } from "../rules/errors.ts";
import type { Message } from "../rules/message.ts";
import { isRecord } from "../rules/shapes/fill.ts";

/** A card's id is derived from its request's id, so that handling the same request twice makes only one card. */
export function cardIdFor({ id }: { id: string }): string {
  return id.slice(1) + id.slice(0, 1);
}

export function refusalOf(message: ChatMessage.Implementation): Message | undefined {
  const source: unknown = message._source.system;
  const refusal = message.type === "request" && isRecord(source) ? source.refusal : undefined;
  return isRecord(refusal) && typeof refusal.key === "string" ? { ...refusal, key: refusal.key } : undefined;
}

/** Waits until the referee has handled a request, and returns its card's id. Throws if the request was refused. */
export async function outcomeOf(message: ChatMessage.Implementation | undefined): Promise<string> {
  const id = message?.id;
  if (!id) throw new RuleError("Refusal.Cancelled");
  if (message.type !== "request") return id;
  if (game.messages.has(id)) {
    await new Promise<void>((resolve) => {
      const hook = Hooks.on("deleteChatMessage", (deleted) => {
        if (deleted.id !== id) return;
        Hooks.off("deleteChatMessage", hook);
        resolve();
      });
    });
  }
  const refusal = refusalOf(message);
  if (refusal) throw new RuleError(refusal.key, refusal.data);
  return cardIdFor({ id });
}
