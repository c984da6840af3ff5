import { describe, expect, test } from "vitest";
import { presetOptions } from "../../src/rules/presets.ts";
import { full } from "../support/actors.ts";
import { armor, coreFight, gun, MAX_ROLLS, person, weapon } from "../support/core-fight.ts";
import { machine, part } from "./machines/machine-fight.js";

const claws = weapon("Claws", { kind: "natural", damage: "2D6", scale: "md", edged: true });
const fangs = weapon("Fangs", { kind: "natural", damage: "2D4", edged: true });
const stick = weapon("Stick", { durability: full(20) });
const shield = weapon("Shield", { kind: "shield", durability: { ...full(20), scale: "md" } });
const BEAST = {
  mdc: full(100),
  strength: "supernatural",
  items: [claws, gun("Laser", { scale: "md" }), gun("Pistol")],
};
const PARRIES = /^(parry|block|lock)/;

function parries(defender, item = "Claws", options = {}, strike = 10) {
  const table = coreFight([person("Ann", BEAST), defender], { options });
  const { offered = [] } = table.attack({ item }, { strike }, MAX_ROLLS);
  return offered.filter((id) => PARRIES.test(id));
}

describe("against mega-damage", () => {
  test.each([
    ["bare arms, even in armour", { items: [armor(50)] }, []],
    ["fangs or a stick", { items: [fangs, stick] }, []],
    ["an M.D.C. shield", { items: [shield, stick] }, ["parry:Shield", "block:Shield", "lock:Shield"]],
    [
      "a blade typed as M.D.",
      { items: [weapon("Blade", { damage: "1D6 MD" })] },
      ["parry:Blade", "block:Blade", "lock:Blade"],
    ],
    ["an M.D.C. body, but not its stick", { mdc: full(50), items: [stick] }, ["parry"]],
    [
      "an M.D.C. body's fangs",
      { mdc: full(50), items: [fangs] },
      ["parry:Fangs", "parry", "block:Fangs", "lock:Fangs"],
    ],
  ])("%s", (_what, system, offered) => expect(parries(person("Bob", system))).toEqual(offered));

  test("a supernatural punch counts too", () => expect(parries(person("Bob", { items: [stick] }), "")).toEqual([]));

  test("only an M.D.C. item parries a mega-damage shot", () => {
    const bob = person("Bob", { items: [stick, shield] });
    expect([parries(bob, "Laser", {}, 19), parries(bob, "Pistol", {}, 19)]).toEqual([
      ["parryShot:Shield"],
      ["parryShot:Stick", "parryShot:Shield"],
    ]);
  });

  test("Mercury's declared parries follow the same rule", () => {
    const offered = (system) =>
      parries(person("Bob", { bonuses: { parry: 5 }, ...system }), "Claws", presetOptions("mercury"));
    expect([offered({ items: [stick, fangs] }), offered({ items: [shield] }), offered({ mdc: full(50) })]).toEqual([
      [],
      ["parry:Shield"],
      ["parry"],
    ]);
  });

  test.each([
    ["a robot", {}, ["parry"]],
    ["a robot that has lost its arms", { locations: { arm: { ...part("Arm", 50, "arm"), value: 0 } } }, []],
    ["a tank", { kind: "vehicle" }, []],
    ["an S.D.C. robot", { mdc: full(0), sdc: full(300) }, []],
  ])("%s, bare-handed", (_what, system, offered) => {
    expect(parries(machine({ autoDefend: false, ...system }), "Claws", { pilotingRolls: false })).toEqual(offered);
  });
});

test.each([false, true])("an NPC robot parries a punch and takes a third (with a named pilot: %s)", (piloted) => {
  const pilot = { name: "Pilot", type: "npc", system: { hp: full(20) } };
  const table = coreFight([person("Ann", BEAST), machine(), pilot]);
  if (piloted) table.play({ kind: "board", actor: "Pilot", target: "Rig" });
  // Supernatural P.S. 10 punches for 1D4 M.D., and a third of 4 is 1.
  expect(table.attack({}, { strike: 10, parry: 15, damage: 4 }).outcome[0]).toBe("Parried");
  expect(table.hurt("Rig")).toBe(1);
});

test.each([
  ["parry", 3],
  ["block", 9],
])("a natural weapon's %s of a 9-point blow costs its owner %i", (rule, lost) => {
  const table = coreFight([
    person("Ann", { items: [weapon("Club", { damage: "1D10" })] }),
    person("Dog", { items: [fangs] }),
  ]);
  table.attack({ item: "Club" }, { strike: 10, defence: `${rule}:Fangs`, [rule]: 10, damage: 9 }, MAX_ROLLS);
  expect(table.hurt("Dog")).toBe(lost);
});
