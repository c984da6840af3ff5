import { confirmLeadership } from "./lease.ts";

/** A request as it arrived. */
export interface ReceivedRequest {
  id: string;
  sender: User.Implementation;
  body: Record<string, unknown>;
  message: ChatMessage.Implementation;
}

/** Thrown to stop work on a request that has been cancelled. */
export class Withdrawn extends Error {}

/** Call it before the first write that a request causes. After that write, the work has to be finished. */
export async function requireWanted({ id, message }: ReceivedRequest): Promise<void> {
  await confirmLeadership(message);
  if (!game.messages.has(id)) throw new Withdrawn();
}
