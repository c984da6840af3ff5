import type { Tag } from "../../attack/tags.ts";
import { SCALES } from "../../shapes/common.ts";
import { choice, count, flag, group, int, list, text, type DataOf } from "../../shapes/shape.ts";
import { WARHEADS } from "../../shooting/fields.ts";

const GRENADE = group({
  /** Unique among the grenades of one owner. */
  id: count(),
  name: text(),
  dice: text(),
  scale: choice(SCALES, "md"),
  blast: count(),
  warhead: choice(WARHEADS, "other"),
  /** The tags that the explosion takes from the throw, such as its damage type. */
  tags: list(text<Tag>()),
  /** The kinds of its damage, and its owner's item, whose rider it has. */
  kinds: text(),
  item: text(),
  /** In feet, for whoever throws it back. */
  range: count(),
  save: int(),
  errorRange: count(),
  /** When the grenade was armed. A melee of 0 means that it is not in a running fight. */
  armed: group({ melee: count(), pass: count(), count: int() }),
  /** When it goes off: some passes after it was armed, on an initiative count. */
  due: group({ passes: count(1), count: int() }),
  /** The initiative counts for which it was held, from arming until it was last thrown. */
  held: count(),
  /** A `late` grenade becomes `silent` once its count has passed, since it then looks like a dud. */
  fate: choice(["sound", "dud", "late", "silent"], "sound"),
  /** The initiative counts by which a late grenade is delayed. */
  delay: count(),
  /** Ground zero, in feet. With no scene it is the offset from where it was aimed. */
  x: int(),
  y: int(),
  z: int(),
  placed: flag(),
  /** The id of the target that the throw hit. Ground zero moves with that actor. */
  follows: text(),
  /** With no scene, the ids of the actors who stand where it was aimed. */
  near: list(text()),
  seenBy: list(text()),
});
export type Grenade = DataOf<typeof GRENADE>;

export const FUSE_FIELDS = {
  /** The live grenades that this actor has armed, wherever they are now. */
  grenades: list(GRENADE),
  /** The live grenades that this actor has spotted. */
  grenadesSeen: list(group({ owner: text(), id: count() })),
};

export const GRENADE_FIELDS = {
  fuse: group({
    /** Off for a grenade that bursts on impact, and for a mine. */
    timed: flag(true),
    /** The target number for diving clear of the blast. */
    save: int(15, { min: 1, max: 100 }),
    /** The highest natural roll that causes a fuse error, before holding the grenade raises it. */
    errorRange: count(1, 19),
  }),
};
