/** Opens the practice table on a tiny test system (./system), which records the calls that the table makes to it. */
import { fileURLToPath } from "node:url";
import { id, openTable, USERS } from "../support/table.ts";

export const SYSTEM = fileURLToPath(new URL("system", import.meta.url));
export const MODULE = fileURLToPath(new URL("module", import.meta.url));

const token = (name, actor, x, more) => ({
  _id: id(name),
  name,
  actorId: id(actor),
  x,
  y: 200,
  displayName: 50,
  displayBars: 50,
  ...more,
});

/** Player 1 owns Ada. The GM's Thug has two unlinked tokens. */
export const WORLD = {
  actors: [
    { _id: id("ada"), name: "Ada", type: "hero", ownership: { default: 2, [USERS.player1]: 3 } },
    { _id: id("thug"), name: "Thug", type: "hero", items: [{ _id: id("club"), name: "Club", type: "gear" }] },
  ],
  scenes: [
    {
      _id: id("yard"),
      name: "Yard",
      active: true,
      width: 1600,
      height: 1100,
      tokens: [
        token("Ada", "ada", 200, { actorLink: true, disposition: 1 }),
        token("Left", "thug", 600),
        token("Right", "thug", 900),
      ],
    },
  ],
};

export const openProbe = (options) => openTable({ system: SYSTEM, world: WORLD, ...options });

/** Returns and clears the calls that the test system has recorded on this page. */
export const takeCalls = (page) => page.evaluate(() => globalThis.calls.splice(0));
