import { expect, test } from "vitest";
import { presetOptions } from "../../src/rules/presets.ts";
import { VITAL_CONDITIONS, vitalsOf } from "../../src/rules/protection/vitals.ts";
import { full } from "../support/actors.ts";
import { coreFight, MAX_ROLLS, person } from "../support/core-fight.ts";
import { PRESETS, randomFight } from "./random-plays.js";

const at = (value, max = 20) => ({ value, max });

// Everyone here has P.E. 10.
test.each([
  ["character", { hp: at(1) }, undefined],
  ["character", { hp: at(0), sdc: full(30) }, "coma"],
  ["character", { hp: at(-10) }, "coma"],
  ["character", { hp: at(-11) }, "dead"],
  ["character", {}, undefined],
  ["npc", { sdc: at(1) }, undefined],
  ["npc", { sdc: at(0) }, "coma"],
  ["npc", { mdc: at(1), hp: at(-50) }, undefined],
  ["npc", { mdc: at(0), hp: full(20) }, "coma"],
  ["npc", { mdc: at(-11) }, "dead"],
  ["machine", {}, undefined],
  ["machine", { mdc: at(1) }, undefined],
  ["machine", { mdc: at(0) }, "dead"],
  ["machine", { sdc: at(0) }, "dead"],
])("a %s with %j calls for %s", (type, system, expected) => {
  expect(vitalsOf(coreFight([{ name: "Ann", type, system }]).fighter("Ann"))).toBe(expected);
});

test("an NPC with only S.D.C. comes round when it regenerates some", () => {
  const system = { sdc: at(0), regeneration: { amount: "2", unit: "minute" } };
  const table = coreFight([{ name: "Ann", type: "npc", system, conditions: ["coma"] }]);
  table.play({ kind: "wait", given: { minutes: 1 } });
  expect([table.actor("Ann").system.sdc.value, table.conditions("Ann")]).toEqual([2, []]);
});

test.each([
  [0, ["coma"]],
  [1, []],
])("a timed coma at %i H.P. leaves %j", (value, conditions) => {
  const table = coreFight([person("Ann", { hp: at(value), conditions: ["coma"] })]);
  table.play({ kind: "condition", given: { condition: "coma", melees: 1 } });
  table.play({ kind: "wait" });
  expect(table.conditions("Ann")).toEqual(conditions);
});

test("losing P.E. in a coma kills, by a wound or as a power's bonus runs out", () => {
  const boons = [{ name: "Vigour", stat: "pe", amount: 5, melees: 1 }];
  const ann = person("Ann", { hp: at(-12), conditions: ["coma", "altered"], boons });
  const table = coreFight([ann, person("Bob", { hp: at(-10), conditions: ["coma"] })], {
    options: presetOptions("calledShots"),
  });
  table.play({ kind: "wait" }, {}, MAX_ROLLS);
  table.play({ kind: "addWound", actor: "Bob", given: { woundAttribute: "pe", woundLoss: 1 } });
  expect([table.conditions("Ann"), table.conditions("Bob")]).toEqual([["dead"], ["dead"]]);
});

test.each(PRESETS)(
  "under %s, every command leaves the conditions agreeing with the pools",
  { timeout: 60_000 },
  (preset) => {
    const moves = new Set();
    for (let seed = 1; seed <= 4; seed++) {
      const { table, ids, below, pick, play, randomCommand } = randomFight(preset, seed);
      const vitals = (id) => table.actor(id).conditions.filter((each) => VITAL_CONDITIONS.includes(each));
      for (let step = 1; step <= 60; step++) {
        // The GM's Condition command overrules the pools on purpose.
        const command = randomCommand(({ kind }) => (step % 4 ? kind !== "condition" : kind === "damage"));
        if (command.kind === "damage") Object.assign(command.given, { damage: "2", hazard: "hitPoints" });
        // Put somebody near a threshold, so that small changes cross it.
        const actor = table.actor(pick([command.actor, command.targets[0].id]));
        const life = actor.system[actor.system.mdc.max ? "mdc" : "hp"];
        life.value = actor.type === "machine" ? below(3) : pick([2, 1, 0, -1, -actor.system.attributes.pe]);
        actor.system.regeneration = { amount: pick(["", "2"]), unit: "melee" };
        const others = actor.conditions.filter((each) => !VITAL_CONDITIONS.includes(each));
        actor.conditions = [others, vitalsOf(table.fighter(actor.id)) ?? []].flat();
        const before = ids.map(vitals);
        const played = actor.melee && step % 5 === 0 ? table.nextMelee() : play(command);
        // A sacrifice and a failed save against death kill whatever the pools say.
        const slain =
          command.given.drawMethod === "sacrifice" || JSON.stringify(played?.lines ?? []).includes("DeathSave");
        for (const [index, id] of ids.entries()) {
          if (vitals(id).includes("dead") && (slain || before[index].includes("dead"))) continue;
          const due = vitalsOf(table.fighter(id));
          expect(vitals(id), JSON.stringify({ seed, step, id, command })).toEqual(due ? [due] : []);
          moves.add(`${before[index]}>${vitals(id)}`);
        }
      }
    }
    expect([...moves]).toEqual(expect.arrayContaining([">coma", "coma>", ">dead"]));
  },
);
