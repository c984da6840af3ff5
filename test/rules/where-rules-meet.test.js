/** Cases in which two areas of the rules decide the result together. */
import { describe, expect, test } from "vitest";
import { whyNotAllowed } from "../../src/rules/machines/rights.ts";
import { makeCommand } from "../../src/rules/engine/command.ts";
import { presetOptions } from "../../src/rules/presets.ts";
import { full } from "../support/actors.ts";
import { armor, coreFight, gun, MAX_ROLLS, person, skill, weapon } from "../support/core-fight.ts";
import { BOB, bout, HIT, holding, move } from "./bout.js";
import { machine } from "./machines/machine-fight.js";
import { power } from "./powers/actors.js";

const pistol = gun("Pistol");
const psionic = (system) => power({ kind: "psionic", cost: 0, ...system });

test.each([
  [[], true],
  [["lf-mortal"], false],
])("bare arms with M.D.C. and the traits %j parry mega-damage: %s", (traits, parries) => {
  const table = bout(holding(weapon("Claw", { scale: "md" })), { mdc: full(50), traits }, { mortalsAreSdc: true });
  expect(table.attack({ item: "Claw" }, { strike: 10 }, MAX_ROLLS).offered.includes("parry")).toBe(parries);
});

describe("Strike back", () => {
  function isOffered(system, feet, setting) {
    const ann = person("Ann", { traits: ["vacuumTraining"], items: [gun("Rifle", { range: 5000 })] });
    const table = coreFight([ann, person("Bob", holding(gun("Gun", system)))], setting);
    const { offered } = table.attack({ item: "Rifle", feet }, { strike: 19 }, MAX_ROLLS);
    return offered.includes("simultaneous:Gun");
  }
  const options = { damageTraits: true };

  test("offers a sonic gun only where there is air", () => {
    const sonic = { pattern: { damageType: "sonic" } };
    const vacuum = { options, surroundings: { medium: "vacuum" } };
    expect([isOffered(sonic, 30, { options }), isOffered(sonic, 30, vacuum)]).toEqual([true, false]);
  });

  test("offers no gun whose power pack is empty", () => {
    expect(isOffered({ technology: "rail", charge: { value: 0, max: 9 } }, 30, { options })).toBe(false);
  });

  // 100 ft past its range is -16, and 101 ft is -20.
  test("offers no gun that is hopelessly out of range", () => {
    expect([200, 201].map((feet) => isOffered({ range: 100 }, feet))).toEqual([true, false]);
  });

  test("spends nothing on a gun that is only offered", () => {
    const table = bout(holding(pistol), holding(gun("Gun")));
    table.attack({ item: "Pistol" }, { strike: 19, defence: "none", damage: 1 });
    expect([table.item("Bob", "Gun").ammo.value, table.actor("Bob").melee.now.fired]).toEqual([20, []]);
  });

  test("stops the blow of someone who is already down and is sent reeling", () => {
    const table = bout({ conditions: ["prone"] }, holding(weapon("Maul", { damage: "61" })));
    const script = { strike: [10, 10], defence: "simultaneous:Maul", answerAt: "body", order: 1, answerOrder: 20 };
    expect([table.attack({}, script).outcome.at(-1), table.hurt("Bob")]).toEqual(["Forestalled", 0]);
  });
});

describe("someone who was knocked down", () => {
  function felled(damage, script, options) {
    const table = bout({ items: [pistol, psionic({})] }, holding(weapon("Maul", { damage })), options);
    table.attack({ ...BOB, item: "Maul" }, { ...HIT, ...script });
    return table;
  }

  test("pays an action, once, to lie braced", () => {
    const table = felled("11", { knockdown: 1 });
    const shoot = (given) => table.attack({ item: "Pistol", given }, { strike: 1 }).bonus;
    // Of four actions the fall takes one, the first shot two and the second one.
    expect([shoot({ posture: "prone" }), table.left("Ann"), shoot({}), table.left("Ann")]).toEqual([2, 1, 2, 0]);
  });

  test.each([
    ["shoots", { item: "Pistol" }],
    ["uses a power", { kind: "cast", item: "It" }],
    ["stands", { kind: "stand" }],
    ["moves", { kind: "move" }],
  ])("and is reeling never %s for free", (_what, command) => {
    const table = felled("61", {}, { freeMovement: true });
    expect(table.preview({ ...command, given: { free: true } }).refused).toBe("Ann cannot act (Reeling).");
    table.nextMelee();
    expect(table.preview(command).refused).toBeUndefined();
  });

  test("and is reeling can only parry", () => {
    expect(felled("61").attack(BOB, { strike: 10 }, MAX_ROLLS).offered).toEqual(["parry", "none"]);
  });
});

test.each([
  ["stuns", { condition: "stunned" }, false],
  ["entangles", { condition: "entangled" }, false],
  ["only weakens", { boons: { a: { stat: "strike", amount: -2 } } }, false],
  ["hides", { condition: "invisible" }, true],
  ["strengthens at a price", { boons: { a: { stat: "ps", amount: 4 }, b: { stat: "pp", amount: -1 } } }, true],
])("a holder's power with no save that %s a third party", (_what, system, stillHeld) => {
  const table = bout({ traits: ["neckHold"], items: [psionic(system)] });
  table.attack(move("neckHold"), HIT);
  table.play({ kind: "cast", item: "It", target: "Cat" });
  expect(table.conditions("Bob").includes("held")).toBe(stillHeld);
});

describe("with no scene, a blast of 30 S.D.C. that wrecks a 10 point car", () => {
  const bomb = gun("Bomb", { frame: "grenade", damage: "30", profile: { blast: 10 } });
  const burst = psionic({ effect: "damage", amount: "30", scale: "sdc", aimed: false, radius: 10, range: 100 });
  const PATHS = [
    ["a grenade", { item: "Bomb" }, {}],
    ["a fused grenade", { item: "Bomb" }, { grenadeFuses: true }],
    ["a power", { kind: "cast", item: "It" }, {}],
    ["a hazard", { kind: "damage", given: { damage: "30", scale: "sdc", hazard: "blast" } }, {}],
  ];
  function harm(enclosed, ids, command, options) {
    const car = machine({ kind: "vehicle", mdc: full(0), sdc: full(10), enclosed, autoDefend: false });
    const table = coreFight([person("Ann", holding(bomb, burst)), car, person("Bob")], { options });
    table.play({ kind: "board", actor: "Bob", target: "Rig" });
    const unscripted = (ask) => (ask.purpose === "strike" ? 19 : MAX_ROLLS.unscripted(ask));
    table.attack({ ...command, targets: ids.map((id) => ({ id })) }, {}, { unscripted });
    return table.hurt("Bob");
  }

  test.each(PATHS)("by %s reaches its driver once, whoever is targeted", (_how, command, options) => {
    const harms = (enclosed) => [["Rig"], ["Rig", "Bob"]].map((ids) => harm(enclosed, ids, command, options));
    expect(harms(false)).toEqual([30, 30]);
    expect(harms(true)).toEqual([20, 20]);
  });
});

test("an unsteady machine can waste a change of power pack", () => {
  const rail = gun("Rail", { technology: "rail", charge: { value: 0, max: 9 }, packs: 1 });
  const table = coreFight([machine({}, [rail])], { tracked: true, options: { damageTraits: true } });
  table.nextMelee({ piloting: 100 });
  table.play({ kind: "lf-changePack", item: "Rail" }, { piloting: 100 });
  expect(table.item("Rig", "Rail")).toMatchObject({ charge: { value: 0 }, packs: 1 });
});

describe("repairs", () => {
  test("a mechanic who is held makes none", () => {
    const mechanic = person("Ann", { conditions: ["held"], items: [skill("robotMechanics", 50)] });
    const table = coreFight([mechanic, machine({ mdc: { value: 1, max: 9 } })]);
    expect(table.preview({ kind: "service" }).cause).toBe("Gripped");
  });

  test.each([
    ["armour", { kind: "repairItem", actor: "Ann", item: "Armour" }],
    ["a machine", { kind: "service", actor: "Rig", targets: [{ id: "Ann" }] }],
  ])("a player pays at least the usual 500 a point for %s", (_what, sketch) => {
    const worn = armor(9, { locations: { body: { value: 8, max: 9 } } });
    const table = coreFight([person("Ann", { credits: 9000, items: [worn] }), machine({ mdc: { value: 8, max: 9 } })]);
    const player = { owns: () => true, isAlly: () => true, isHostile: () => false, fighting: false };
    const refusal = (repairRate) => {
      const command = makeCommand({ ...sketch, given: { repairRate } });
      return whyNotAllowed(table.world, player, command, table.preview(command))?.key;
    };
    expect([499, 500, 501].map(refusal)).toEqual(["Refusal.GmAllows.discount", undefined, undefined]);
  });
});

test("near the book, the hit that destroys armour neither hurts nor fells its wearer", () => {
  const table = bout(holding(gun("Gun", { damage: "70", scale: "md" })), holding(armor(20)), presetOptions("lf-book"));
  table.attack({ item: "Gun" }, HIT);
  expect([table.item("Bob", "Armour").locations.body.value, table.hurt("Bob"), table.conditions("Bob")]).toEqual([
    0,
    0,
    [],
  ]);
});
