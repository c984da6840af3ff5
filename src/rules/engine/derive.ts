import type { Localizable } from "../message.ts";
import type { ActorData, Derived, Fighter, Occasion } from "../fighter.ts";
import { byKey } from "../shapes/fill.ts";
import { upToDate } from "../shapes/make.ts";
import { STATS, type Stat } from "../stats.ts";
import type { RuleOptions } from "./options.ts";
import { overridden } from "./overrides.ts";
import { runSteps } from "./pipeline.ts";
import type { Rulebook } from "./rule-set.ts";
import type { World } from "./world.ts";

export const DERIVE_STAGES = ["base", "grants", "limits", "attributes", "totals", "conditions"] as const;
export type DeriveStage = (typeof DERIVE_STAGES)[number];

export interface Derivation {
  book: Rulebook;
  options: RuleOptions;
  world: World;
  fighter: Fighter;
  /** It is an NPC, whose stats are printed totals that already count its attributes and training. */
  flat: boolean;
  add(stat: Stat, label: Localizable, value: number): void;
}

export const EMPTY_WORLD: World = { actor: () => undefined };

/** A pattern to copy, because an object that is built key by key is slow both to make and to read. */
const STAT_KEYS: Derived["stats"] = { ...byKey(STATS, () => []) };

function blankStats(): Derived["stats"] {
  const stats = { ...STAT_KEYS };
  for (const stat of STATS) stats[stat] = [];
  return stats;
}

/** Works out an actor's stats, each as a list of terms. The fighter shares the actor's data. */
export function derive(book: Rulebook, actor: ActorData, world = EMPTY_WORLD, occasion?: Occasion): Fighter {
  const derived: Derived = { stats: blankStats(), traits: [], thresholds: {}, rows: [] };
  if (occasion) derived.occasion = occasion;
  const fighter = { ...overridden(upToDate(actor)), derived };
  const add = (stat: Stat, label: Localizable, value: number) => {
    if (value) derived.stats[stat].push({ label, value });
  };
  runSteps(book.derive, { book, options: book.options, world, fighter, flat: actor.type === "npc", add });
  return fighter;
}

/** Works a fighter's stats out again, after a rule has changed what they depend on. */
export function rederive(play: { book: Rulebook; world: World }, fighter: Fighter): void {
  fighter.derived = derive(play.book, fighter, play.world).derived;
}
