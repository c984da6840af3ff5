/** Which kinds of row, and which of a row's `when` and `only`, mean something on an item. */
import { ROW, type Row } from "../../rules/effects/fields.ts";
import type { ItemData } from "../../rules/fighter.ts";
import { isOneOf, OTHER_BONUSES, SAVE_BONUSES, STATS, THRESHOLDS } from "../../rules/stats.ts";

type When = Row["when"];
export type Kind = Row["kind"];

// The shape's variants are the kinds of row.
const KINDS = Object.keys(ROW.kind === "variants" ? ROW.variants : {}) as Kind[];

/** By type of item, the usual one first. Any other type's rows apply always. */
const WHENS: Record<string, When[]> = {
  power: ["target", "switch", "always"],
  ability: ["always", "switch", "target", "hit"],
  weapon: ["always", "switch", "hit"],
  gun: ["hit", "always", "switch"],
  armor: ["always", "switch"],
  forcefield: ["always", "switch"],
  gear: ["always", "switch"],
  implant: ["always", "switch"],
};

/** What a hit can leave on its victim. */
const RIDERS: readonly Kind[] = ["condition", "stat", "trait", "damage"];

const WITH_A_WEAPON: readonly string[] = ["strike", "parry", "damage", "shoot", "disarm", "entangle", "pullPunch"];
const AGAINST_SOMETHING: readonly string[] = [...SAVE_BONUSES, "save", "parry", "dodge", "autoDodge", "roll"];

export function whensFor({ type, system }: ItemData, kind: Kind): When[] {
  const attacks = Object.values(system.effects).some((row) => row.kind === "attack");
  const all = new Set<When>([...(WHENS[type] ?? ["always"]), ...(attacks ? (["hit"] as const) : [])]);
  if (!RIDERS.includes(kind)) all.delete("hit");
  // A form that could never be left would be the owner's own.
  if (kind === "form") all.delete("always");
  return [...all];
}

/** A gun's or a weapon's condition is for whoever it hits, and its bonus for whoever holds it. */
export function usualWhen(item: ItemData, kind: Kind): When {
  const whens = whensFor(item, kind);
  if (kind === "condition" && whens.includes("target")) return "target";
  if (kind === "condition" && whens.includes("hit")) return "hit";
  return whens.find((when) => when !== "hit") ?? "always";
}

/** A pilot's training is a table of bonuses and moves. */
export function kindsFor(item: ItemData): Kind[] {
  return item.type === "training" ? ["stat", "trait"] : KINDS.filter((kind) => whensFor(item, kind).length);
}

/** Only a stat that has a total can be set or multiplied. */
export function hasTotal({ stat }: Row<"stat">): boolean {
  return isOneOf(STATS, stat);
}

export function isThreshold(row: Row): boolean {
  return row.kind === "stat" && isOneOf(THRESHOLDS, row.stat);
}

function situationsOf(row: Row): Row["only"][] {
  if (row.kind !== "stat" || row.how !== "add") return [];
  const [weapon, against] = [WITH_A_WEAPON.includes(row.stat), AGAINST_SOMETHING.includes(row.stat)];
  const isRolled = weapon || against || row.stat === "skill" || row.stat === "skills" || isOneOf(OTHER_BONUSES, row.stat);
  return [against && "against", weapon && "weapon", isRolled && "ticked"].filter((only) => only !== false) as Row["only"][];
}

export function onliesFor(item: ItemData, row: Row): Row["only"][] {
  const isBestowed = row.when === "target" || row.when === "hit";
  if (item.type === "training" || (row.kind === "condition" && isBestowed)) return ["none"];
  return ["none", ...situationsOf(row), "condition", ...(row.kind === "form" ? [] : (["ownForm", "otherForm"] as const))];
}
