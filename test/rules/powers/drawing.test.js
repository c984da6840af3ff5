import { expect, test } from "vitest";
import { STORES } from "../../../packs/powers/stores.ts";
import { full } from "../../support/actors.ts";
import { fight } from "../../support/fight.ts";
import { brute, cast, mage, mageFight, person, plate, refusal } from "./actors.js";

const drained = (system, items) => mage({ ppe: { value: 10, max: 20 }, ...system }, items);
const draw = (drawMethod, target, more) => ({ kind: "drawPpe", actor: "Mage", target, given: { drawMethod }, ...more });
const energy = ({ system }) => [system.ppe.value, system.surplus];

const drawOnBrute = (drawMethod, more) => ({ kind: "drawPpe", target: "Brute", given: { drawMethod }, ...more });
const layman = { others: [brute(), person("Cook", { ppe: { value: 0, max: 9 } }, [STORES.drownedBell])] };

test("a willing subject gives 70%, and only its owner can agree", () => {
  const { play, actor } = fight([drained(), person("Mark")]);
  expect(play(draw("consent", "Mark"), { draw: "no" }).outcome).toEqual(["NothingDrawn"]);
  expect(play(draw("consent", "Mark"), { draw: "yes" }).questions[0].by).toBe("Mark");
  expect([actor("Mage").system.ppe.value, actor("Mark").system.ppe.value]).toEqual([17, 4]);
});

test("an unaware subject saves at 12, whatever the spell strength, or loses half", () => {
  const { play, actor } = fight([drained(), person("Mark")]);
  expect(play(draw("covert", "Mark"), { draw: "yes", save: 12 }).outcome).toEqual(["Saves"]);
  play(draw("covert", "Mark"), { draw: "yes", save: 11 });
  expect([actor("Mage").system.ppe.value, actor("Mark").system.ppe.value]).toEqual([15, 6]);
});

test("drawing unnoticed reaches 10 ft and two people a level, and never a mage or an enemy in a fight", () => {
  const others = [person("A"), person("B"), person("Rival", { traits: ["mage"] }), brute({ ppe: full(40) })];
  const { play } = fight([drained({ level: 1 }), ...others], { tracked: true });
  const crowd = { targets: [{ id: "A" }, { id: "B" }, { id: "Rival" }] };
  expect(refusal(() => play(draw("covert", "A", { feet: 11 })))).toBe("SubjectTooFar");
  expect(refusal(() => play(draw("covert", undefined, crowd)))).toBe("TooManySubjects");
  for (const id of ["Rival", "Brute"]) expect(play(draw("covert", id)).outcome).toEqual(["NothingDrawn"]);
});

test("a sacrifice, which the GM confirms, gives double; the surplus is spent first and fades with the melee", () => {
  const { play, actor, nextMelee } = fight([drained(), person("Mark")], { tracked: true });
  expect(play(draw("sacrifice", "Mark"), { draw: "yes" }).questions[0].by).toBe("");
  expect(actor("Mark")).toMatchObject({ conditions: ["dead"], system: { ppe: { value: 0 } } });
  expect(energy(actor("Mage"))).toEqual([20, 12]);
  play(cast("Glass Mantle"));
  expect(energy(actor("Mage"))).toEqual([20, 3]);
  nextMelee();
  expect(energy(actor("Mage"))).toEqual([20, 0]);
});

test("a surplus waits for the slow spell that it was drawn for", () => {
  const { play, actor, nextMelee } = fight([drained({ surplus: 25 }), brute()], { tracked: true });
  play(cast("Slag Rain", "Brute"));
  nextMelee();
  play({ kind: "releasePower", actor: "Mage" }, { damage: [1, 1, 1, 1, 1], save: 20 });
  expect(energy(actor("Mage"))).toEqual([5, 0]);
});

test("a battery refills to the maximum and no further", () => {
  const { play, actor, item } = fight([drained({}, [STORES.stormJar])]);
  const tap = { kind: "drawStored", actor: "Mage", item: "Storm Jar" };
  play(tap);
  expect([...energy(actor("Mage")), item("Mage", "Storm Jar").battery.value]).toEqual([20, 0, 20]);
  expect(refusal(() => play(tap))).toBe("PoolFull");
});

test("an artifact can overfill, and is ruined by giving its last point", () => {
  const { play, actor, item } = fight([drained({}, [STORES.drownedBell])]);
  const tap = (drawAmount) => play({ kind: "drawStored", actor: "Mage", item: "Drowned Bell", given: { drawAmount } });
  tap(119);
  expect([...energy(actor("Mage")), item("Mage", "Drowned Bell").battery.kind]).toEqual([20, 109, "artifact"]);
  expect(tap(1).outcome).toEqual(["Drawn", "ArtifactRuined"]);
  expect(refusal(() => tap(1))).toBe("NoEnergyStored");
});

// prettier-ignore
test.each([
  [drawOnBrute("consent"), { conditions: ["stunned"] }, "Helpless"],
  [drawOnBrute("consent", { actor: "Cook" }), layman, "NotAMage"],
  [drawOnBrute("consent", { target: "Mage" }), {}, "NoSubjects"],
  [drawOnBrute("covert", { feet: 10 }), {}, undefined],
  [{ kind: "drawStored", item: "Storm Jar" }, { conditions: ["stunned"] }, "Helpless"],
  [{ kind: "drawStored", actor: "Cook", item: "Drowned Bell" }, layman, "NotAMage"],
])("%j with %j is refused: %s", (command, setting, cause) => {
  expect(mageFight({}, [plate(), STORES.stormJar], setting).preview(command).cause).toBe(cause);
});

test("only a sacrifice kills, even someone in a coma, and what does not fit is shown to the mage alone", () => {
  const drawn = (method, conditions = ["coma"]) => {
    const table = mageFight({}, [], { others: [{ ...brute({ ppe: full(10) }), conditions }] });
    return { ...table.play(drawOnBrute(method), { draw: "yes" }), conditions: table.conditions("Brute") };
  };
  expect(drawn("consent", [])).toMatchObject({
    conditions: [],
    lines: [{ key: "Line.Surplus", privateTo: "Mage" }],
  });
  expect(drawn("sacrifice")).toMatchObject({
    conditions: ["dead"],
    outcome: ["Drawn", "Dead"],
    title: expect.stringMatching(/sacrifice/i),
  });
});

test("outside a fight an NPC can be drawn on unnoticed, up to the limit set, and what is over lasts one spell", () => {
  const table = mageFight({}, [], { others: [brute({ ppe: full(40) })] });
  const { questions } = table.play(
    { ...drawOnBrute("covert"), given: { drawMethod: "covert", drawLimit: 5 } },
    { draw: "yes", save: 1 },
  );
  expect([questions[0].fallback, table.actor("Mage").system.surplus]).toEqual(["yes", 5]);
  expect([table.play(cast("Wick Light")).said("SurplusFades").lost, table.actor("Mage").system.surplus]).toEqual([
    4, 0,
  ]);
});

test("an emptied artifact is spent", () => {
  const table = mageFight({}, [STORES.drownedBell]);
  const { title } = table.play({ kind: "drawStored", item: "Drowned Bell", given: { drawAmount: 120 } });
  expect([title, table.item("Mage", "Drowned Bell").battery.kind]).toEqual(["Drowned Bell", "spent"]);
});
