import { describe, expect, test } from "vitest";
import { makeCommand } from "../../../src/rules/engine/command.ts";
import { who } from "../../../src/rules/message.ts";
import { ownChoices, ownJob, whyNotAllowed } from "../../../src/rules/machines/rights.ts";
import { gun, machine, machineFight, person } from "./machine-fight.js";

/** Ace pilots a damaged robot, Bo is its gunner, and Cy is outside. */
function crewed(...conditions) {
  const rig = machine({ mdc: { value: 300, max: 400 }, seats: { gunner: 1, passenger: 0 } }, [gun("Gun")]);
  const table = machineFight([rig, ...["Ace", "Bo", "Cy"].map((name) => person(name))], { tracked: false });
  table.board("Ace");
  table.board("Bo", "Rig", "gunner");
  table.actor("Ace").conditions.push(...conditions);
  return table;
}

const playerOf = (own, more) => ({
  owns: (id) => id === own,
  isAlly: (id) => id !== "Rig",
  isHostile: () => false,
  ...more,
});

function refusalFor(table, player, sketch) {
  const command = makeCommand(sketch);
  Object.assign(command.given, ownChoices(table.world, player, command, table.preview(command)));
  return whyNotAllowed(table.world, player, command, table.preview(command))?.key;
}

const takeOver = (actor) => ({ kind: "board", actor, targets: [{ id: "Rig" }], given: { seat: "pilot" } });
const fire = { kind: "attack", actor: "Rig", item: "Gun" };
const firedBy = (table) => table.preview(makeCommand(fire)).fields.find(({ id }) => id === "gunner");

describe.each(["dead", "coma"])("with a pilot who is helpless (%s)", (condition) => {
  test("the gunner swaps seats with them, and needs no leave from the GM", () => {
    const table = crewed(condition);
    expect(refusalFor(table, playerOf("Bo"), takeOver("Bo"))).toBeUndefined();
    table.board("Bo");
    expect(table.actor("Rig").system.crew).toEqual([
      { actor: "Ace", seat: "gunner" },
      { actor: "Bo", seat: "pilot" },
    ]);
    expect(["Ace", "Bo"].map((id) => table.actor(id).system.aboard.seat)).toEqual(["gunner", "pilot"]);
  });

  test("nobody takes the seat from outside, nor a hostile machine's without the GM", () => {
    const table = crewed(condition);
    expect(() => table.board("Cy")).toThrow("SeatTaken");
    expect(refusalFor(table, playerOf("Cy"), takeOver("Cy"))).toBe("Refusal.GmAllows.piloted");
    const stranger = playerOf("Bo", { isAlly: () => false, isHostile: () => true });
    expect(refusalFor(table, stranger, takeOver("Bo"))).toBe("Refusal.GmAllows.hostile");
  });

  test("a gun is fired by the gunner, and the pilot's player is told why not by the pilot", () => {
    const table = crewed(condition);
    expect(firedBy(table).value).toBe("Bo");
    expect(["Bo", "Ace"].map((id) => refusalFor(table, playerOf(id), fire))).toEqual([undefined, "Refusal.Helpless"]);
  });
});

test("an able pilot keeps the seat, and is the usual choice to fire, by name", () => {
  const table = crewed();
  expect(() => table.board("Bo")).toThrow("SeatTaken");
  expect(refusalFor(table, playerOf("Bo"), takeOver("Bo"))).toBe("Refusal.GmAllows.piloted");
  expect(firedBy(table)).toMatchObject({ value: "", choices: [{ label: who({ id: "Ace" }) }, { id: "Bo" }] });
});

test("a player's usual repair is a field job, but only in a fight", () => {
  const [table, command] = [crewed(), makeCommand({ kind: "service", actor: "Rig" })];
  const usual = (fighting) => ownJob(table.world, playerOf("Ace", { fighting }), command, table.preview(command));
  expect([usual(true), usual(false)]).toEqual([{ job: "part:body" }, {}]);
});
