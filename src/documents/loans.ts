/**
 * Foundry's server lets only an actor's owners move its token. So a crew's players are lent their machine's ownership,
 * which our own sheets and rights do not count.
 */
import { flagOf } from "../platform/documents.ts";

export interface Loan {
  user: string;
  /** The level that the user had before; null for the machine's default. */
  level: number | null;
}

export function loansOf(machine: Actor.Implementation): Loan[] {
  const loans = flagOf(machine, "loans");
  // Only the referee writes this flag.
  return Array.isArray(loans) ? (loans as Loan[]) : [];
}

export function isLentTo({ id, isGM }: User.Implementation, actor: Actor.Implementation | null): boolean {
  return !isGM && actor?.type === "machine" && loansOf(actor).some(({ user }) => user === id);
}

/** Whether a user owns an actor, and has not just been lent it. */
export function ownsOutright(user: User.Implementation, actor: Actor.Implementation | undefined): boolean {
  return user.isGM || (!!actor?.testUserPermission(user, "OWNER") && !isLentTo(user, actor));
}
