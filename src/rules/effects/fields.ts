import { zoneShape } from "../powers/fields.ts";
import { BODY_PARTS } from "../protection/fields.ts";
import { LEVEL, SCALES } from "../shapes/common.ts";
import { choice, count, decimal, dice, flag, group, int, list, rows, text, variants } from "../shapes/shape.ts";
import type { DataOf } from "../shapes/shape.ts";
import { STATS, THRESHOLDS } from "../stats.ts";
import { TIME_UNITS } from "../time.ts";

const EVERY_ROW = {
  /** It applies from this level of its owner, or of whoever uses it on a target. */
  level: LEVEL,
  /** `always` is while the item is equipped. `target` lasts for the item's duration, on whoever it is used on. */
  when: choice(["always", "switch", "target", "hit"], "always"),
  only: choice(["none", "against", "weapon", "ticked", "condition", "ownForm", "otherForm"], "none"),
  /** The save or damage kind, the weapon, the tick-box's label or the condition that `only` needs. */
  onlyWith: text(),
};

const POINTS = {
  amount: int(),
  /** Rolled into `amount`: once when the item first reaches an actor, or each time that it is used on a target. */
  dice: dice(),
  /** Added for each level from the row's own. Dice that nobody rolls count as their average. */
  perLevel: dice(),
};

/** One thing that an item or a running effect does. */
export const ROW = variants(EVERY_ROW, {
  stat: {
    stat: choice([...STATS, ...THRESHOLDS, "autoDodge", "skill", "save"], "strike"),
    /** The name of the skill or the save. */
    subject: text(),
    how: choice(["add", "set", "multiply"], "add"),
    ...POINTS,
    times: decimal(2),
  },
  trait: { trait: text() },
  condition: { condition: text() },
  damage: {
    taken: choice(["immune", "half", "double", "only", "asHitPoints"], "half"),
    /** Open words, with commas. */
    kinds: text(),
  },
  layer: {
    name: text(),
    /** From the outside in. A worn suit is between `over` and `under`, and `body` is a part's own points. */
    place: choice(["field", "over", "under", "body"], "field"),
    location: choice(["all", ...BODY_PARTS], "all"),
    scale: choice(SCALES, "md"),
    ...POINTS,
    /** Damage is stored in place of what is left, so that the points follow the level. */
    lost: count(),
  },
  attack: {
    name: text(),
    dice: dice("1D6"),
    perLevel: dice(),
    scale: choice(SCALES, "md"),
    kinds: text(),
    proficiency: text(),
    strike: int(),
    parry: int(),
    actions: int(1, { min: 1, max: 20 }),
    /** In feet. With a range of 0 it strikes only up close. */
    reach: count(5),
    range: count(),
    edged: flag(),
  },
  regenerate: { dice: dice("1D6"), unit: choice(TIME_UNITS, "melee") },
  form: {
    name: text(),
    img: text(),
    /** The token's width and height in squares; 0 leaves them. */
    size: decimal(),
  },
});

export type Row<Kind extends string = string> = Extract<DataOf<typeof ROW>, { kind: Kind }>;
export type Rows = Record<string, Row>;

export const EFFECT_FIELDS = { effects: rows(ROW) };

/** Whom an item's `hit` rows reach, and for how long. */
export const RIDER_FIELDS = {
  rider: group({
    /** The name of the save; blank for none. */
    save: text(),
    /** 0 for the save's own target number. */
    needs: count(0, 100),
    /** In feet; 0 for only whoever is hit. */
    radius: count(0, 100_000),
    around: choice(["target", "user"], "target"),
    /** Blank until it is ended. */
    duration: group({ amount: dice(), unit: choice(TIME_UNITS, "melee") }),
  }),
};

export const RUNNING_FIELDS = {
  running: list(
    group({
      /** Starting an effect again replaces the one with its id. */
      id: text(),
      name: text(),
      /** The actor whose item started it, and that item. */
      by: text(),
      item: text(),
      /** The melees left, this one included; 0 until it is ended. */
      melees: count(),
      /** The actor's own item is switched on. Its rows are read from the item, so `effects` is empty. */
      switched: flag(),
      /** The area that it keeps on the scene, if it has one. */
      zones: list(zoneShape(EFFECT_FIELDS)),
      ...EFFECT_FIELDS,
    }),
  ),
  /** The last rest that passed for the actor, and the melees at which its latest part began and has got to. */
  downtime: group({ id: text(), from: int(), now: int() }),
};

export type Running = DataOf<typeof RUNNING_FIELDS.running>[number];
