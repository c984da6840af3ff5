/** Fighters with round numbers, for abilities, switches and devices. */
import { offersFor } from "../../../src/rules/engine/command-rule.ts";
import { itemById } from "../../../src/rules/fighter.ts";
import { full } from "../../support/actors.ts";
import { fight } from "../../support/fight.ts";

export const ability = (name, system) => ({ name, type: "ability", system });

export const POST = {
  name: "Post",
  type: "npc",
  system: { mdc: full(500), bonuses: { actions: 4, dodge: -20, parry: -20 } },
};

/** Ida, a level 3 NPC with four actions, 50 P.P.E. and 50 I.S.P., faces a post. */
export function withItems(items, { system, others = [POST], ...options } = {}) {
  const own = { level: 3, mdc: full(100), ppe: full(50), isp: full(50), bonuses: { actions: 4 }, ...system };
  const game = fight([{ name: "Ida", type: "npc", system: own, items }, ...others], options);
  const unscripted = (ask) => ("choices" in ask ? ask.fallback : 1);
  const run = (kind, item, more = {}, script = {}) =>
    game.play({ kind, actor: "Ida", item, ...more }, script, { unscripted });
  return {
    ...game,
    run,
    ida: game.actor("Ida").system,
    wait: (minutes) => run("wait", "", { given: { minutes } }),
    weapons: () =>
      (game.fighter("Ida").derived.items ?? []).filter(({ type }) => type === "weapon").map(({ name }) => name),
    offers(id) {
      const fighter = game.fighter("Ida");
      return offersFor(game.book, fighter, itemById(fighter, id)).map(({ kind }) => kind);
    },
    refusal: (kind, item, more) =>
      game.preview({ kind, actor: "Ida", item, ...more }).refusal?.key.replace("Refusal.", ""),
  };
}
