import { warn } from "../../platform/notifications.ts";
import { phrase } from "../../rules/message.ts";
import { skillsWithPoints } from "../../rules/house-rules/mercury/reconciling.ts";
import { act } from "../action/act.ts";

export async function reconcileEveryone(): Promise<void> {
  const targets = game.actors
    .filter(({ fighter }) => skillsWithPoints(fighter).length > 0)
    .map(({ uuid }) => ({ id: uuid }));
  if (targets.length) await act(undefined, { kind: "reconcile", targets });
  else warn(phrase("Refusal.NothingToReconcile"));
}
