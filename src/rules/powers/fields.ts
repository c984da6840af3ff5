import { SCALES, supply } from "../shapes/common.ts";
import { choice, count, dice, flag, group, int, list, text } from "../shapes/shape.ts";
import { TIME_UNITS } from "../time.ts";

export const PSYCHIC_TIERS = ["none", "minor", "major", "master"] as const;
const POWER_KINDS = ["spell", "ritual", "psionic"] as const;
const POWER_EFFECTS = ["none", "damage", "heal"] as const;

export const REGENERATION = group({ amount: dice(), unit: choice(TIME_UNITS, "melee") });

export const CASTER_FIELDS = {
  psychic: choice(PSYCHIC_TIERS, "none"),
  /** The number that those who see the actor must save against; 0 for none. */
  horrorFactor: count(0, 100),
  regeneration: REGENERATION,
  /** Days that a doctor has been treating the present wounds. */
  daysInCare: count(),
  /** P.P.E. drawn beyond the pool's maximum. It is spent first, and soon fades. */
  surplus: count(),
  /** The slow spell or trance being prepared. It counts only with the `casting` or `trance` condition. */
  casting: group({ item: text(), melees: count(), targets: list(text()) }),
  /** The actions that must still pass in the melee in which `casting.melees` runs out. */
  castingWait: count(),
  /** P.P.E. that others have drawn from it since it last rested. */
  ppeDrawn: count(),
};

/** Whom a power or an ability reaches, for how long, and what it does besides its rows. */
export const USE_FIELDS = {
  selfOnly: flag(),
  /** In feet; 0 for touch. */
  range: count(),
  /** The most targets that the power can have; 0 for any number. */
  targets: count(1, 1000),
  /** In feet, for a power that catches everyone in an area. */
  radius: count(0, 100_000),
  /** Blank for a power that is over at once, or that lasts until it is ended. */
  duration: group({ amount: dice(), unit: choice(TIME_UNITS, "melee"), perLevel: flag() }),
  /** What a successful save does. */
  save: choice(["none", "negates", "halves"], "none"),
  effect: choice(POWER_EFFECTS, "none"),
  /** The dice of damage or of healing. */
  amount: dice("2D6"),
  perLevel: flag(),
  scale: choice(SCALES, "md"),
  /** Its damage needs a strike roll, and can be defended against. */
  aimed: flag(true),
  strike: int(),
  /** The kinds of its damage: open words, with commas. */
  kinds: text(),
};

export const POWER_FIELDS = {
  kind: choice(POWER_KINDS, "spell"),
  /** A spell's level sets its casting time. */
  level: int(1, { min: 1, max: 15 }),
  /** In P.P.E. or I.S.P. */
  cost: count(5),
  /** A trance or a ritual's ceremony; blank for none. */
  preparation: group({ amount: dice(), unit: choice(TIME_UNITS, "melee") }),
  ...USE_FIELDS,
  /** A psychic sense, which ley lines scramble. */
  sense: flag(),
};

export const BATTERY_FIELDS = {
  battery: group({ kind: choice(["none", "battery", "artifact", "spent"], "none"), ...supply() }),
};
