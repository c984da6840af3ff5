import { describe, expect, test } from "vitest";
import { statOf } from "../../../src/rules/fighter.ts";
import { crewOf, pilotedMachineId, pilotId } from "../../../src/rules/machines/crew.ts";
import { trainingRows } from "../../../src/rules/machines/training.ts";
import { full } from "../../support/actors.ts";
import { gun, machine, machineFight, person, skill } from "./machine-fight.js";

const training = (name, system) => ({ name, type: "training", system });
const BASIC = training("Basic", {
  effects: trainingRows([
    [1, "actions", 1],
    [1, "strike", 1],
  ]),
});
const ELITE = training("Elite", {
  grade: "elite",
  family: "walker",
  learnedAt: 2,
  effects: trainingRows([
    [1, "actions", 2],
    [1, "strike", 2],
    [3, "actions", 1],
    [4, "actions", 1],
  ]),
});
const MODEL = training("Model", {
  effects: trainingRows([[1, "strike", 5]]),
  whileFlying: { dodge: 3, autoDodge: true },
});
const rail = gun("Rail", { proficiency: "heavyEnergy" });

describe("combining pilot and machine", () => {
  // Level 4 and untrained is 3 actions; P.P. 18 is +2.
  const figures = (known, family, own = []) => {
    const ace = person("Ace", { level: 4, attributes: { pp: 18 } }, known);
    const { board, fighter } = machineFight([ace, machine({ family }, own)]);
    board("Ace");
    expect(statOf(fighter("Ace"), "actions")).toBe(3);
    return ["actions", "strike"].map((stat) => statOf(fighter("Rig"), stat));
  };

  test.each([
    ["no training adds nothing", [], "Walker", [MODEL], [3, 2]],
    ["basic adds its table, not the model's", [BASIC], "Walker", [MODEL], [4, 3]],
    ["elite replaces basic, from the level at which it was learned", [BASIC, ELITE], "Walker ", [], [6, 4]],
    ["elite uses the model's own table", [BASIC, ELITE], "Walker", [MODEL], [3, 7]],
    [
      "a skill from a stat block gives the generic table",
      [skill("Robot Combat Elite: Walker", 0)],
      "Walker",
      [],
      [5, 4],
    ],
    ["elite in another family leaves basic", [BASIC, ELITE], "Flying suit", [MODEL], [4, 3]],
  ])("%s", (_name, known, family, own, expected) => expect(figures(known, family, own)).toEqual(expected));

  test("flying bonuses count only in flight", () => {
    const { board, fighter, play } = machineFight([
      person("Ace", { level: 2 }, [ELITE]),
      machine({ family: "Walker", speeds: { ground: 30, air: 200 } }, [MODEL]),
    ]);
    board("Ace");
    const dodge = () => [statOf(fighter("Rig"), "dodge"), fighter("Rig").derived.traits.includes("autoDodge")];
    expect(dodge()).toEqual([0, false]);
    play({ kind: "drive", actor: "Rig", given: { travel: "air", mph: 100 } });
    expect(dodge()).toEqual([3, true]);
  });
});

describe("seats", () => {
  const crewed = (system = {}) =>
    machineFight(
      [person("Ace"), person("Bo"), person("Cy"), machine({ seats: { gunner: 1, passenger: 1 }, ...system }, [rail])],
      {
        tracked: true,
        options: { pilotingRolls: false },
      },
    );

  test("boarding and leaving take an action each, and undo puts everything back", () => {
    const { board, play, actor } = crewed();
    const everyone = () => structuredClone([actor("Ace"), actor("Rig")]);
    const outside = everyone();
    const boarding = board("Ace");
    const inside = everyone();
    expect([pilotedMachineId(actor("Ace")), pilotId(actor("Rig")), actor("Ace").melee.now.spent]).toEqual([
      "Rig",
      "Ace",
      1,
    ]);
    const leaving = play({ kind: "leave", actor: "Ace" });
    expect([pilotedMachineId(actor("Ace")), pilotId(actor("Rig")), actor("Ace").melee.now.spent]).toEqual([
      undefined,
      undefined,
      2,
    ]);
    leaving.undo();
    expect(everyone()).toEqual(inside);
    boarding.undo();
    expect(everyone()).toEqual(outside);
  });

  test("a taken seat, a lock and a wreck refuse, and a passenger has no say", () => {
    const { board, actor } = crewed();
    board("Ace");
    expect(() => board("Bo")).toThrow("SeatTaken");
    board("Bo", "Rig", "gunner");
    board("Cy", "Rig", "passenger");
    expect(crewOf(actor("Rig"))).toEqual(["Ace", "Bo"]);
    expect(() => crewed({ locked: true }).board("Ace")).toThrow("Locked");
    expect(() => crewed().board("Rig")).toThrow("MachineCannotBoard");
    const wreck = crewed({ mdc: full(1) });
    wreck.hit(5);
    expect(() => wreck.board("Ace")).toThrow("Wrecked");
  });

  test("an empty machine, or one whose pilot is out cold, does nothing", () => {
    const { board, play, fire, actor, fighter } = crewed();
    board("Ace");
    actor("Ace").conditions.push("coma");
    expect(() => fire("Rail")).toThrow("Helpless");
    actor("Ace").conditions.pop();
    play({ kind: "leave", actor: "Ace" });
    expect(() => fire("Rail")).toThrow("NoPilot");
    expect(statOf(fighter("Rig"), "actions")).toBe(0);
  });

  test("a gunner fires with their own actions and proficiency", () => {
    const wp = { name: "W.P.", type: "proficiency", system: { key: "heavyEnergy", ladders: { aimed: { start: 3 } } } };
    const { board, play, actor } = machineFight(
      [person("Ace"), person("Bo", { level: 3 }, [wp]), machine({ seats: { gunner: 1 } }, [rail])],
      { tracked: true },
    );
    board("Ace");
    board("Bo", "Rig", "gunner");
    const shoot = (gunner) =>
      play({ kind: "attack", actor: "Rig", item: "Rail", given: { mode: "aimed", gunner } }, { strike: 1 }).blows[0];
    expect(shoot("Bo").terms.map(({ value }) => value)).toEqual([3, 1]);
    expect([actor("Bo").melee.now.spent, actor("Rig").melee.now.spent]).toEqual([3, 0]);
    expect(shoot("").terms.map(({ value }) => value)).toEqual([1]);
  });

  test("a machine whose pilot was deleted takes another, and a pilot whose machine was deleted boards another", () => {
    const stranded = person("Ace", { aboard: { machine: "Gone", seat: "pilot" } });
    const { board, actor, fire } = machineFight([
      stranded,
      machine({ crew: [{ actor: "Lost", seat: "pilot" }] }, [rail]),
    ]);
    board("Ace");
    expect(actor("Rig").system.crew).toEqual([{ actor: "Ace", seat: "pilot" }]);
    expect(fire("Rail").outcome).toEqual(["Miss"]);
    expect(machineFight([stranded]).play({ kind: "leave", actor: "Ace" }).outcome).toEqual(["OnFoot"]);
  });
});

describe("vehicles", () => {
  const rifle = gun("Rifle", { frame: "rifle" });
  const road = (enclosed) => {
    const truck = machine({ kind: "vehicle", enclosed, speeds: { ground: 60 }, seats: { passenger: 2 } });
    const table = machineFight([truck, person("Guard", {}, [rifle]), person("Foe", {}, [rifle])]);
    table.board("Guard", "Rig", "passenger");
    const shoot = (actor, target, mode) =>
      table.play({ kind: "attack", actor, item: "Rifle", target, given: { mode } }, { strike: 1 }).blows[0];
    return { ...table, shoot, drive: (mph) => table.play({ kind: "drive", actor: "Rig", given: { mph } }) };
  };
  const bonus = ({ terms }) => terms.reduce((sum, { value }) => sum + value, 0);

  test("its speed counts for shots from it and at it", () => {
    const { shoot, drive } = road(false);
    drive(40);
    expect(() => shoot("Guard", "Foe", "snap")).toThrow("burstOrCalled");
    expect(
      [shoot("Guard", "Foe", "called"), shoot("Foe", "Rig", "snap"), shoot("Foe", "Guard", "snap")].map(bonus),
    ).toEqual([-4, -3, -3]);
    drive(41);
    expect([shoot("Guard", "Foe", "wild"), shoot("Foe", "Rig", "snap")].map(bonus)).toEqual([-6, -6]);
    drive(0);
    expect(bonus(shoot("Guard", "Foe", "snap"))).toBe(0);
    expect(() => drive(61)).toThrow("OutOfRange");
  });

  test("a shot at someone in an enclosed one goes to the vehicle", () => {
    expect([true, false].map((enclosed) => road(enclosed).shoot("Foe", "Guard", "snap").target)).toEqual([
      "Rig",
      "Guard",
    ]);
  });

  test("a blast that catches a vehicle and its passenger hits the vehicle once", () => {
    const grenade = gun("Grenade", { frame: "grenade", technology: "explosive" }, { damage: "10", blast: 20 });
    const truck = machine({ kind: "vehicle", seats: { passenger: 1 } });
    const { board, play, actor } = machineFight([truck, person("Guard"), person("Foe", {}, [grenade])], {
      within: () => [{ id: "Rig" }, { id: "Guard" }],
    });
    board("Guard", "Rig", "passenger");
    const command = {
      kind: "attack",
      actor: "Foe",
      item: "Grenade",
      origin: { x: 0, y: 0 },
      given: { spot: { x: 30, y: 0 } },
    };
    play(command, { strike: 19 }, { unscripted: () => 1 });
    expect([actor("Rig").system.mdc.value, actor("Guard").system.sdc.value]).toEqual([390, 40]);
  });
});

describe("life in the cockpit", () => {
  const pilot = () => {
    const table = machineFight([person("Ace", {}, [skill("prowl", null)]), machine()]);
    const spend = (spent, days, script) =>
      table.play({ kind: "cockpitTime", actor: "Ace", given: { spent, days } }, script);
    return { ...table, spend, stats: (...stats) => stats.map((stat) => statOf(table.fighter("Ace"), stat)) };
  };

  test("past a week a failed save of 12 brings obsession, which costs 1 and 12% only outside", () => {
    const { spend, stats, board } = pilot();
    spend("inside", 7);
    spend("inside", 1, { obsession: 12 });
    expect(spend("inside", 7, { obsession: 11 }).outcome).toContain("Obsessed");
    expect(stats("strike", "dodge", "skills", "actions")).toEqual([-1, -1, -12, 2]);
    board("Ace");
    expect(stats("strike", "skills")).toEqual([0, 0]);
  });

  test("past three weeks P.S., P.P. and Spd lose 1D4 each, until two weeks of exercise", () => {
    const { spend, stats } = pilot();
    spend("inside", 21, { obsession: [20, 20] });
    spend("inside", 1, { obsession: 20, wasting: [1, 2, 4] });
    spend("exercise", 13);
    expect(stats("ps", "pp", "spd")).toEqual([9, 8, 6]);
    spend("exercise", 1);
    expect(stats("ps", "pp", "spd")).toEqual([10, 10, 10]);
  });
});
