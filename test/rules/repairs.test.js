import { describe, expect, test } from "vitest";
import { coreFight, gun } from "../support/core-fight.ts";
import { fight } from "../support/fight.ts";
import { bout, holding } from "./bout.js";
import { person, plate, refusal } from "./powers/actors.js";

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

  test("a repair can take the last credit, costs 10 for an S.D.C., and is free with a skill that fits", () => {
    const skills = [{ category: "mechanical" }, { category: "domestic" }, { category: "military", base: 0 }];
    const items = [
      plate({ scale: "sdc", locations: { body: { value: 7, max: 9 } } }),
      ...skills.map((system) => ({ name: system.category, type: "skill", system })),
    ];
    const table = () => coreFight([person("Mark", { credits: 20 }, items)]);
    const repair = { kind: "repairItem", item: "Plate" };
    expect(table().preview(repair).open("repairer")).toEqual(["", "mechanical"]);
    expect(table().play(repair)).toMatchObject({
      outcome: ["PointsRepaired", "RepairPrice"],
      title: expect.stringContaining("Plate"),
      result: expect.stringContaining("20"),
    });
    expect(table().play({ ...repair, given: { repairer: "mechanical" } }, { repair: 1 }).outcome).toEqual([
      "PointsRepaired",
    ]);
  });
});

// prettier-ignore
test.each([
  ["repairItem", holding(gun("It")), "NothingToRepair"],
])("%s by %j is refused: %s", (kind, ann, cause) => {
  expect(bout(ann).preview({ kind, item: ann.items ? "It" : "" }).cause).toBe(cause);
});
