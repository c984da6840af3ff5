import { lookOf } from "../../documents/running.ts";
import { POOLS } from "../../rules/stats.ts";
import { effectsView } from "../shared/effects-view.ts";
import { allSections, drawSections } from "../shared/sections.ts";
import { actionsOf, attributesOf, combatStats, poolsOf } from "./stats.ts";
import { rollLists } from "./rolls.ts";
import { itemLists } from "./items.ts";
import { commandView, offered, type SheetScope } from "./scope.ts";
import { conditionsOf, traitsOf } from "./conditions.ts";

/** What the `header` part draws. */
export function headerContext(scope: SheetScope, root: string): object {
  // Inputs show what is stored, and not what an Active Effect makes of it.
  const [{ fighter }, stored] = [scope, scope.actor.plain.system];
  return {
    formImg: lookOf(fighter)?.img,
    level: stored.level,
    autoDefend: stored.autoDefend,
    pools: poolsOf(fighter, root, stored),
    actions: actionsOf(fighter, root),
    attributes: attributesOf(fighter, root),
    conditions: conditionsOf(scope),
  };
}

/** What the other parts draw. */
export async function bodyContext(scope: SheetScope, root: string): Promise<object> {
  const { actor, fighter } = scope;
  const [offers, sections] = [offered(scope), await drawSections(actor, root, allSections(actor), fighter)];
  return {
    ...itemLists(scope),
    commands: offers.flatMap((offer) => (offer.minor ? [] : [commandView(offer)])),
    hasMore: offers.some(({ minor }) => minor),
    combat: combatStats(fighter, root),
    saves: rollLists(fighter),
    traits: traitsOf(scope),
    effects: effectsView(actor),
    sections: sections.filter(({ prose }) => !prose),
    texts: sections.filter(({ prose }) => prose),
    blank: POOLS.every((pool) => !fighter.derived.stats[pool].length),
  };
}
