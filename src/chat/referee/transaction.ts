import type { Exchange, Part } from "../../data/exchange.ts";
import { encodeKeys } from "../../data/stored-keys.ts";
import { worldOf } from "../../documents/world.ts";
import { writeBatch } from "../../documents/write.ts";
import { clearAreas, drawAreas } from "../../platform/areas.ts";
import { updatePaths } from "../../platform/documents.ts";
import { applyMode } from "../../platform/settings.ts";
import { callHooks, callCancellableHook } from "../../platform/system.ts";
import { audienceOf } from "../../platform/visibility.ts";
import { applyChanges, copy, differences, type Change } from "../../rules/engine/changes.ts";
import type { Answer } from "../../rules/engine/answers.ts";
import type { Resolution } from "../../rules/engine/resolve.ts";
import type { World } from "../../rules/engine/world.ts";
import { RuleError } from "../../rules/errors.ts";
import { phrase } from "../../rules/message.ts";
import type { ActorData } from "../../rules/fighter.ts";
import { rulebook } from "../../rules/registry.ts";
import { changesToUndo } from "../../rules/undo.ts";
import { createMessage, messageData, recipientsOf } from "../exchange-store.ts";
import { participantsOf } from "../participants.ts";
import { isQuestion, rollToEnd } from "../rolling.ts";
import { newPart, resolverOf } from "../send.ts";
import { requireReferee } from "./election.ts";

/**
 * The referee's work on one exchange for one request. Parts are resolved and undone against working copies of the
 * actors, each seeing what the last did. Nothing is written until `commit`, so a rule that throws leaves no trace.
 */
export class Transaction {
  readonly exchange: Exchange;
  readonly #stored: World;
  readonly #world: World;
  readonly #workingCopies = new Map<string, ActorData>();
  readonly #pendingHooks: (() => void)[] = [];

  constructor(
    readonly id: string,
    exchange: Exchange,
  ) {
    this.exchange = copy(exchange);
    this.#stored = worldOf(game.scenes.get(exchange.scene), exchange.round);
    this.#world = { ...this.#stored, actor: (uuid) => this.#workingCopies.get(uuid) ?? this.#stored.actor(uuid) };
  }

  part(index: number): Part {
    const part = this.exchange.parts[index];
    if (!part) throw new RuleError("Refusal.NoCard");
    return part;
  }

  /** Resolves the opening as far as it can, then a new part for each target, using the dice sent for that part. */
  async open(dice: readonly Answer[][] = [], confirmed = false): Promise<void> {
    const { reaches } = await this.#advance(0, true);
    if (this.part(0).stage !== "applied" || this.exchange.parts.length > 1) return;
    this.exchange.parts.push(...reaches.map(({ target, data }, index) => newPart(target, data, dice[index + 1] ?? [])));
    for (let index = 1; index < this.exchange.parts.length; index++) await this.resolve(index, confirmed);
  }

  /** Resolves a part as far as it can. Unless `confirmed`, damage waits for Apply if the world's setting says so. */
  async resolve(index: number, confirmed = false): Promise<void> {
    if (index === 0) return this.open([], confirmed);
    try {
      await this.#advance(index, confirmed || applyMode() === "automatic");
    } catch (error) {
      // A refusal, such as for a deleted target, fails only this part. Any other error cancels the whole request.
      if (!(error instanceof RuleError) || error.cause) throw error;
      const part = this.part(index);
      part.stage = "failed";
      part.report = { ...part.report, outcome: [phrase(error.key, error.data)], harmful: false };
    }
  }

  undo(index: number): void {
    const part = this.part(index);
    if (part.stage === "undone") return;
    const changes = changesToUndo(rulebook(this.exchange.options), this.#world, part.receipt);
    const event = { card: this.id, command: copy(this.exchange.command), target: part.target, changes };
    if (part.stage === "applied" && !callCancellableHook("preUndo", copy(event)))
      throw new RuleError("Refusal.Cancelled");
    this.#applyToCopies(changes);
    if (part.stage === "applied") this.#pendingHooks.push(() => callHooks("undo", event));
    Object.assign(part, { stage: "undone", revision: part.revision + 1, receipt: [] });
    delete part.question;
  }

  /** Stores the exchange with its planned changes, writes them, and then records that they are done. */
  async commit(): Promise<void> {
    const { exchange } = this;
    exchange.cast = participantsOf(exchange);
    exchange.pending = [...this.#workingCopies].flatMap(([uuid, after]) =>
      differences(this.#stored.actor(uuid) ?? after, after),
    );
    if (exchange.pending.length) exchange.batches += 1;
    const message = game.messages.get(this.id);
    requireReferee();
    if (message) {
      const { cast, parts, pending, batches } = exchange;
      await updatePaths(message, {
        whisper: recipientsOf(exchange),
        system: encodeKeys({ cast, parts, pending, batches }),
      });
    } else if (!(await createMessage({ ...messageData("exchange", exchange), _id: this.id }))) {
      throw new RuleError("Refusal.Cancelled");
    }
    await finishBatch(this.id, exchange);
    for (const fire of this.#pendingHooks) fire();
  }

  async #advance(index: number, confirmed: boolean): Promise<Resolution> {
    const part = this.part(index);
    const { visibility, sender, command } = this.exchange;
    const display = { audience: audienceOf(visibility, sender), interactive: false };
    part.revision += 1;
    delete part.question;
    const result = await rollToEnd(resolverOf(this.exchange, index, this.#world), part.answers, display);
    const { need, report, changes, kept } = result;
    part.report = report;
    part.stage = need ? "waiting" : "ready";
    if (need && isQuestion(need.ask)) part.question = { ...need.ask, key: need.key };
    if (need) return result;
    part.answers.push(...kept);
    const event = { card: this.id, command: copy(command), target: part.target, changes };
    if ((report.harmful && !confirmed) || !callCancellableHook("preApply", copy(event))) return result;
    this.#applyToCopies(changes);
    Object.assign(part, { stage: "applied", receipt: changes });
    this.#pendingHooks.push(() => callHooks("apply", event));
    return result;
  }

  #applyToCopies(changes: readonly Change[]): void {
    for (const uuid of new Set(changes.map(({ actor }) => actor))) {
      const actor = this.#workingCopies.get(uuid) ?? copy(this.#stored.actor(uuid));
      if (!actor) continue;
      applyChanges(actor, changes);
      this.#workingCopies.set(uuid, actor);
    }
  }
}

/** Writes an exchange's stored batch. Each document records the batch's id, so a repeat writes nothing twice. */
export async function finishBatch(
  id: string,
  { pending, batches, round, parts, scene: sceneId, visibility }: Exchange,
): Promise<void> {
  await writeBatch({ id: `${id}:${batches}`, changes: pending, round, guard: requireReferee });
  const [scene, opening] = [game.scenes.get(sceneId), parts[0]];
  requireReferee();
  if (scene && opening?.report.areas.length && visibility === "public") {
    if (opening.stage === "undone") await clearAreas(scene, id);
    else if (batches <= 1) await drawAreas(scene, id, opening.report.areas);
  }
  const message = game.messages.get(id);
  if (message && pending.length) await updatePaths(message, { "system.pending": [] });
}
