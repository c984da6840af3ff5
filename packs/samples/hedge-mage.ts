import type { PackActor } from "../entry.ts";
import { GRIMOIRE } from "../powers/grimoire.ts";

const full = (points: number) => ({ value: points, max: points });

export default [
  {
    name: "Hedgerow Magus",
    icon: "wizard-face",
    type: "npc",
    system: {
      notes: "<p>Walks from village to village with a dozen spells, and would rather stop a fight than win it.</p>",
      level: 5,
      attributes: { iq: 15, me: 15, ma: 13, ps: 10, pp: 12, pe: 14, pb: 9, spd: 11 },
      hp: full(33),
      sdc: full(18),
      ppe: full(160),
      bonuses: { actions: 4, parry: 2, dodge: 2, roll: 2, magic: 2, horror: 2 },
    },
    items: Object.values(GRIMOIRE),
  },
] satisfies PackActor[];
