/** The bar brawl from the Core rules' example: a dwarf with an axe attacks Erik. */
import { full } from "../support/actors.ts";
import { coreFight, person, weapon } from "../support/core-fight.ts";

export const axe = weapon("Axe", { damage: "3D6", edged: true, durability: full(30) });
export const chair = weapon("Chair", { damage: "1D6", durability: full(12) });
export const brawl = (erik = {}, dwarf = {}, setting = { tracked: true }) =>
  coreFight([person("Dwarf", { items: [axe], ...dwarf }), person("Erik", erik)], setting);
export const AXE = { item: "Axe" };
