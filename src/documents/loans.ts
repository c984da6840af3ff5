/**
 * Foundry's server lets only an actor's owners move its token. So a crew's players are lent their machine's ownership,
 * and the loan counts for its token and nothing else.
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

export function isLentTo({ id, isGM }: { id: string | null; isGM: boolean }, actor: Actor.Implementation | null) {
  return !isGM && actor?.type === "machine" && loansOf(actor).some(({ user }) => user === id);
}
