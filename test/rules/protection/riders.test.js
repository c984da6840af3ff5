import { expect, test } from "vitest";
import { feetBetween } from "../../../src/rules/engine/world.ts";
import { statOf } from "../../../src/rules/fighter.ts";
import { presetOptions } from "../../../src/rules/presets.ts";
import { armor, coreFight, gun, MAX_ROLLS, person } from "../../support/core-fight.ts";

const DEAF = "lf-deafened";
const PLACES = { Ann: 0, Cat: 10, Bob: 50, Dan: 60 };
const at = (id) => ({ x: PLACES[id], y: 0 });
const within = (point, feet) =>
  Object.keys(PLACES).flatMap((id) => (feetBetween(point, at(id)) <= feet ? { id, at: at(id) } : []));

function range(rider, { system = {}, bob = {}, options = {}, scene = true } = {}) {
  const effects = { din: { kind: "condition", when: "hit", condition: DEAF } };
  const arm = gun("Gun", { damage: "4", technology: "ballistic", effects, rider, ...system });
  const people = [person("Ann", { items: [arm] }), person("Bob", bob), person("Cat"), person("Dan")];
  const table = coreFight(people, { options: { proficiencyNeeded: false, ...options }, ...(scene && { within }) });
  const command = {
    item: "Gun",
    origin: at("Ann"),
    targets: [{ id: "Bob", feet: 50, ...(scene && { at: at("Bob") }) }],
  };
  return {
    ...table,
    fire: (script) => table.attack(command, script, MAX_ROLLS),
    deaf: () => Object.keys(PLACES).filter((id) => table.conditions(id).includes(DEAF)),
  };
}

test("with no save and no radius, whoever is hit has the rows until they are ended", () => {
  const table = range({});
  const { questions, undo } = table.fire({ strike: 15 });
  expect([table.deaf(), questions.filter(({ purpose }) => purpose === "resist")]).toEqual([["Bob"], []]);
  expect(statOf(table.fighter("Bob"), "initiative")).toBe(-4);
  undo();
  expect(table.deaf()).toEqual([]);
});

test("a miss, a harmless hit and a save each give nothing", () => {
  const [missed, harmless, saved] = [range({}), range({}, { bob: { items: [armor(50)] } }), range({ save: "poison" })];
  missed.fire({ strike: 2 });
  harmless.fire({ strike: 15 });
  saved.fire({ strike: 15, resist: "roll", save: 14 });
  expect([missed.deaf(), harmless.deaf(), saved.deaf()]).toEqual([[], [], []]);
});

test("around where it strikes, each victim answers their own save, against one roll of the duration", () => {
  const table = range({ save: "poison", needs: 10, radius: 15, duration: { amount: "1D4", unit: "minute" } });
  const { questions } = table.fire({ strike: 15, duration: 2, resist: ["roll", "roll"], save: [10, 9] });
  expect(questions.flatMap(({ purpose, by }) => (purpose === "resist" ? by : []))).toEqual(["Bob", "Dan"]);
  expect([table.deaf(), table.actor("Dan").system.timers]).toEqual([["Dan"], [{ condition: DEAF, melees: 8 }]]);
  expect([table.hurt("Bob"), table.hurt("Dan")]).toEqual([4, 0]);
});

test("a miss spares those around the target, but not those around the user", () => {
  const [far, near] = [range({ radius: 15 }), range({ radius: 15, around: "user" })];
  for (const table of [far, near]) table.fire({ strike: 2 });
  expect([far.deaf(), near.deaf()]).toEqual([[], ["Cat"]]);
});

test("with no scene, those who are targeted are near", () => {
  const table = range({ radius: 15, around: "user" }, { scene: false });
  table.fire({ strike: 2 });
  expect(table.deaf()).toEqual(["Bob"]);
});

test("an attack that an item gives has that item's rider and its own kinds", () => {
  const effects = {
    sting: { kind: "attack", dice: "2", scale: "sdc", kinds: "poison" },
    numb: { kind: "condition", when: "hit", condition: DEAF },
  };
  const tail = { name: "Tail", type: "implant", system: { effects, rider: { save: "poison" } } };
  const table = coreFight([person("Ann", { items: [tail] }), person("Bob")]);
  const { blow } = table.attack({ item: "Tail:sting" }, { strike: 15, resist: "roll", save: 3 }, MAX_ROLLS);
  expect([blow.notes.kinds, table.conditions("Bob")]).toEqual(["poison", [DEAF]]);
});

test("a gun that is used as a club makes no noise", () => {
  const table = range({ radius: 15, around: "user" });
  table.play({ kind: "club", item: "Gun", target: "Cat", origin: at("Ann") }, { strike: 15 }, MAX_ROLLS);
  expect(table.deaf()).toEqual([]);
});

test.each([
  ["core", presetOptions("core")],
  ["fused", presetOptions("core", "fusedGrenades")],
  ["located", presetOptions("core", "hitLocations")],
])("a %s grenade's rider goes with its blast, and so do its kinds", (_name, options) => {
  const system = { frame: "grenade", technology: "explosive", profile: { blast: 12, kinds: "holy" } };
  for (const radius of [0, 12]) {
    const table = range({ radius }, { system, options: { ...options, blastsByDamage: false } });
    const { blows } = table.fire({ strike: 18 });
    expect([table.deaf(), blows[0].notes.kinds]).toEqual([["Bob", "Dan"], "holy"]);
  }
});
