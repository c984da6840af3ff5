/** Machines where their rules meet the others: modifiers, proficiencies, lost limbs, training and repairs. */
import { describe, expect, test } from "vitest";
import { landStrike } from "../../../src/rules/attack/landing.ts";
import { randomAnswers } from "../../../src/rules/engine/answers.ts";
import { playOnCopies } from "../../../src/rules/engine/execute.ts";
import { statOf } from "../../../src/rules/fighter.ts";
import { operatorOf } from "../../../src/rules/machines/crew.ts";
import { whyEliteUnused } from "../../../src/rules/machines/training.ts";
import { total } from "../../../src/rules/message.ts";
import { presetOptions } from "../../../src/rules/presets.ts";
import { full } from "../../support/actors.ts";
import { gun, machine, machineFight, part, person, skill } from "./machine-fight.js";

const GUNS = [
  gun("Rail", { needsBrace: true, proficiency: "heavy", ammo: { value: 9, max: 10 } }),
  gun("Pintle", { proficiency: "heavy", mount: { computer: false } }),
];
const lost = (name, role) => ({ ...part(name, 50, role), value: 0 });

function rig(system = {}, { known = [], conditions = [], ...settings } = {}) {
  const sketch = machine({ attributes: { spd: 70 }, seats: { gunner: 1 }, ...system }, GUNS);
  const people = [
    person("Ace", { credits: 60_000, bonuses: { actions: 3 } }, known),
    person("Bo", {}, [{ name: "W.P.", type: "proficiency", system: { key: "heavy" } }]),
    person("Foe", {}, [gun("Laser", { frame: "rifle" })]),
  ];
  const table = machineFight([{ ...sketch, conditions }, ...people], settings);
  table.board("Ace");
  const order = (kind, given, script, item) => table.play({ kind, actor: "Rig", item, given }, script);
  return { ...table, order };
}

describe("guns", () => {
  test("a mount braces its gun", () => {
    expect(total(rig().fire("Rail", { mode: "snap" }).blows[0].terms)).toBe(1);
  });

  test("a pintle gun needs the proficiency of whoever fires it", () => {
    const { fire, board } = rig();
    board("Bo", "Rig", "gunner");
    expect(() => fire("Pintle", { mode: "aimed" })).toThrow("Limit.wild");
    expect(total(fire("Pintle").blows[0].terms)).toBe(-6);
    expect(total(fire("Pintle", { gunner: "Bo", mode: "snap" }).blows[0].terms)).toBe(0);
  });

  test("a gunner reloads with their own action", () => {
    const { order, board, actor } = rig({}, { tracked: true });
    board("Bo", "Rig", "gunner");
    order("reload", { gunner: "Bo" }, {}, "Rail");
    expect([actor("Bo").melee.now.spent, actor("Rig").melee.now.spent]).toEqual([2, 0]);
  });

  test("a landing's operator is the gunner who fired", () => {
    const { fire, board, book, world } = rig();
    board("Bo", "Rig", "gunner");
    const operator = (gunner) => {
      const { play } = playOnCopies(
        book,
        world,
        randomAnswers(() => 0.5),
      );
      return operatorOf(play, landStrike(play, fire("Rail", { gunner }).blows[0]).attacker).id;
    };
    expect([operator("Bo"), operator("")]).toEqual(["Bo", "Ace"]);
  });
});

test.each([
  [0, 0, 0],
  [5, -3, 2],
  [11, -3, 2],
  [40, -3, 2],
  [41, -6, 3],
])("a robot with Spd 70 at %i mph is %i to hit, and dodges at +%i", (mph, strike, dodge) => {
  const { order, play } = rig();
  order("drive", { mph });
  const shot = { kind: "attack", actor: "Foe", item: "Laser", target: "Rig", given: { mode: "snap" } };
  const [{ terms, dodgeTerms }] = play(shot, { strike: 1 }).blows;
  expect([total(terms), total(dodgeTerms)]).toEqual([strike, dodge]);
});

describe("an unsteady machine", () => {
  const unsteady = (conditions) => {
    const table = rig({}, { tracked: true, conditions });
    table.nextMelee({ piloting: 99 });
    return table;
  };

  test("wastes one action for each roll that fails, and fires nothing", () => {
    const { order, actor, item } = unsteady();
    expect(order("attack", { mode: "aimed" }, { piloting: 26 }, "Rail").outcome).toEqual(["ActionWasted"]);
    order("reload", {}, { piloting: 26 }, "Rail");
    expect([item("Rig", "Rail").ammo.value, actor("Rig").melee.now]).toMatchObject([9, { spent: 2, lost: 1 }]);
    expect(order("reload", {}, { piloting: 25 }, "Rail").outcome).toEqual(["Steadied", "Reloads"]);
  });

  test("stays down if it fails to stand", () => {
    const { order, actor } = unsteady(["prone"]);
    order("stand", {}, { piloting: 26 });
    expect(actor("Rig").conditions).toEqual(["prone"]);
  });

  test("still shows every input in the dialog", () => {
    const { fields } = unsteady().preview({ kind: "attack", actor: "Rig", item: "Rail" });
    expect(fields.map(({ id }) => id)).toContain("modifier");
  });
});

describe("lost parts", () => {
  const defences = ({ play }) =>
    play(
      { kind: "attack", actor: "Foe", target: "Rig" },
      { strike: 15 },
      { unscripted: (ask) => (ask.choices ? "none" : 1) },
    ).questions.flatMap(({ choices }) => choices.map(({ id }) => id));

  test("without a leg it cannot stand, kick, do a stunt, move or dodge", () => {
    const table = rig({ locations: { leg: lost("Leg", "leg") } }, { conditions: ["prone"] });
    for (const [kind, given] of [["stand"], ["stunt"], ["attack", { move: "kick" }]])
      expect(() => table.order(kind, given)).toThrow("PartLost");
    expect(statOf(table.fighter("Rig"), "spd")).toBe(0);
    expect([defences(table).includes("dodge"), defences(rig()).includes("dodge")]).toEqual([false, true]);
  });

  test("without power it cannot stand, even outside a fight", () => {
    const { order } = rig({ locations: { core: lost("Core", "powerPlant") } }, { conditions: ["prone"] });
    expect(() => order("stand")).toThrow("NoPower");
  });

  test("it punches and parries until its last arm is gone", () => {
    const arms = (right) => rig({ locations: { left: lost("Left", "arm"), right } });
    expect(arms(part("Right", 50, "arm")).preview({ kind: "attack", actor: "Rig" }).refusal).toBeUndefined();
    const armless = arms(lost("Right", "arm"));
    expect(() => armless.order("attack", { move: "punch" })).toThrow("PartLost");
    expect(defences(armless)).toEqual(["dodge", "none"]);
  });

  test("a truck that loses its wheels stops, with those aboard", () => {
    const { order, play, actor } = rig({ kind: "vehicle", locations: { wheels: part("Wheels", 1, "propulsion") } });
    order("drive", { mph: 45 });
    const shot = {
      kind: "attack",
      actor: "Foe",
      item: "Laser",
      target: "Rig",
      given: { mode: "aimed", location: "wheels" },
    };
    play(shot, { strike: 20 }, { unscripted: (ask) => (ask.choices ? "none" : ask.sides) });
    expect([actor("Rig").conditions, actor("Ace").conditions]).toEqual([[], []]);
  });

  test("a flyer that has lost a leg falls when it lands", () => {
    const { order } = rig(
      { speeds: { ground: 20, air: 90 }, locations: { leg: lost("Leg", "leg") } },
      { conditions: ["airborne"] },
    );
    expect(order("drive", { travel: "ground" }).outcome).toEqual(["Halts", "MachineFalls"]);
  });
});

describe("elite training", () => {
  const elite = (family, learnedAt = 1) => ({
    name: "Elite",
    type: "training",
    system: { grade: "elite", family, learnedAt },
  });
  test.each([
    [elite("walkers"), "Heron Walker", undefined],
    [elite("Glitterboy"), "Glitter Boy", undefined],
    [elite("Suit, Walker"), "Walker", undefined],
    [elite("Rig"), "", undefined],
    [skill("Pilot Robot Combat: Elite (Walker)", 0), "Walker", undefined],
    [elite("Walk"), "Walker", "other"],
    [elite("Flying suit"), "Heavy suit", "other"],
    [elite("Walker"), "", "blank"],
    [elite("Walker", 2), "Walker", "early"],
  ])("%j in the family %j", (training, family, cause) => {
    const { fighter, fire } = rig({ family }, { known: [training] });
    const key = cause && `Machine.Elite.${cause}`;
    expect(whyEliteUnused(fighter("Rig"), fighter("Ace"))?.key).toBe(key);
    expect(fire("Rail").lines.find((line) => line.key.startsWith("Machine.Elite"))?.key).toBe(key);
  });
});

test.each([
  [13, 29],
  [14, 35],
])("ejecting for 11 S.D.C. with a %i to roll with the fall leaves %i of 40", (fall, left) => {
  const { hit, actor } = rig({ mdc: { value: 25, max: 400 } });
  hit(5, { ejection: [5, 6], fall });
  expect([actor("Ace").system.aboard.machine, actor("Ace").system.sdc.value]).toEqual(["", left]);
});

describe("repairs", () => {
  const worn = { mdc: { value: 300, max: 400 } };
  const known = [skill("robotMechanics", 50)];

  test("a workshop charges 500 a point of M.D.C., a fault as 10 points, and takes an hour for 10", () => {
    const { order, actor } = rig({ ...worn, malfunctions: ["drive"] });
    const { lines } = order("service", { job: "all" });
    expect([actor("Ace").system.credits, actor("Rig").system.mdc.value]).toEqual([5000, 400]);
    expect(lines.find(({ key }) => key === "Line.RepairTime").data.time).toEqual({
      key: "Time.hour",
      data: { count: 11 },
    });
  });

  test("it charges 10 a point of S.D.C., and refuses what the payer cannot afford", () => {
    const { order, actor } = rig({ kind: "vehicle", mdc: full(0), sdc: { value: 100, max: 300 } });
    expect(() => order("service", { repairRate: 301 })).toThrow("RepairTooDear");
    order("service");
    expect(actor("Ace").system.credits).toBe(58_000);
  });

  test("it closes a spacecraft's breaches", () => {
    const ship = { kind: "spacecraft", ship: { breaches: [{ location: "body", lost: 30 }] } };
    const { order, actor } = rig(ship, { options: presetOptions("hitLocations") });
    order("service");
    expect([actor("Rig").system.ship.breaches, actor("Ace").system.credits]).toEqual([[], 45_000]);
  });

  test("a field repair in a fight takes the rest of the mechanic's melee, and no credits", () => {
    const { order, actor } = rig(worn, { known, tracked: true });
    order("service", { job: "part:body" }, { repair: 50 });
    const { melee, system } = actor("Ace");
    expect([actor("Rig").system.mdc.value, melee.now.spent, system.credits]).toEqual([340, 5, 60_000]);
    expect(() => order("service", { job: "part:body" })).toThrow("TooFewActions");
  });

  test("a mechanic can work from their own sheet, in the field only", () => {
    const { play, actor } = rig(worn, { known });
    expect(() => play({ kind: "service", actor: "Ace", given: { job: "all" } })).toThrow("NoSuchChoice");
    play({ kind: "service", actor: "Ace" }, { repair: 1 });
    expect(actor("Rig").system.mdc.value).toBe(340);
  });
});
