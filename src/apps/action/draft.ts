import { worldOf } from "../../documents/world.ts";
import { aimsAt, placeOf, targetedTokens, tokenOf, viewedScene } from "../../platform/scene.ts";
import { currentBook, lastChoices, rememberChoices } from "../../platform/settings.ts";
import { makeCommand, type Command, type Given, type PartialCommand } from "../../rules/engine/command.ts";
import { commandRule, type CommandRule } from "../../rules/engine/command-rule.ts";
import type { Field } from "../../rules/engine/form.ts";
import { preview } from "../../rules/engine/resolve.ts";
import { RuleError } from "../../rules/errors.ts";
import type { Trial } from "../feature.ts";

function valuesOf(fields: readonly Field[]): Record<string, Given> {
  return Object.fromEntries(fields.flatMap(({ id, value }) => (value === undefined ? [] : [[id, value]])));
}

/** A command being filled in. What the user has not touched follows the scene, or their last use of it. */
export class Draft {
  readonly rule: CommandRule;
  /** What the user has set this time. */
  readonly typed: Record<string, Given>;
  /** Names this command of this actor. It has no dots, being used as a key and in an element's id. */
  readonly key: string;

  constructor(
    readonly actor: Actor.Implementation | undefined,
    /** With no `targets`, it takes the user's. */
    readonly asked: PartialCommand,
  ) {
    if (actor?.pack) throw new RuleError("Refusal.InCompendium");
    this.rule = commandRule(currentBook(), asked.kind);
    this.typed = { ...asked.given };
    const parts = [actor?.uuid, asked.kind, asked.item, ...Object.values(asked.given ?? {}).map(String)];
    this.key = parts.join("-").replace(/[^\w-]/g, "-");
  }

  /** The command as it stands, with every input filled in, and what the rules make of it. */
  trial(): Trial {
    const [book, world] = [currentBook(), worldOf(viewedScene())];
    const bare = this.bare();
    const attempt = (given: Record<string, Given>) =>
      preview(book, world, { ...bare, given: { ...given, ...this.typed } });
    const last = lastChoices(this.key);
    let seen = attempt(last);
    // Whether an input is remembered can depend on the scene: a distance is, only while no target gives one.
    const stale = seen.fields.filter(({ id, remember }) => id in last && !remember).map(({ id }) => id);
    if (stale.length) seen = attempt(Object.fromEntries(Object.entries(last).filter(([id]) => !stale.includes(id))));
    return { book, world, preview: seen, command: { ...bare, given: { ...this.typed, ...valuesOf(seen.fields) } } };
  }

  async remember(fields: readonly Field[]): Promise<void> {
    const kept = fields.filter(({ remember }) => remember);
    if (kept.length) await rememberChoices(this.key, { ...lastChoices(this.key), ...valuesOf(kept) });
  }

  /** The command with only what the user has set. */
  bare(): Command {
    const { kind, item = "", targets } = this.asked;
    const scene = viewedScene();
    const token = this.actor && tokenOf(this.actor, scene);
    const aimed = targets ?? (this.rule.targeted ? aimsAt(targetedTokens(), token) : []);
    const origin = scene && token?.parent === scene ? { origin: placeOf(token, scene) } : {};
    return makeCommand({
      kind,
      actor: this.actor?.uuid ?? "",
      item,
      targets: aimed,
      given: { ...this.typed },
      ...origin,
    });
  }
}
