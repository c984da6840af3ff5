import { expect, test } from "vitest";
import { randomAnswers } from "../../src/rules/engine/answers.ts";
import { makeCommand } from "../../src/rules/engine/command.ts";
import { RuleError } from "../../src/rules/errors.ts";
import { makeActor, registerRules, rulebook, stateOf } from "../../src/rules/index.ts";
import { ITEM_SHAPES } from "../../src/rules/shapes/items.ts";
import { Arena } from "../../src/simulation/arena.ts";
import { oddsOf } from "../../src/simulation/odds.ts";
import { full } from "../support/actors.ts";

const TYPES = Object.keys(ITEM_SHAPES);
const seen = new Set();

// Before each strike roll it scribbles on every item and on its own state, and with `refuse` it then gives up.
registerRules({
  id: "scribble",
  state: { count: 0, byName: {} },
  attack: [
    {
      id: "scribble",
      before: "strikeRoll",
      run({ play, attacker }) {
        const state = stateOf(attacker, "scribble");
        seen.add(JSON.stringify([state, attacker.items.map(({ system }) => system.description).join("")]));
        for (const { system } of attacker.items) system.description += "x";
        state.byName[`key${state.count++}`] = true;
        if (play.form.toggle("refuse")) throw new RuleError("Refusal.NoItem");
      },
    },
  ],
});

const stored = [{ ruleSet: "scribble", key: "count", json: "5" }];
const items = TYPES.map((type) => ({ name: type, type }));
const ann = () => makeActor({ name: "Ann", type: "npc", system: { hp: full(20), ruleState: stored }, items });
const punch = (given) => makeCommand({ kind: "attack", actor: "Ann", given });

test("each run of the odds starts from the same items, of every type, and the same state", () => {
  const actor = ann();
  seen.clear();
  // A punch hits on 5 or more.
  expect(oddsOf(rulebook(), { actor: () => actor }, punch()).hit).toBeCloseTo(0.8);
  expect([...seen].map(JSON.parse)).toEqual([[{ count: 5, byName: {} }, ""]]);
  expect(actor).toEqual(ann());
});

test("a simulation takes a refused command back from items of every type and from state, and keeps the others", () => {
  const actor = ann();
  const arena = new Arena(
    rulebook(),
    [actor],
    randomAnswers(() => 0.5),
  );
  for (const refuse of [true, false, true, false, true]) arena.perform(punch({ refuse }));
  const fighter = arena.peek("Ann");
  expect(fighter.items.map(({ system }) => system.description)).toEqual(TYPES.map(() => "xx"));
  expect(stateOf(fighter, "scribble")).toEqual({ count: 7, byName: { key5: true, key6: true } });
  expect(actor).toEqual(ann());
});
