import { expect, test } from "vitest";
import samples from "../../../packs/samples/machines.ts";
import { GUARD } from "../../../packs/samples/people.ts";
import { offersFor } from "../../../src/rules/engine/command-rule.ts";
import { RuleError } from "../../../src/rules/errors.ts";
import { statOf } from "../../../src/rules/fighter.ts";
import { full } from "../../support/actors.ts";
import { allEnglish } from "../../support/english.ts";
import { seededRandom } from "../../support/random.ts";
import { chances, gun, machine, machineFight, part, person, skill } from "./machine-fight.js";

function crewed(system, options = {}, skills = []) {
  const locations = { a: part("Left arm", 50, "arm"), b: part("Right arm", 50, "arm"), c: part("Leg", 60, "leg") };
  const rig = machine({ mdc: full(200), locations, ...system }, [gun("Gun", { mount: { location: "b" } })]);
  const table = machineFight([person("Ace", {}, skills), rig], { options: { pilotingRolls: false, ...options } });
  table.board("Ace");
  return table;
}

test("what penetrates power armour reaches the wearer, and has a 30% chance of breaking something", () => {
  const { hit, actor, fighter } = crewed({ kind: "powerArmor" });
  expect(chances(hit(20))).toEqual([]);
  expect(chances(hit(32, { internalDamage: 30, internal: 40 }))).toEqual([30]);
  expect([actor("Rig").system.mdc.value, actor("Ace").system.sdc.value]).toEqual([148, 28]);
  expect(statOf(fighter("Rig"), "dodge")).toBe(-2);
});

test("what penetrates a robot takes the check alone", () => {
  const { hit, actor } = crewed({});
  expect(chances(hit(32, { internalDamage: 31 }))).toEqual([30]);
  expect(actor("Ace").system.sdc.value).toBe(40);
});

test("a location has points of its own; destroyed, it silences its gun and leaves later hits to the main body", () => {
  const { hit, actor, fire } = crewed({}, { penetration: false });
  expect(hit(70, {}, { location: "rightArm" }).outcome).toContain("PartDestroyed");
  expect(actor("Rig").system).toMatchObject({ mdc: { value: 200 }, locations: { a: { value: 50 }, b: { value: 0 } } });
  expect(() => fire("Gun")).toThrow("MountLost");
  hit(10, {}, { location: "rightArm" });
  expect(actor("Rig").system.mdc.value).toBe(190);
  expect(hit(60, {}, { location: "leftLeg" }).outcome).toContain("MachineFalls");
});

test("a robot ejects its crew at 95% lost, unless that is switched off, and a suit never does", () => {
  const aboardAfter = (amount, system = {}) => {
    const { play, actor } = crewed(system, { penetration: false });
    play({ kind: "damage", actor: "Rig", given: { damage: String(amount), scale: "md" } }, {}, { unscripted: () => 1 });
    return actor("Ace").system.aboard.machine === "Rig";
  };
  expect([aboardAfter(189), aboardAfter(190)]).toEqual([true, false]);
  expect([aboardAfter(190, { safety: { eject: false } }), aboardAfter(190, { kind: "powerArmor" })]).toEqual([
    true,
    true,
  ]);
});

test("mega-damage past a suit's last point kills an ordinary wearer", () => {
  const { hit, actor } = crewed({ kind: "powerArmor" }, { penetration: false });
  hit(201);
  expect([actor("Rig").conditions, actor("Ace").conditions, actor("Rig").system.mdc.value]).toEqual([
    ["dead"],
    ["dead"],
    0,
  ]);
});

test("ordinary weapons harm an S.D.C. car and not a robot", () => {
  const car = crewed({ kind: "vehicle", mdc: full(0), sdc: full(300) });
  car.hit(120, {}, { scale: "sdc" });
  expect([car.actor("Rig").system.sdc.value, car.actor("Rig").conditions]).toEqual([180, []]);
  expect(car.hit(2).outcome).toContain("Wrecked");
  expect(crewed({}).hit(120, {}, { scale: "sdc" }).outcome).toContain("Harmless");
});

test("a field repair takes a mechanic and restores a tenth; a workshop restores everything", () => {
  const service = ({ play }, job, script) => play({ kind: "service", actor: "Rig", given: { job } }, script);
  const damaged = { mdc: { value: 100, max: 200 }, malfunctions: ["drive"] };
  expect(() => service(crewed(damaged), "part:body")).toThrow("NoMechanic");
  const table = crewed(damaged, {}, [skill("robotMechanics", 50)]);
  const { system } = table.actor("Rig");
  service(table, "part:body", { repair: 51 });
  service(table, "part:body", { repair: 50 });
  service(table, "fault:drive", { repair: 1 });
  expect([system.mdc.value, system.malfunctions]).toEqual([120, []]);
  table.hit(500);
  table.item("Rig", "Gun").mount.destroyed = true;
  service(table, "all");
  expect([system.mdc.value, table.actor("Rig").conditions, table.item("Rig", "Gun").mount.destroyed]).toEqual([
    200,
    [],
    false,
  ]);
});

test.each([1, 2, 6])("the samples fight at random (seed %i) with whole cards and exact undo", (seed) => {
  const { below, pick: any } = seededRandom(seed * 7919);
  const actors = [...samples, GUARD, { ...GUARD, name: "Second" }].map(({ icon: _icon, ...sketch }) => sketch);
  const { play, preview, nextMelee, fighter, actor, book } = machineFight(actors, { tracked: true });
  // The order of a melee's shots means nothing, and undo does not keep it.
  const unordered = (key, value) =>
    key === "fired" && value.map ? value.map(Object.values).map(String).sort() : value;
  const everyone = () =>
    JSON.parse(
      JSON.stringify(
        actors.map(({ name }) => actor(name)),
        unordered,
      ),
    );
  const unscripted = (ask) => (ask.choices ? any(ask.choices).id : 1 + below(ask.sides));
  let played = 0;
  for (let step = 1; step <= 150; step++) {
    if (step % 15 === 0) nextMelee();
    const self = fighter(any(actors).name);
    const item = any([undefined, ...self.items.filter(({ type }) => type === "gun")]);
    const { kind } = any([...offersFor(book, self, item), { kind: self.type === "machine" ? "attack" : "board" }]);
    const command = { kind, actor: self.id, item: item?.id ?? "", target: any(actors).name, feet: below(700) };
    const dialog = preview(command);
    allEnglish([dialog.fields, dialog.refusal]);
    const given = Object.fromEntries(
      dialog.fields.flatMap(({ id, choices, fold }) => (choices && !fold ? [[id, any(choices).id]] : [])),
    );
    const before = everyone();
    try {
      const { undo } = play({ ...command, given }, {}, { unscripted });
      played += 1;
      if (step % 3) continue;
      undo();
      expect(everyone()).toEqual(before);
    } catch (error) {
      if (!(error instanceof RuleError) || error.key === "Refusal.StepFailed") throw error;
      allEnglish({ key: error.key, data: error.data });
    }
  }
  expect(played).toBeGreaterThan(40);
});
