import { expect, test } from "vitest";
import { makeActor, playCommand, presetOptions, rulebook, startMelee, undoCommand } from "../../../src/rules/index.ts";
import { full } from "../../support/actors.ts";
import { gun, person } from "../../support/core-fight.ts";
import { allEnglish } from "../../support/english.ts";

function yard(options) {
  const book = rulebook({ ...presetOptions("fusedGrenades"), "lf-actionDice": true, ...options });
  const items = [gun("Bomb", { frame: "grenade", profile: { blast: 10 } }), gun("Rifle")];
  const actors = ["Ann", "Bob"].map((name) => makeActor(person(name, { items, sdc: full(1000), hp: full(1000) })));
  const nextMelee = () => startMelee(book, actors, (ask) => (ask.choices ? undefined : 1));
  nextMelee();
  /** An attack with a natural 1. `open` is what the GM could afford. */
  function attack(actor, item, choice, given = {}) {
    let open;
    const targets = [{ id: actor === "Ann" ? "Bob" : "Ann", feet: 30 }];
    const played = playCommand(book, actors, { kind: "attack", actor, item, targets, given }, (ask) => {
      if (!ask.choices) return 1;
      allEnglish(ask);
      if (ask.by) return "none";
      open = ask.choices.flatMap(({ id, blocked }) => (blocked ? [] : id));
      return choice;
    });
    allEnglish(played.report);
    const line = (key) => played.report.lines.find((each) => each.key === `Line.${key}`);
    return { open, line, left: line("ActionDiceSpent")?.data.left, undo: () => undoCommand(book, actors, played) };
  }
  return { actors, attack, nextMelee };
}

test("one pool of three serves every thrower and every melee: a dud is one die, and a late fuse two", () => {
  const { attack, nextMelee, actors } = yard();
  expect(attack("Ann", "Bomb", "late")).toMatchObject({ open: ["dud", "early", "late", "none"], left: 1 });
  nextMelee();
  nextMelee();
  expect(attack("Bob", "Bomb", "none")).toMatchObject({ open: ["dud", "none"], left: undefined });
  expect(attack("Bob", "Bomb", "dud").left).toBe(0);
  expect(attack("Bob", "Bomb").open).toBeUndefined();
  expect(actors[1].system.grenades.map(({ fate }) => fate)).toEqual(["sound", "dud", "sound"]);
});

test("undo gives the dice back", () => {
  const { attack } = yard();
  attack("Ann", "Bomb", "early").undo();
  expect(attack("Bob", "Bomb", "dud").left).toBe(2);
});

test("an extremely deadly situation costs a die, if the GM spends it", () => {
  const { attack } = yard({ "lf-actionDicePool": 1 });
  const deadly = (choice) => attack("Ann", "Rifle", choice, { deadly: "kill" });
  expect(deadly("keep").line("Deadly.kill")).toBeUndefined();
  const spent = deadly("spend");
  expect([spent.left, spent.line("Deadly.kill").data.die]).toEqual([0, 1]);
  expect(() => deadly("spend")).toThrow("NoActionDice");
});

test("with no pool, an error can be rolled for and costs nothing", () => {
  const thrown = yard({ "lf-actionDice": false }).attack("Ann", "Bomb", "roll");
  expect([thrown.open[0], thrown.left]).toEqual(["roll", undefined]);
});
