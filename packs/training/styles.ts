import type { Stat, Threshold } from "../../src/rules/stats.ts";
import type { PackItem } from "../entry.ts";

/** For each stat, what is gained at each level. A threshold's amount is the natural roll that it needs. */
type Progression = Partial<Record<Stat | Threshold, Record<number, number>>>;

function style(
  name: string,
  icon: string,
  text: string,
  gains: Progression,
  moves: string[],
  from = 1,
): PackItem<"style"> {
  const rows = Object.entries(gains)
    .flatMap(([stat, steps]) =>
      // Object.entries forgets that the keys are stats and thresholds.
      Object.entries(steps).map(([level, amount]) => ({
        kind: "stat" as const,
        level: Number(level),
        stat: stat as keyof Progression,
        amount,
      })),
    )
    .sort((first, second) => first.level - second.level);
  return {
    name: `Hand to Hand: ${name}`,
    icon,
    type: "style",
    system: {
      description: `<p>${text}</p>`,
      effects: Object.fromEntries([
        ...rows.map((row) => [`${row.stat}${row.level}`, row]),
        ...moves.map((trait) => [`trait-${trait}`, { kind: "trait", level: from, trait }]),
      ]),
    },
  };
}

export default [
  style(
    "Basic",
    "punch",
    "Enough drill to keep a guard up, and no special moves. From level 13 a blunt blow knocks out someone who is caught unaware.",
    {
      actions: { 1: 2, 4: 1, 9: 1, 15: 1 },
      strike: { 5: 1, 12: 1 },
      parry: { 2: 2, 11: 1 },
      dodge: { 2: 2, 11: 1 },
      damage: { 7: 2, 14: 2 },
      roll: { 1: 2, 10: 2 },
      critical: { 6: 19 },
    },
    ["sneakKnockout"],
    13,
  ),
  style(
    "Expert",
    "high-punch",
    "A professional soldier's fighting, with sweeps, hooks and holds.",
    {
      actions: { 1: 2, 4: 1, 9: 1, 14: 1 },
      strike: { 3: 2 },
      parry: { 2: 3, 12: 2 },
      dodge: { 2: 3, 12: 2 },
      damage: { 10: 3 },
      roll: { 1: 2 },
      critical: { 6: 18 },
      knockout: { 11: 18 },
      deathBlow: { 15: 20 },
    },
    ["backwardSweep", "bodyBlock", "legHook", "neckHold", "legHold"],
  ),
  style(
    "Martial Arts",
    "high-kick",
    "Years in a school of unarmed combat, with leaping kicks and flips as well as holds.",
    {
      actions: { 1: 2, 4: 1, 9: 1, 14: 1 },
      strike: { 2: 2 },
      parry: { 2: 3, 12: 2 },
      dodge: { 2: 3, 12: 2 },
      damage: { 11: 4 },
      roll: { 1: 3 },
      critical: { 6: 18 },
      knockout: { 13: 18 },
      deathBlow: { 15: 20 },
    },
    [
      "backwardSweep",
      "bodyBlock",
      "jumpKick",
      "backflipDefence",
      "backflipEscape",
      "dropKick",
      "legHook",
      "neckHold",
      "legHold",
    ],
  ),
  style(
    "Assassin",
    "cloak-dagger",
    "All attack and little defence, meant to end a fight before it starts. It begins with one action and gains two at level 2.",
    {
      actions: { 1: 1, 2: 2, 5: 1, 8: 1, 13: 1 },
      strike: { 1: 2, 11: 2, 15: 2 },
      parry: { 6: 3 },
      dodge: { 6: 3 },
      damage: { 4: 4, 14: 2 },
      roll: { 3: 3 },
      critical: { 10: 19 },
      knockout: { 7: 17 },
      deathBlow: { 12: 20 },
    },
    ["bodyBlock", "dropKick", "legHook", "neckHold", "armHold", "bodyFlip"],
  ),
];
