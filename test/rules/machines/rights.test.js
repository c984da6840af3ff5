import { describe, expect, test } from "vitest";
import { makeCommand } from "../../../src/rules/engine/command.ts";
import { ownChoices, whyNotAllowed } from "../../../src/rules/machines/rights.ts";
import { gun, machine, machineFight, person, skill } from "./machine-fight.js";

const cannon = gun("Gun", { ammo: { value: 5, max: 10 } });

/** `seated` lists each actor's seat. The machine is at 0 ft, and everyone else `feet` from it. */
function yard({ seated = {}, system = {}, feet = 5, hostile = false, tracked = false }) {
  const rig = machine({ mdc: { value: 300, max: 400 }, seats: { gunner: 2, passenger: 1 }, ...system }, [cannon]);
  const people = [
    ["Ace", 80],
    ["Bo", 40],
    ["Cy", 0],
  ].map(([name, total]) => person(name, { credits: 90_000, level: 9 }, total ? [skill("robotMechanics", total)] : []));
  const within = () =>
    ["Rig", "Ace", "Bo", "Cy", "Foe"].map((id) => ({ id, at: { x: id === "Rig" ? 0 : feet, y: 0 } }));
  const table = machineFight([rig, ...people, { name: "Foe", type: "npc" }], { within, tracked });
  for (const [id, seat] of Object.entries(seated)) table.board(id, "Rig", seat);
  /** What a player who owns these actors is told. */
  const ask = (owned, { target, ...sketch }) => {
    const player = {
      owns: (id) => owned.includes(id),
      isAlly: (id) => ["Ace", "Bo", "Cy"].includes(id),
      isHostile: (id) => hostile && id === "Rig",
      fighting: false,
    };
    const command = makeCommand({ actor: "Rig", targets: target ? [{ id: target }] : [], ...sketch });
    Object.assign(command.given, ownChoices(table.world, player, command, table.preview(command)));
    const cause = whyNotAllowed(table.world, player, command, table.preview(command));
    return cause ? cause.key.replace("Refusal.", "") : command.given;
  };
  return ask;
}

describe("a player acts only as their own crew member", () => {
  const ask = yard({ seated: { Ace: "pilot", Cy: "gunner", Bo: "gunner" } });
  const fire = (given) => ({ kind: "attack", item: "Gun", given });

  test("a gunner's player fires and reloads as that gunner", () => {
    expect([ask(["Bo"], fire({})), ask(["Bo"], { kind: "reload", item: "Gun" })]).toEqual([
      { gunner: "Bo" },
      { gunner: "Bo" },
    ]);
    expect([ask(["Bo"], fire({ gunner: "" })), ask(["Bo"], fire({ gunner: "Cy" }))]).toEqual([
      "NotThePilot",
      "NotYourCrew",
    ]);
  });

  test("the pilot's player fires as the pilot, and not as a gunner", () => {
    expect([ask(["Ace"], fire({})), ask(["Ace"], fire({ gunner: "Bo" }))]).toEqual([{}, "NotYourCrew"]);
  });

  test.each(["attack", "drive", "stunt", "safety", "pylons", "stand", "dump"])("%s is the pilot's alone", (kind) => {
    const order = { kind, item: kind === "dump" ? "Gun" : "", given: { gunner: "Bo" } };
    expect([ask(["Bo"], order), ask(["Rig", "Bo"], order)]).toEqual(["NotThePilot", "NotThePilot"]);
    expect(ask(["Ace"], order)).toEqual({ gunner: "Bo" });
  });

  test("a stock pilot is the machine's owner's, and an owner keeps the books whoever pilots it", () => {
    const stock = yard({ seated: { Bo: "gunner" } });
    expect([stock(["Bo"], { kind: "drive" }), stock(["Rig"], { kind: "drive" })]).toEqual(["NotThePilot", {}]);
    expect([ask(["Bo"], { kind: "damage" }), ask(["Rig"], { kind: "damage" })]).toEqual(["NotThePilot", {}]);
  });

  test("a passenger cannot call a blast down on the machine", () => {
    const riding = yard({ seated: { Bo: "passenger" } });
    expect(riding(["Bo"], { kind: "damage", actor: "Bo", given: { hazard: "blast" } })).toBe("NotYours");
  });
});

describe("boarding", () => {
  const empty = { stockPilot: { present: false } };
  test.each([
    ["an empty machine alongside", { system: empty }, [], "pilot", undefined],
    ["one with a stock pilot", {}, [], "pilot", "piloted"],
    ["one that an NPC pilots, even the player's own", { seated: { Foe: "pilot" } }, ["Rig"], "gunner", "piloted"],
    ["one that another player pilots", { seated: { Ace: "pilot" } }, [], "gunner", "piloted"],
    ["the party's, which another player pilots", { seated: { Ace: "pilot" } }, ["Rig"], "gunner", undefined],
    [
      "one that their other character pilots",
      { seated: { Ace: "pilot" }, hostile: true },
      ["Ace"],
      "gunner",
      undefined,
    ],
    ["a hostile one", { system: empty, hostile: true }, [], "pilot", "hostile"],
    ["their own, with its stock pilot", { hostile: true }, ["Rig"], "pilot", undefined],
    ["their own, 30 ft off", { feet: 30 }, ["Rig"], "pilot", "reach"],
    ["the controls, from a passenger's seat", { seated: { Bo: "passenger" } }, [], "pilot", "piloted"],
    [
      "an enemy's gun, from a passenger's seat",
      { seated: { Bo: "passenger" }, hostile: true },
      [],
      "gunner",
      "hostile",
    ],
    [
      "a friend's gun, from a passenger's seat",
      { seated: { Ace: "pilot", Bo: "passenger" }, hostile: true },
      [],
      "gunner",
      undefined,
    ],
  ])("%s", (_name, setting, owned, seat, cause) => {
    const told = yard(setting)(["Bo", ...owned], { kind: "board", actor: "Bo", target: "Rig", given: { seat } });
    expect(told).toEqual(cause ? `GmAllows.${cause}` : { seat });
  });
});

describe("repairs", () => {
  const seated = { Ace: "pilot", Bo: "gunner" };
  const service = (given) => ({ kind: "service", given });

  test("a workshop is the GM's in a fight, for a gun too", () => {
    const ask = yard({ seated, tracked: true });
    for (const given of [{ job: "all" }, { job: "rearm:Gun" }, { job: "part:body", workshop: true }])
      expect(ask(["Ace"], service(given))).toBe("GmAllows.workshop");
    expect(ask(["Ace"], service({ job: "part:body" }))).toEqual({ job: "part:body" });
  });

  test("a player uses their own mechanic and their own credits", () => {
    const ask = yard({ seated });
    expect(ask(["Bo"], service({ job: "part:body" }))).toEqual({ job: "part:body", mechanic: "Bo" });
    expect(ask(["Bo"], service({}))).toEqual({ payer: "Bo" });
    expect([ask(["Bo"], service({ payer: "Ace" })), ask(["Bo"], service({ payer: "" }))]).toEqual([
      "NotYourCrew",
      "GmAllows.unpaid",
    ]);
  });

  test("a mechanic on foot has to be beside the machine", () => {
    const mend = (feet) => yard({ feet })(["Bo"], { kind: "service", actor: "Bo", target: "Rig" });
    expect([mend(5), mend(30)]).toEqual([{}, "GmAllows.reach"]);
  });
});
