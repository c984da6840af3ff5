import { describe, expect, test } from "vitest";
import { fight } from "../support/fight.ts";
import { brute, cast, mage, person, plate, refusal } from "./powers/actors.js";

const empty = (max) => ({ value: 0, max });
const spent = () => mage({ ppe: empty(200), isp: empty(50) });
const values = ({ system }, ...pools) => pools.map((pool) => system[pool].value);

describe("rest", () => {
  test.each([
    ["sleep", 3, 15, 6],
    ["meditate", 3, 30, 18],
    ["meditate", 30, 200, 50],
  ])("%s for %i hours gives %i P.P.E. and %i I.S.P.", (manner, hours, ppe, isp) => {
    const { play, actor } = fight([spent()]);
    play({ kind: "rest", actor: "Mage", given: { manner, hours } });
    expect(values(actor("Mage"), "ppe", "isp")).toEqual([ppe, isp]);
  });

  test("in a party, those who cannot meditate sleep, and the dead do neither", () => {
    const party = [
      spent(),
      person("Cook", { ppe: empty(12) }),
      { ...person("Late", { ppe: empty(12) }), conditions: ["dead"] },
    ];
    const { play, actor } = fight(party);
    play({
      kind: "partyRest",
      targets: party.map(({ name }) => ({ id: name })),
      given: { manner: "meditate", hours: 1 },
    });
    expect(party.map(({ name }) => actor(name).system.ppe.value)).toEqual([10, 5, 0]);
  });

  test("a player's own rest touches nobody whom they have targeted", () => {
    const { play, actor } = fight([spent(), person("Cook", { ppe: empty(12) })]);
    play({ kind: "rest", actor: "Mage", target: "Cook" });
    expect(actor("Cook").system.ppe.value).toBe(0);
  });

  test("timed powers run out", () => {
    const { play, actor } = fight([mage()]);
    play(cast("Glass Mantle"));
    play({ kind: "rest", actor: "Mage", given: { hours: 1 } });
    expect(actor("Mage")).toMatchObject({ conditions: [], system: { ward: { value: 0 }, timers: [] } });
  });
});

describe("letting time pass", () => {
  const wait = (minutes) => ({ kind: "wait", actor: "Mark", given: { minutes } });
  const gun = (fault, faultFor) => ({
    name: "Gun",
    type: "gun",
    system: { fault, faultFor, heat: 3, ammo: { value: 2, max: 20 }, profiles: { main: { damage: "3" } } },
  });

  test("runs timed conditions down, four melees to the minute", () => {
    const { play, actor } = fight([person("Mark")]);
    play({ kind: "condition", actor: "Mark", given: { condition: "dazed", melees: 9 } });
    expect(play(wait(2)).outcome).toEqual(["TimePasses"]);
    expect(actor("Mark").system.timers).toEqual([{ condition: "dazed", melees: 1 }]);
    play({ kind: "partyWait", target: "Mark", given: { minutes: 1 } });
    expect(actor("Mark").conditions).toEqual([]);
  });

  test("cools a burnt-out laser in three hours, and brings a failed field back", () => {
    const field = { name: "Field", type: "forcefield", system: { downFor: 3 } };
    const { play, item } = fight([person("Mark", {}, [gun("burnout", 720), field])]);
    play(wait(179));
    expect([item("Mark", "Gun"), item("Mark", "Field")]).toMatchObject([{ fault: "burnout", heat: 0 }, { downFor: 0 }]);
    play(wait(1));
    expect(item("Mark", "Gun")).toMatchObject({ fault: "none", faultFor: 0 });
  });

  test("sets off an overloading gun, but in a tracked fight leaves guns to the tracker", () => {
    const after = (tracked) => {
      const { play, actor } = fight([person("Mark", {}, [gun("overload", 8)])], { tracked });
      return (play(wait(5)), actor("Mark").system.sdc.value);
    };
    expect([after(false), after(true)]).toEqual([14, 20]);
  });
});

describe("healing by the day", () => {
  function healed(care, ...stays) {
    const { play, actor } = fight([person("Mark", { hp: { value: 1, max: 40 }, sdc: empty(40) })]);
    for (const days of stays) play({ kind: "recuperate", actor: "Mark", given: { care, days } });
    return values(actor("Mark"), "hp", "sdc");
  }

  test("no treatment gives 1 and 2, and first aid 2 and 4", () => {
    expect([healed("none", 3), healed("firstAid", 3)]).toEqual([
      [4, 6],
      [7, 12],
    ]);
  });

  test("a doctor gives 2 for two days and then 4, however the days are split", () => {
    expect(healed("doctor", 4)).toEqual([13, 24]);
    expect(healed("doctor", 1, 2, 1)).toEqual([13, 24]);
  });
});

describe("regeneration", () => {
  const troll = (regeneration) => brute({ mdc: { value: 10, max: 200 }, regeneration });

  test("comes each melee, or each fourth for a minute", () => {
    const { nextMelee, actor } = fight(
      [troll({ amount: "1D6" }), { ...troll({ amount: "7", unit: "minute" }), name: "Slow" }],
      { tracked: true },
    );
    for (const regeneration of [1, 2, 3]) nextMelee({ regeneration });
    expect([actor("Brute").system.mdc.value, actor("Slow").system.mdc.value]).toEqual([16, 10]);
    nextMelee();
    expect(actor("Slow").system.mdc.value).toBe(17);
  });

  test("takes the average over hours of rest", () => {
    const { play, actor } = fight([troll({ amount: "2D6", unit: "hour" })]);
    play({ kind: "rest", actor: "Brute", given: { hours: 5 } });
    expect(actor("Brute").system.mdc.value).toBe(45);
  });
});

describe("repairs", () => {
  const smith = { name: "Smith", type: "skill", system: { category: "mechanical", base: 50 } };
  const worn = plate({ locations: { body: { value: 70, max: 80 }, head: { value: 25, max: 30 } } });
  const repair = (given = {}) => ({ kind: "repairItem", actor: "Mark", item: "Plate", given });

  test("a workshop mends the main body first, for its price", () => {
    const { play, item, actor } = fight([person("Mark", { credits: 7000 }, [worn])]);
    play(repair({ repairPoints: 12 }));
    expect(item("Mark", "Plate").locations).toMatchObject({ body: { value: 80 }, head: { value: 27 } });
    expect(actor("Mark").system.credits).toBe(1000);
    expect(refusal(() => play(repair()))).toBe("RepairTooDear");
  });

  test("the owner's own work needs a skill roll", () => {
    const { play, item } = fight([person("Mark", {}, [worn, smith])]);
    expect(play(repair({ repairer: "Smith" }), { repair: 51 }).outcome).toEqual(["ItemRepairFails"]);
    play(repair({ repairer: "Smith" }), { repair: 50 });
    expect(item("Mark", "Plate").locations.head.value).toBe(30);
    expect(refusal(() => play(repair()))).toBe("NothingToRepair");
  });
});
