/** Items that carry rows, and a fight in which Ann deals Bob flat damage. */
import { coreFight, MAX_ROLLS, person } from "../../support/core-fight.ts";

export const keyed = (rows) => Object.fromEntries(rows.map((row, index) => [`r${index}`, row]));
export const carrier = (type, name, ...rows) => ({ name, type, system: { effects: keyed(rows) } });
export const takes = (taken, kinds = "") => ({ kind: "damage", taken, kinds });
export const layer = (place, amount, rest = {}) => ({ kind: "layer", place, amount, ...rest });

/** Penetration and knockdown are off unless a test asks for them. */
export function duel(bob, items = [], options = {}) {
  const rules = { penetration: false, knockdown: false, proficiencyNeeded: false, ...options };
  const table = coreFight([person("Ann", { items }), person("Bob", bob)], { tracked: true, options: rules });
  return {
    ...table,
    deal: (damage, given = {}, how = MAX_ROLLS) =>
      table.play({ kind: "damage", actor: "Bob", given: { damage, ...given } }, {}, how),
    hit: (item, given = {}, script = {}) =>
      table.attack({ item, feet: 3, given }, { strike: 15, ...script }, MAX_ROLLS),
    pools: () => ["hp", "sdc", "mdc"].map((pool) => table.actor("Bob").system[pool].value),
    lost: (item, row = "r0") => table.item("Bob", item).effects[row].lost,
    suit: (part = "body", name = "Armour") => table.item("Bob", name).locations[part].value,
  };
}
