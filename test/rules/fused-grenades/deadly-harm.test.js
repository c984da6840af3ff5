import { describe, expect, test } from "vitest";
import { allPresets } from "../../../src/rules/registry.ts";
import { full } from "../../support/actors.ts";
import { gun, gunfight, person } from "../hit-locations/gunfight.js";

describe("extremely deadly situations", () => {
  const hostage = (options, weapon = gun("10 S.D.C.")) =>
    gunfight(weapon, { deadlySituations: true, ...options }, { defenders: [person("Mark")] });

  test("the die is added, there is no defence, and the hit is critical and skips S.D.C.", () => {
    const { shoot, actor } = hostage();
    expect(shoot({ strike: 2, actionDie: 2 }, { deadly: "kill" }).outcome).toEqual(["Miss"]);
    expect(shoot({ strike: 2, actionDie: 3 }, { deadly: "kill" }).questions).toEqual([]);
    expect(actor("Mark").system).toMatchObject({ sdc: { value: 500 }, hp: { value: 30 } });
  });

  test("to subdue, a hit knocks out and does no damage", () => {
    const { shoot, actor } = hostage();
    shoot({ actionDie: 1 }, { deadly: "subdue" });
    expect([actor("Mark").conditions, actor("Mark").system.sdc.value]).toEqual([["unconscious"], 500]);
  });

  test("a called location's multiplier stands in for the critical", () => {
    const { shoot, actor } = hostage({ calledLocations: "detailed" }, gun("4 S.D.C."));
    shoot({ actionDie: 1 }, { deadly: "kill", mode: "aimed", location: "head" });
    expect(actor("Mark").system.hp.value).toBe(42);
  });

  test("against an area, the die raises the number that a dive must reach", () => {
    const { shoot } = hostage({}, gun("10 S.D.C.", { profile: { blast: 10 } }));
    const dive = (roll) =>
      shoot({ strike: 10, actionDie: 4, defence: "dive", dive: roll }, { deadly: "trapped" }).outcome;
    expect([dive(13).includes("Dives"), dive(14).includes("Dives")]).toEqual([false, true]);
  });
});

describe("lasting injury", () => {
  const wounded = (damage, options) =>
    gunfight(
      gun(`${damage} S.D.C.`),
      { lastingInjury: true, ...options },
      { defenders: [person("Mark", { sdc: full(0), hp: full(5) })] },
    );
  const injuryIn = ({ line }) => line.match(/lasting injury \((.*)\)/)?.[1];

  test.each([
    [0, undefined],
    [2, "a scar"],
    [3, "a scar or worse"],
    [5, "a limb or a sense"],
    [7, "an attribute"],
    [11, undefined],
  ])("%i below zero: %s", (depth, injury) => {
    expect(injuryIn(wounded(5 + depth).shoot())).toBe(injury);
  });

  test("it is told once for each deeper grade", () => {
    const { shoot, actor } = wounded(1);
    actor("Mark").system.hp.value = 0;
    expect([shoot(), shoot(), shoot()].map(injuryIn)).toEqual(["a scar", undefined, "a scar or worse"]);
  });
});

test("the add-on allows one power a round", () => {
  expect(allPresets().find(({ id }) => id === "fusedGrenades").options.castingRate).toBe("onePerRound");
});

test("a deadly situation is on the card, and an ordinary hit beside it is no critical", () => {
  const fired = (deadly, script, given, options) =>
    gunfight(gun("4 S.D.C."), { deadlySituations: true, ...options }, { defenders: [person("Mark")] }).shoot(script, {
      deadly,
      ...given,
    });
  const subdued = fired("subdue", { actionDie: 2 });
  expect([subdued.said("Deadly.subdue"), subdued.landings[0].report.harmful]).toEqual([[{ die: 2 }], true]);
  expect(fired("no").line).toBe("hit: 4 S.D.C.");
  const arm = fired(
    "kill",
    { actionDie: 1 },
    { mode: "aimed", location: "leftLeg", bodySpot: "toes" },
    { calledLocations: "detailed" },
  );
  expect(arm.line).toContain("8 S.D.C.");
});

test("a lasting injury's depth is in the working", () => {
  const { shoot } = gunfight(
    gun("7 S.D.C."),
    { lastingInjury: true },
    { defenders: [person("Mark", { sdc: full(0), hp: full(5) })] },
  );
  expect(shoot().said("Injury.scar")).toMatchObject([{ depth: 2 }]);
});
