import { expect, test } from "vitest";
import { chances, gun, machine, machineFight, person, skill } from "./machine-fight.js";

function duel(system = {}, conditions = []) {
  const rig = {
    ...machine({ attributes: { ps: 30 }, speeds: { ground: 30 }, ...system }, [
      gun("Rail", { mount: { anchors: true } }),
    ]),
    conditions,
  };
  const ace = person("Ace", { bonuses: { actions: 3 } }, [skill("robotsAndPowerArmor", 60)]);
  const table = machineFight([ace, rig, person("Foe")], { tracked: true, options: { internalDamage: false } });
  table.board("Ace");
  const punch = (actor, target, script) => table.play({ kind: "attack", actor, target }, script);
  return { ...table, punch, isDown: () => table.actor("Rig").conditions.includes("prone") };
}

test("a failed roll at the start of a melee costs one action, and is repeated with each action until it passes", () => {
  const { nextMelee, fire, actor, play } = duel();
  expect(nextMelee({ piloting: 60 }).outcome).not.toContain("Unsteady");
  expect(nextMelee({ piloting: 61 }).outcome).toContain("Unsteady");
  expect(play({ kind: "attack", actor: "Rig", item: "Rail" }, { piloting: 99 }).outcome).toEqual(["ActionWasted"]);
  expect(fire("Rail", {}, { piloting: 1 }).outcome).toContain("Steadied");
  fire("Rail");
  expect(actor("Rig").melee.now.lost).toBe(1);
});

test("a dodge takes a roll first, and a failure wastes it; an automatic dodge takes none", () => {
  const dodge = { strike: 10, defence: "dodge" };
  expect(duel().punch("Foe", "Rig", { ...dodge, piloting: 60, dodge: 15 }).outcome).toEqual(["Dodged"]);
  const clumsy = duel();
  expect(clumsy.punch("Foe", "Rig", { ...dodge, piloting: 61, damage: 2 }).outcome).toEqual([
    "DefenceFumbled",
    "Damage",
    "Harmless",
  ]);
  expect(clumsy.actor("Rig").melee.now.lost).toBe(1);
  expect(duel({ traits: ["autoDodge"] }).punch("Foe", "Rig", { ...dodge, dodge: 15 }).outcome).toEqual(["Dodged"]);
});

test("a blow that fails, or a stunt, topples the machine unless the roll passes", () => {
  const missed = (piloting) => duel().punch("Rig", "Foe", { strike: 2, piloting }).outcome;
  expect([missed(60), missed(61)]).toEqual([["Miss"], ["Miss", "MachineFalls"]]);
  const stunt = (piloting) =>
    duel().play({ kind: "stunt", actor: "Rig", given: { percentModifier: -10 } }, { piloting }).outcome;
  expect([stunt(50), stunt(51)]).toEqual([["StuntWorks"], ["StuntFails", "MachineFalls"]]);
});

test("over 40 M.D. takes a roll, and then the heavy knockdown table", () => {
  const { hit, isDown } = duel();
  hit(40);
  expect(chances(hit(41, { piloting: 60, knockdown: 11 }))).toEqual([10]);
  expect(isDown()).toBe(false);
  hit(41, { piloting: 61 });
  expect(isDown()).toBe(true);
});

test("a built-in gun cannot be knocked out of a machine's grip", () => {
  const { play, item } = duel();
  const { outcome } = play({ kind: "attack", actor: "Foe", target: "Rig", given: { move: "disarm" } }, { strike: 19 });
  expect([outcome, item("Rig", "Rail").dropped]).toEqual([["NothingToDrop"], false]);
});

test("an ordinary vehicle takes none of these rolls", () => {
  const { hit, nextMelee } = duel({ kind: "vehicle" });
  const rolled = ({ lines }) => lines.some(({ key }) => key.startsWith("Line.Skill"));
  expect([hit(100), nextMelee()].map(rolled)).toEqual([false, false]);
});

test("firing the big gun drops the pylons, which hold the machine until an action retracts them", () => {
  const { fire, play, hit, actor, punch } = duel({ traits: ["pylons"] });
  fire("Rail");
  const drive = () => play({ kind: "drive", actor: "Rig", given: { mph: 20 } });
  expect(drive).toThrow("Anchored");
  expect(hit(100).outcome).not.toContain("MachineFalls");
  const { questions } = punch("Foe", "Rig", { strike: 10, defence: "none", damage: 1 });
  expect(questions[0].choices.map(({ id }) => id)).not.toContain("dodge");
  play({ kind: "pylons", actor: "Rig" });
  drive();
  expect([actor("Rig").conditions, actor("Rig").melee.now.spent]).toEqual([["running"], 1]);
});

test("a conspicuous machine is 15% easier to spot", () => {
  const spotted = (traits) =>
    duel({ traits }).play({ kind: "beSpotted", actor: "Rig", target: "Foe" }, { detect: 40 }).outcome;
  expect([spotted([]), spotted(["conspicuous"])]).toEqual([["Overlooks"], ["Spots"]]);
});
