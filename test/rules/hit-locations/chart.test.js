import { describe, expect, test } from "vitest";
import { conflictsIn } from "../../../src/rules/registry.ts";
import { full } from "../../support/actors.ts";
import { CHART, gun, gunfight, part, PATTERNS, person, sceneOf, suit } from "./gunfight.js";

describe("the d10 chart", () => {
  // prettier-ignore
  test.each([
    [1, "head"], [2, "leftArm"], [3, "rightArm"], [4, "body"], [5, "body"], [6, "body"],
    [7, "leftLeg"], [8, "leftLeg"], [9, "rightLeg"], [10, "rightLeg"],
  ])("%i strikes the %s", (location, struck) => {
    const { shoot, losses } = gunfight(gun(10), CHART);
    shoot({ location });
    expect(losses()).toEqual({ [struck]: 10 });
  });

  test("the card names the location", () => {
    expect(gunfight(gun(10), CHART).shoot({ location: 1 }).line).toBe("hit (Head): 10 M.D.");
  });

  test("a called shot skips the roll, and so does calling the main body, which then needs 12", () => {
    const { shoot, losses } = gunfight(gun(10), { ...CHART, aimedShot: "called" });
    shoot({}, { mode: "aimed", location: "leftArm" });
    expect(shoot({}, { mode: "aimed", callBody: true }).blows[0].needs).toBe(12);
    expect(losses()).toEqual({ leftArm: 10, body: 10 });
  });

  test("with free calls it needs only the ordinary number, which the detailed numbers rule out", () => {
    const { shoot } = gunfight(gun(10), { ...CHART, aimedShot: "called", freeCalls: true });
    expect(shoot({}, { mode: "aimed", location: "head" }).blows[0].needs).toBe(5);
    expect(conflictsIn({ freeCalls: true, calledLocations: "detailed" })).toHaveLength(1);
  });

  test("a skill of 4 may turn the left arm into the head; a skill of 3 cannot", () => {
    const options = { ...CHART, locationShift: true };
    const expert = gunfight(gun(10), options, { shooter: { level: 10 } });
    expert.shoot({ location: 2 });
    expert.shoot({ location: 1 });
    expert.shoot({ location: 2 }, { shiftLocation: false });
    expect(expert.losses()).toEqual({ head: 20, leftArm: 10 });
    expect(gunfight(gun(10), options, { shooter: { level: 9 } }).field("shiftLocation")).toBeUndefined();
  });

  test("a punch is placed too", () => {
    const { shoot } = gunfight(gun(10), CHART, { defenders: [person("Mark")] });
    expect(shoot({ location: 9, damage: 3 }, {}, { item: "" }).line).toBe("hit (Right leg): 3 S.D.C.");
  });

  test("a rolled head is doubled only where the Called shots rules wound on every hit", () => {
    const lost = (locationWounds) => {
      const options = { ...CHART, calledLocations: "detailed", locationWounds };
      const { shoot, actor } = gunfight(gun("4 S.D.C."), options, { defenders: [person("Mark")] });
      shoot({ location: 1 });
      return 500 - actor("Mark").system.sdc.value;
    };
    expect([lost("called"), lost("all")]).toEqual([4, 8]);
  });

  test("the Core rules roll no location and ask nothing of these rules", () => {
    const { shoot, losses, field } = gunfight(gun(10, { frame: "shotgun" }), {}, { shooter: { level: 12 } });
    shoot();
    expect(losses()).toEqual({ body: 10 });
    for (const id of ["callBody", "shiftLocation", "spread", "deadly"])
      expect(field(id, { mode: "aimed" })).toBeUndefined();
  });
});

describe("machines", () => {
  const locations = {
    plant: part("Plant", 40, "powerPlant"),
    head: part("Head", 90, "head"),
    left: part("Left arm", 90, "arm"),
    right: part("Right arm", 90, "arm"),
    leftLeg: part("Left leg", 90, "leg"),
    rightLeg: part("Right leg", 90, "leg"),
    pod: part("Pod", 90, "weapon"),
  };
  const machine = (kind, system = {}) => ({
    name: "Mark",
    type: "machine",
    system: { kind, mdc: full(300), locations, autoDefend: false, ...system },
  });
  const calm = { ...CHART, pilotingRolls: false, ammoExplosions: false };
  const struck = (defenders, script) =>
    gunfight(gun(10), calm, { defenders })
      .shoot(script)
      .line.match(/\((.*)\)/)[1];

  test("a suit has its power supply on 1, its head on 2 and either arm on 3", () => {
    const defenders = [machine("powerArmor")];
    const scripts = [{ location: 1 }, { location: 2 }, { location: 3, whichLocation: 2 }, { location: 4 }];
    expect(scripts.map((script) => struck(defenders, script))).toEqual(["Plant", "Head", "Right arm", "Main body"]);
  });

  test("a giant robot's plant is on 1 to 3, but only on 1 with a character at the controls", () => {
    expect([3, 4].map((location) => struck([machine("robot")], { location }))).toEqual(["Plant", "Head"]);
    const hero = person("Hero", { aboard: { machine: "Mark", seat: "pilot" } });
    const crewed = [machine("robot", { crew: [{ actor: "Hero", seat: "pilot" }] }), hero];
    expect([1, 2].map((location) => struck(crewed, { location }))).toEqual(["Plant", "Head"]);
  });

  test("its own chart overrules a face, and a part that it lacks leaves the main body", () => {
    expect(struck([machine("powerArmor", { hitChart: { faces: { d4: "pod" } } })], { location: 4 })).toBe("Pod");
    expect(struck([machine("powerArmor", { locations: {} })], { location: 1 })).toBe("Main body");
  });

  test("the table can edit the usual chart", () => {
    const { shoot } = gunfight(
      gun(10),
      { ...calm, walkerChart: [0, 5, 5, 10, 10, 10] },
      { defenders: [machine("powerArmor")] },
    );
    expect(shoot({ location: 1 }).line).toContain("Head");
  });

  test("a sweep across the head takes what is on the shoulder too", () => {
    const defenders = [machine("powerArmor", { hitChart: { shoulder: "pod" } })];
    const { shoot, actor } = gunfight(
      gun(20, { pattern: { spread: "sweep" } }),
      { ...calm, ...PATTERNS },
      { defenders },
    );
    shoot({ location: 2 });
    expect(actor("Mark").system.locations).toMatchObject({ head: { value: 80 }, pod: { value: 80 } });
  });

  test("a destroyed plant shuts the machine down, and may explode on those nearby", () => {
    const within = sceneOf({ Mark: [0, 0], Near: [15, 0], Far: [25, 0] });
    const defenders = [machine("powerArmor"), person("Near", {}, [suit()]), person("Far", {}, [suit()])];
    const { shoot, actor, fighter, losses } = gunfight(gun(40), calm, { defenders, within });
    const safe = shoot({ location: 1, plantExplosion: 51 });
    expect(fighter("Mark").derived.stats.actions.at(-1).label.key).toBe("Term.Idle");
    expect(actor("Mark").system.mdc.value).toBe(300);
    safe.undo();
    shoot({ location: 1, plantExplosion: 50, plantBlast: 4 });
    expect([actor("Mark").system.mdc.value, losses("Near"), losses("Far")]).toEqual([180, { body: 60 }, {}]);
  });

  test("a plant that is marked safe never explodes", () => {
    const { shoot } = gunfight(gun(40), calm, {
      defenders: [machine("powerArmor", { hitChart: { volatile: false } })],
    });
    expect(shoot({ location: 1 }).line).not.toContain("explodes");
  });
});
