import { vi } from "vitest";
import { full } from "../support/actors.ts";

// These tests use the built library, as a module does, so `npm run build` comes first.
const LIBRARY = new URL("../../lib/rules.js", import.meta.url).href;
let copies = 0;

/** A fresh copy of `leyfall/rules`, so that what one test registers is unknown to the next. It collects the warnings. */
export async function freshRules() {
  const rules = await import(`${LIBRARY}?copy=${copies++}`);
  const warnings = [];
  vi.spyOn(console, "warn").mockImplementation((text) => warnings.push(text));
  const rifle = { name: "Rifle", type: "gun", system: { profiles: { main: { damage: "2D6", scale: "sdc" } } } };
  const person = (name, items) =>
    rules.makeActor({ name, type: "npc", system: { hp: full(30), sdc: full(100) }, items });
  const [ann, bob] = [person("Ann", [rifle]), person("Bob", [])];
  /** Ann fires at Bob from 30 feet, with the dice that `dice` gives by purpose. Every other die shows 1. */
  const shoot = (book, dice = {}, given = {}) =>
    rules.playCommand(
      book,
      [ann, bob],
      { kind: "attack", actor: "Ann", item: "Rifle", targets: [{ id: "Bob", feet: 30 }], given },
      (ask) => dice[ask.purpose] ?? ask.fallback ?? 1,
    );
  return { ...rules, rules, warnings, ann, bob, shoot };
}
