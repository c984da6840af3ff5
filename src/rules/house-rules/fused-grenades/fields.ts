import type { Tag } from "../../attack/tags.ts";
import { SCALES } from "../../shapes/common.ts";
import { choice, count, flag, group, int, list, text, type DataOf } from "../../shapes/shape.ts";
import { WARHEADS } from "../../shooting/fields.ts";

const GRENADE = group({
  /** Unique among its owner's. */
  id: count(),
  name: text(),
  dice: text(),
  scale: choice(SCALES, "md"),
  blast: count(),
  warhead: choice(WARHEADS, "other"),
  /** What later steps need to know of its blow, such as its damage type. */
  tags: list(text<Tag>()),
  /** In feet, for whoever throws it back. */
  range: count(),
  save: int(),
  errorRange: count(),
  /** When it was armed. A melee of 0 means that its fight has ended. */
  armed: group({ melee: count(), pass: count(), count: int() }),
  /** When it goes off: some passes after it was armed, on an initiative count. */
  due: group({ passes: count(1), count: int() }),
  /** Initiative counts from its arming until it left the last hand. */
  held: count(),
  /** A late one is `silent` once its count has passed, since it then looks like a dud. */
  fate: choice(["sound", "dud", "late", "silent"], "sound"),
  /** The counts by which it is late. */
  delay: count(),
  /** Ground zero, in feet. With no scene it is the offset from where it was aimed. */
  x: int(),
  y: int(),
  placed: flag(),
  /** Whoever it was thrown at and hit, who stays at ground zero. */
  follows: text(),
  /** With no scene, those who stand where it was aimed. */
  near: list(text()),
  seenBy: list(text()),
});
export type Grenade = DataOf<typeof GRENADE>;

export const FUSE_FIELDS = {
  /** The live grenades that it has armed, wherever they have got to since. */
  grenades: list(GRENADE),
  /** The live grenades that it has spotted. */
  grenadesSeen: list(group({ owner: text(), id: count() })),
};

export const GRENADE_FIELDS = {
  fuse: group({
    /** Off for a grenade that bursts on impact, and for a mine. */
    timed: flag(true),
    /** The total that a dive from it must reach. */
    save: int(15, { min: 1, max: 100 }),
    /** The highest natural roll that is an error, before any count is held. */
    errorRange: count(1, 19),
  }),
};
