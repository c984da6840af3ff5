import { RuleError } from "../errors.ts";
import type { Localizable } from "../message.ts";
import type { Fighter, ItemData } from "../fighter.ts";
import type { Command, InputValue, TargetedHit } from "./command.ts";
import type { Entry } from "./pipeline.ts";
import type { Play } from "./play.ts";
import type { Rulebook } from "./rule-set.ts";

/** A button that a sheet shows for a command. */
export interface Offer {
  kind: string;
  label: Localizable;
  /** Font Awesome classes. */
  icon: string;
  given?: Record<string, InputValue>;
  /** It is seldom used, so the sheet puts it in a menu. */
  minor?: boolean;
}

export interface CommandRule<Data = unknown> extends Entry {
  icon: string;
  gmOnly?: boolean;
  /** Runs on one click, with no dialog, unless it would be refused. */
  quick?: boolean;
  /** Ignores the user's targets unless this is set. */
  targeted?: boolean;
  /** Whether sheets show it for this fighter (when `item` is undefined) or for this item; or a list of its variants. */
  offered?(fighter: Fighter, item: ItemData | undefined, book: Rulebook): boolean | Partial<Offer>[];
  /** Whether it happens by itself before this turn, as a fuse does. Running it must make this false. */
  dueAt?(fighter: Fighter, turn: { melee: number; pass: number; initiative: number }): boolean;
  /** Runs once, for the actor. */
  open(play: Play, command: Command): TargetedHit<Data>[] | undefined;
  /** Runs for each target that `open` returned, as that target's owner answers. */
  land?(play: Play, hit: TargetedHit<Data>): void;
}

/** The buttons for a fighter, or for one of its items. */
export function offersFor(book: Rulebook, fighter: Fighter, item?: ItemData): Offer[] {
  return book.commands.flatMap((rule) => {
    const offered = rule.offered?.(fighter, item, book) ?? false;
    const plain = { kind: rule.id, label: { key: `Command.${rule.id}` }, icon: rule.icon };
    if (Array.isArray(offered)) return offered.map((variant) => ({ ...plain, ...variant }));
    return offered ? [plain] : [];
  });
}

export function commandRule(book: Rulebook, kind: string): CommandRule {
  const rule = book.commands.find(({ id }) => id === kind);
  if (!rule) throw new RuleError("Refusal.NoCommand", { kind });
  return rule;
}
