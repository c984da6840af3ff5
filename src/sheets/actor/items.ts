import { breakdown } from "../../apps/kit/breakdown.ts";
import { t } from "../../platform/localize.ts";
import type { ItemData, ItemType } from "../../rules/fighter.ts";
import { factsOf } from "./item-facts.ts";
import { protectionView } from "./protection.ts";
import { commandView, inUseTest, offered, type SheetScope } from "./scope.ts";

export type ItemRow = ReturnType<typeof rowOf>;

/** Clicking the name of an item of these types runs its main command. Any other item opens its sheet. */
const USED_BY_NAME: readonly ItemType[] = ["weapon", "gun", "skill", "power"];

/** The tooltip of the weight carried lists this many of the heaviest items. */
const MOST_LOADS = 8;

/** Each list's kinds of item, and the compendium that has some. */
const LISTS = {
  weapons: { types: ["gun", "weapon"], pack: "armory" },
  protection: { types: ["armor", "forcefield"], pack: "armory" },
  gear: { types: ["gear"], pack: "armory" },
  implants: { types: ["implant"], pack: "origins" },
  skills: { types: ["skill"], pack: "skills" },
  training: { types: ["style", "proficiency", "training"], pack: "training" },
  powers: { types: ["power"], pack: "powers" },
  origins: { types: ["race", "class"], pack: "origins" },
} satisfies Record<string, { types: ItemType[]; pack: string }>;

function weightOf({ system }: ItemData): number {
  return "weight" in system ? system.weight * system.quantity : 0;
}

function pounds(weight: number): string {
  return t("Sheet.Pounds", { weight: Number(weight.toFixed(2)).toLocaleString(game.i18n.lang) });
}

/** An item's line in a list, for the `leyfall.item` partial. */
export function rowOf(scope: SheetScope, item: ItemData, inUse?: boolean) {
  const { id, name, type, system } = item;
  const { facts, warnings = [], ...rest } = factsOf(scope.book, scope.fighter, item);
  const commands = offered(scope, item).flatMap((offer) => (offer.minor ? [] : [commandView(offer, id)]));
  const first = commands.findIndex(({ kind }) => kind === "attack" || kind === "skill");
  const [main] = USED_BY_NAME.includes(type) ? commands.splice(Math.max(first, 0), 1) : [];
  return {
    ...{ id, name, type, main, commands, ...rest },
    img: scope.actor.items.get(id)?.img,
    facts: facts.filter(Boolean).join(" · "),
    warnings: warnings.filter(Boolean),
    use:
      inUse === undefined
        ? undefined
        : { on: inUse, label: t(type === "style" ? "Sheet.InUse" : "Data.equipped.label") },
    load:
      "weight" in system
        ? { quantity: system.quantity, weight: system.weight ? pounds(weightOf(item)) : "" }
        : undefined,
  };
}

export function listOf(id: keyof typeof LISTS, rows: ItemRow[]) {
  const { types, pack }: { types: ItemType[]; pack: string } = LISTS[id];
  const labels = { title: t(`List.${id}.title`), empty: t(`List.${id}.empty`), add: t(`List.${id}.add`) };
  return { id, ...labels, types: types.join(" "), pack, rows: rows.filter(({ type }) => types.includes(type)) };
}

/** Every list of an actor's sheet. `ready` is what a fight needs: equipped weapons, armour and forcefields. */
export function itemLists(scope: SheetScope) {
  const { fighter } = scope;
  const inUse = inUseTest(fighter);
  const rows = fighter.items.map((item) => rowOf(scope, item, inUse(item)));
  const used = rows.filter(({ use }) => use?.on);
  const armed = used.filter(({ type, commands }) => type === "implant" && commands.length);
  const [weapons, skills] = [listOf("weapons", used), listOf("skills", rows)];
  skills.rows.sort((first, second) => first.name.localeCompare(second.name));
  const weight = pounds(fighter.items.reduce((sum, item) => sum + weightOf(item), 0));
  const heaviest = fighter.items.filter(weightOf).sort((first, second) => weightOf(second) - weightOf(first));
  const loads = heaviest.slice(0, MOST_LOADS).map((item) => ({ label: item.name, value: pounds(weightOf(item)) }));
  const rest = heaviest.slice(MOST_LOADS).reduce((sum, item) => sum + weightOf(item), 0);
  if (rest) loads.push({ label: t("Sheet.TheRest"), value: pounds(rest) });
  return {
    ready: {
      weapons: { ...weapons, rows: [...weapons.rows, ...armed] },
      ...protectionView(fighter, rows),
      fields: used.filter(({ type }) => type === "forcefield"),
    },
    carried: (["weapons", "protection", "gear", "implants"] as const).map((id) => listOf(id, rows)),
    weight,
    weightTerms: JSON.stringify([...loads, ...breakdown([], weight)]),
    skills,
    training: listOf("training", rows),
    powers: listOf("powers", rows),
    origins: listOf("origins", rows),
  };
}
