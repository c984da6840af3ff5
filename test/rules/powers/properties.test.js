import fc from "fast-check";
import { expect, test } from "vitest";
import { STORES } from "../../../packs/powers/stores.ts";
import { allPresets } from "../../../src/rules/registry.ts";
import { SAVE_IDS } from "../../../src/rules/saves/saves.ts";
import { makeActor } from "../../../src/rules/shapes/make.ts";
import { allEnglish } from "../../support/english.ts";
import { fight } from "../../support/fight.ts";
import { brute, mage, person, plate, PSIONICS, SPELLS } from "./actors.js";

const names = (items) => Object.values(items).map(({ name }) => name);
const OWN = ["releasePower", "abandon", "declareMagic", "dropWard", "drawPpe", "save", "rest", "recuperate", "attack"];
const DEEDS = [
  ...[...names(SPELLS), ...names(PSIONICS)].map((item) => ({ kind: "cast", actor: "Mage", item })),
  ...names(STORES).map((item) => ({ kind: "drawStored", actor: "Mage", item })),
  ...OWN.map((kind) => ({ kind, actor: "Mage" })),
  ...["attack", "horrify"].map((kind) => ({ kind, actor: "Brute" })),
  ...["askRoll", "partyRest", "partyRecuperate"].map((kind) => ({ kind })),
  { kind: "repairItem", actor: "Mage", item: "Plate" },
  { kind: "damage", actor: "Mage" },
];

const deed = fc.record({
  sketch: fc.constantFrom(...DEEDS),
  target: fc.constantFrom(undefined, "Mage", "Mark", "Brute"),
  endsMelee: fc.boolean(),
  given: fc.record({
    silent: fc.boolean(),
    ignoreLimits: fc.boolean(),
    save: fc.constantFrom(...SAVE_IDS),
    asked: fc.constantFrom("skill", ...SAVE_IDS),
    drawMethod: fc.constantFrom("consent", "covert", "sacrifice"),
    manner: fc.constantFrom("sleep", "meditate"),
  }),
});
const table = fc.record({
  tracked: fc.boolean(),
  options: fc.constantFrom({ castingRate: "onePerRound" }, ...allPresets().map(({ options }) => options)),
  surroundings: fc.record({ leyLines: fc.constantFrom("", "leyLine", "nexus") }),
});

test("any run of powers, saves and rests can be worded, stored and undone, under every preset", () => {
  const run = (setting, deeds, dice) => {
    const sketches = [
      mage({ ppe: { value: 120, max: 200 } }, [plate(), ...Object.values(STORES)]),
      person("Mark", {}, [{ name: "Climb", type: "skill", system: {} }]),
      brute({ horrorFactor: 12, regeneration: { amount: "1D6" } }),
    ];
    const { play, preview, actor, nextMelee } = fight(sketches, setting);
    const state = () => sketches.map(({ name }) => structuredClone(actor(name)));
    const unscripted = (ask) =>
      ask.choices ? ask.choices[dice.next().value % ask.choices.length].id : (dice.next().value % ask.sides) + 1;
    for (const { sketch, target, given, endsMelee } of deeds) {
      const command = { ...sketch, target, given };
      const seen = preview(command);
      allEnglish(seen);
      if (seen.refusal) {
        expect(seen.refusal.key).not.toBe("Refusal.StepFailed");
        continue;
      }
      const before = state();
      const { opening, landings, questions, undo } = play(command, {}, { unscripted });
      allEnglish([opening.report, landings.map(({ report }) => report), questions]);
      for (const each of state()) {
        makeActor(each);
        expect(Math.min(each.system.ppe.value, each.system.isp.value)).toBeGreaterThanOrEqual(0);
      }
      if (endsMelee && setting.tracked) allEnglish(nextMelee().lines);
      else if (dice.next().value % 4 === 0) {
        undo();
        expect(state()).toEqual(before);
      }
    }
  };
  const deeds = fc.array(deed, { minLength: 8, maxLength: 14 });
  fc.assert(fc.property(table, deeds, fc.infiniteStream(fc.nat(999)), run), { seed: 4, numRuns: 100 });
}, 30_000);
