import type { PackActor } from "../entry.ts";
import { INKBOUND, KILN_DRAKE } from "../origins/gifted.ts";
import { full, pick } from "../pick.ts";
import { ABILITIES, GRUDGE_EDGE, STORM_LANTERN } from "../powers/abilities.ts";
import styles from "../training/styles.ts";

const { kilnBreath, pedlarsGuise, inkedHook, inkedShell, inkedEel, inkedTide } = ABILITIES;

export const PSYCHIC: PackActor = {
  name: "Sefa Longmemory",
  icon: "third-eye",
  type: "character",
  system: {
    level: 3,
    attributes: { iq: 12, me: 19, ma: 10, ps: 13, pp: 15, pe: 13, pb: 11, spd: 16 },
    hp: full(24),
    sdc: full(30),
    isp: full(64),
    psychic: "master",
    notes: "<p>Goes unarmed through every checkpoint, and has forgiven nobody.</p>",
  },
  items: [GRUDGE_EDGE, ...pick(styles, "Hand to Hand: Expert")],
};

export const DRAKE: PackActor = {
  name: "Old Clinker",
  icon: "dragon-head",
  type: "npc",
  squares: 3,
  system: {
    level: 3,
    attributes: { iq: 15, me: 14, ma: 13, ps: 27, pp: 13, pe: 21, pb: 14, spd: 30 },
    mdc: full(170),
    strength: "supernatural",
    horrorFactor: 12,
    bonuses: { actions: 4, strike: 2, parry: 3, dodge: 2, magic: 3 },
    notes: "<p>A kiln drake who sells very good pots, and remembers who haggled.</p>",
  },
  items: [KILN_DRAKE, kilnBreath, pedlarsGuise],
};

export const FERRYMAN: PackActor = {
  name: "Joss Tidemark",
  icon: "ink-swirl",
  type: "character",
  system: {
    level: 4,
    attributes: { iq: 10, me: 14, ma: 12, ps: 18, pp: 15, pe: 17, pb: 10, spd: 15 },
    hp: full(32),
    sdc: full(46),
    ppe: full(58),
    notes: "<p>Has room left on one calf. The tide around his ankles will not come in before level 7.</p>",
  },
  items: [INKBOUND, inkedHook, inkedShell, inkedEel, inkedTide, ...pick(styles, "Hand to Hand: Expert")],
};

export const TINKER: PackActor = {
  name: "Pim Garnet",
  icon: "old-lantern",
  type: "character",
  system: {
    level: 2,
    attributes: { iq: 17, me: 15, ma: 12, ps: 10, pp: 13, pe: 12, pb: 10, spd: 13 },
    hp: full(18),
    sdc: full(20),
    ppe: full(24),
    isp: full(40),
    psychic: "major",
    notes: "<p>An apprentice who left with the master's lantern, and feeds it with whatever she has.</p>",
  },
  items: [STORM_LANTERN, ...pick(styles, "Hand to Hand: Basic")],
};

export default [PSYCHIC, DRAKE, FERRYMAN, TINKER];
