import { expect, test } from "vitest";
import { registerRules, spendActions } from "../../src/rules/index.ts";
import { bout } from "../rules/bout.js";

test("a module's command runs for the dead, unless it pays through spendActions", () => {
  const command = (id, open) => ({ id, icon: "", open });
  const pays = (play, { actor }) => void spendActions(play, play.fighter(actor), 0);
  registerRules({ id: "ghosts", commands: [command("haunt", () => undefined), command("rattle", pays)] });
  const table = bout({ conditions: ["dead"] });
  const cause = (kind) => table.preview({ kind, given: { free: true } }).cause;
  expect([cause("haunt"), cause("rattle")]).toEqual([undefined, "Helpless"]);
});
