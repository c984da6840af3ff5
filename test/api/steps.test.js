import { describe, expect, test } from "vitest";
import { freshRules } from "./module-host.js";

const idsOf = (steps) => steps.map(({ id }) => id);
const around = (steps, id, count) => idsOf(steps).slice(idsOf(steps).indexOf(id)).slice(0, count);
const idle = () => {};

describe("a wrapper", () => {
  test.each([
    ["core", 20, 14],
    // Mercury restates 01–05 as a natural 20, and so 31–35 as a 14.
    ["mercury", 100, 33],
  ])("of the strike roll keeps the %s roll", async (preset, sides, face) => {
    const { registerRules, rulebook, presetOptions, playCommand, ann, bob, warnings } = await freshRules();
    const seen = [];
    const run = ({ blows }, next) => {
      seen.push(blows[0].natural);
      next();
      seen.push(blows[0].natural);
    };
    registerRules({ id: "mine", attack: [{ id: "watch", wrap: "strikeRoll", run }] });
    const command = { kind: "attack", actor: "Ann", item: "Rifle", targets: [{ id: "Bob" }] };
    playCommand(rulebook(presetOptions(preset)), [ann, bob], command, (ask) => {
      if (ask.purpose !== "strike") return undefined;
      seen.push(`d${ask.sides}`);
      return face;
    });
    expect([seen, warnings]).toEqual([[0, `d${sides}`, 14], []]);
  });

  test("goes outside those registered before it, may skip the step, and may share the step's id", async () => {
    const { registerRules, rulebook, shoot, ann, warnings } = await freshRules();
    const order = [];
    const logs = (name) => (_attack, next) => (order.push(`${name} in`), next(), order.push(`${name} out`));
    registerRules({ id: "free", attack: [{ id: "ammunition", wrap: "ammunition", run: idle }] });
    for (const id of ["first", "second"]) registerRules({ id, attack: [{ id, wrap: "ammunition", run: logs(id) }] });
    shoot(rulebook());
    expect(order).toEqual(["second in", "first in", "first out", "second out"]);
    expect([ann.items[0].system.ammo.value, warnings]).toEqual([20, []]);
  });

  test("wraps another module's override whichever loads first, while ours gives way to it", async () => {
    const { registerRules, rulebook, presetOptions, shoot } = await freshRules();
    const plusOne = ({ blows }, next) => (next(), (blows[0].natural += 1));
    const fixed = ({ blows }) => (blows[0].natural = 12);
    registerRules({ id: "wraps", attack: [{ id: "plusOne", wrap: "strikeRoll", run: plusOne }] });
    registerRules({ id: "fixes", attack: [{ id: "strikeRoll", override: true, stage: "roll", run: fixed }] });
    const { report } = shoot(rulebook(presetOptions("mercury")));
    expect(report.lines.find(({ key }) => key === "Line.Strike").terms[0].value).toBe(13);
  });

  test("of ours can be overridden, or left out, by its id", async () => {
    for (const how of [
      { id: "lf-percentileRoll", override: true },
      { id: "plain", replaces: ["lf-percentileRoll"] },
    ]) {
      const { registerRules, rulebook, presetOptions, shoot, warnings } = await freshRules();
      registerRules({
        id: "mine",
        attack: [{ ...how, stage: "roll", wrap: "strikeRoll", run: (_attack, next) => next() }],
      });
      expect(() => shoot(rulebook(presetOptions("mercury")), { strike: 50 })).toThrow("1D20");
      expect(warnings).toEqual([]);
    }
  });

  test("is left out with its step, and runs after a miss if its step does", async () => {
    const { registerRules, rulebook, shoot } = await freshRules();
    let runs = 0;
    registerRules({ id: "mine", landing: [{ id: "count", wrap: "deflection", run: () => runs++ }] });
    shoot(rulebook({ fieldFaults: false }), { strike: 1 });
    expect(runs).toBe(0);
    shoot(rulebook(), { strike: 1 });
    expect(runs).toBe(1);
  });

  test("and its step are each blamed for their own bugs", async () => {
    const { registerRules, rulebook, shoot } = await freshRules();
    const failsOn =
      (face) =>
      ({ blows }, next) => {
        if (blows[0].natural === face) throw new Error("boom");
        next?.();
      };
    const attack = [
      { id: "inner", after: "strikeRoll", run: failsOn(7) },
      { id: "outer", wrap: "inner", run: failsOn(8) },
    ];
    registerRules({ id: "mine", attack });
    expect(() => shoot(rulebook(), { strike: 7 })).toThrow("“inner” failed");
    expect(() => shoot(rulebook(), { strike: 8 })).toThrow("“outer” failed");
  });
});

describe("before and after", () => {
  test("put steps next to their anchor, in its stage, in the order of registering", async () => {
    const { registerRules, rulebook, warnings } = await freshRules();
    const step = (id, place) => ({ id, ...place, run: idle });
    const attack = [
      step("c", { after: "ammunition", stage: "cost" }),
      step("a", { before: "ammunition" }),
      step("e", { after: "ammunition" }),
      step("b", { before: "ammunition" }),
      step("d", { after: "c" }),
    ];
    registerRules({ id: "mine", attack });
    const steps = rulebook().attack;
    expect(around(steps, "actions", 8)).toEqual([
      "actions",
      "a",
      "b",
      "ammunition",
      "c",
      "d",
      "e",
      "forfeitByStriking",
    ]);
    expect([steps.find(({ id }) => id === "b").stage, warnings]).toEqual(["cost", []]);
  });

  test("keep their place when the anchor is switched off or replaced", async () => {
    const { registerRules, rulebook } = await freshRules();
    const attack = [
      { id: "afterVolley", after: "volley", run: idle },
      { id: "afterFlavour", after: "flavour", replaces: ["flavour"], run: idle },
    ];
    registerRules({ id: "mine", attack });
    const expected = ["shot", "afterFlavour", "misfire", "explosive", "afterVolley", "aimBlast"];
    expect(around(rulebook({ volleys: false }).attack, "shot", 6)).toEqual(expected);
  });

  test("find an anchor that a later module brings, and until then use their stage or wait", async () => {
    const { registerRules, rulebook } = await freshRules();
    const upkeep = [
      { id: "waits", before: "late", run: idle },
      { id: "staged", after: "late", stage: "wounds", run: idle },
    ];
    registerRules({ id: "early", upkeep });
    expect(idsOf(rulebook().upkeep).filter((id) => ["waits", "staged"].includes(id))).toEqual(["staged"]);
    registerRules({ id: "late", upkeep: [{ id: "late", stage: "wounds", run: idle }] });
    expect(around(rulebook().upkeep, "waits", 3)).toEqual(["waits", "late", "staged"]);
  });

  test("take a wrapper's id to mean the step that it wraps", async () => {
    const { registerRules, rulebook, shoot, warnings } = await freshRules();
    const order = [];
    const attack = [
      { id: "later", stage: "roll", after: "outer", run: () => order.push("later") },
      { id: "outer", stage: "roll", wrap: "lf-percentileRoll", run: (_attack, next) => (order.push("outer"), next()) },
    ];
    registerRules({ id: "mine", attack });
    shoot(rulebook());
    expect([order, warnings]).toEqual([["outer", "later"], []]);
  });

  test("stay in their own stage, with a warning, when the anchor is in another or leads back to them", async () => {
    const { registerRules, rulebook, warnings } = await freshRules();
    const step = (id, after) => ({ id, stage: "start", after, run: idle });
    registerRules({ id: "mine", upkeep: [step("a", "b"), step("b", "a"), step("c", "timers")] });
    expect(idsOf(rulebook().upkeep).slice(-3)).toEqual(["c", "a", "b"]);
    expect(warnings.map((text) => /in turn|another stage/.exec(text)[0])).toEqual([
      "in turn",
      "in turn",
      "another stage",
    ]);
  });

  test("of ours stay where they were when a module moves their anchor to another stage", async () => {
    const { registerRules, rulebook } = await freshRules();
    registerRules({ id: "mine", protection: [{ id: "armor", override: true, stage: "wounds", run: idle }] });
    expect(around(rulebook().protection, "lf-overSuit", 3)).toEqual(["lf-overSuit", "penetration", "lf-underSuit"]);
  });

  test("never displace an anchor whose id they share", async () => {
    const { registerRules, rulebook, shoot, ann } = await freshRules();
    const left = [];
    const run = ({ shot }) => left.push(shot.gun.system.ammo.value);
    registerRules({ id: "mine", attack: [{ id: "ammunition", after: "ammunition", run }] });
    shoot(rulebook());
    expect([left, ann.items[0].system.ammo.value]).toEqual([[19], 19]);
  });
});

describe("a module's step takes charge of an attack", () => {
  test.each([
    ["by giving it a mode, as it first had to", ({ blow }) => (blow.mode = "glare")],
    ["by claiming it", (attack) => (attack.claimed = true)],
  ])("%s", async (_how, run) => {
    const { registerRules, rulebook, shoot, ann } = await freshRules();
    registerRules({ id: "mine", attack: [{ id: "glare", stage: "limits", run }] });
    const { report } = shoot(rulebook(), { strike: 15 });
    expect([report.outcome, ann.items[0].system.ammo.value]).toEqual([[{ key: "Outcome.Hit" }], 20]);
  });
});

test("a step may be an instance of a module's class", async () => {
  const { registerRules, rulebook, shoot } = await freshRules();
  class Tally {
    id = "tally";
    stage = "heat";
    #shots = 0;
    run() {
      this.#shots += 1;
    }
    get shots() {
      return this.#shots;
    }
  }
  const step = new Tally();
  registerRules({ id: "mine", attack: [step] });
  shoot(rulebook());
  expect(step.shots).toBe(1);
});
