import type { PackItem } from "../entry.ts";
import { stats } from "../rows.ts";

export const HARNESS: PackItem<"implant"> = {
  name: "Quickdrip Harness",
  icon: "syringe",
  type: "implant",
  system: {
    description:
      "<p>A collar of pumps that keeps its wearer half a second ahead. Opening the valve brings on a surge, and the GM says what that costs later.</p>",
    cost: 120_000,
    effects: {
      ...stats({ actions: 1, autoDodge: 3 }),
      lasers: { kind: "stat", stat: "autoDodge", amount: 2, only: "against", onlyWith: "laser" },
      fearless: { kind: "stat", stat: "save", amount: 4, only: "against", onlyWith: "horror" },
      numb: { kind: "stat", stat: "pain", amount: 4 },
      craving: { kind: "stat", stat: "save", subject: "Withdrawal", amount: -2 },
      knives: { kind: "stat", stat: "strike", amount: 2, only: "weapon", onlyWith: "Knife" },
      physical: { kind: "stat", stat: "skill", subject: "Physical", amount: 10 },
      surgeDamage: { kind: "stat", stat: "ps", amount: 6, only: "ticked", onlyWith: "Surging" },
      surgeDodge: { kind: "stat", stat: "autoDodge", amount: 2, only: "ticked", onlyWith: "Surging" },
      surgeFirst: { kind: "stat", stat: "initiative", amount: 3, only: "ticked", onlyWith: "Surging" },
    },
  },
};

export default [HARNESS];
