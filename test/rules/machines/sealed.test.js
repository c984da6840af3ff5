import { describe, expect, test } from "vitest";
import { resolveLanding } from "../../../src/rules/engine/resolve.ts";
import { presetOptions } from "../../../src/rules/presets.ts";
import { full } from "../../support/actors.ts";
import { seededRandom } from "../../support/random.ts";
import { PRESETS, unlessRefused } from "../random-plays.js";
import { gun, machine, machineFight, person } from "./machine-fight.js";

const spell = (name, system) => ({
  name,
  type: "power",
  system: { effect: "damage", amount: "10", scale: "md", range: 500, cost: 1, ...system },
});
const KIT = [
  gun("Rifle", { frame: "rifle" }, { damage: "10" }),
  gun("Mini", { frame: "machinegun", pattern: { spread: "miniGun" } }, { damage: "10" }),
  gun("Grenade", { frame: "grenade", technology: "explosive" }, { damage: "10", blast: 20 }),
  { name: "Knife", type: "weapon", system: { damage: "10", scale: "md", range: 40, quantity: 9 } },
  spell("Bolt", {}),
  spell("Ball", { radius: 20 }),
  spell("Storm", { radius: 20, aimed: false }),
  spell("Nova", { radius: 50, aimed: false, selfOnly: true }),
  spell("Smite", { aimed: false }),
];
const PLACES = { Rig: 30, Ace: 30, Bo: 30, Foe: 0 };
const at = (id) => ({ x: PLACES[id], y: 0 });

function road(enclosed = true, options = {}) {
  const armed = (name) => person(name, { ppe: full(500), mdc: full(1000), autoDefend: true }, KIT);
  const within = (point, radius) =>
    Object.keys(PLACES)
      .map((id) => ({ id, at: at(id), feet: Math.hypot(at(id).x - point.x, point.y) }))
      .filter(({ feet }) => feet <= radius);
  const rig = machine({ kind: "vehicle", enclosed, mdc: full(100_000), seats: { passenger: 1 } });
  const table = machineFight([rig, armed("Ace"), armed("Bo"), armed("Foe")], { within, options });
  table.board("Ace");
  table.board("Bo", "Rig", "passenger");
  const use = (
    actor,
    item,
    ids,
    given = {},
    unscripted = (ask) => ask.fallback ?? (ask.purpose === "strike" ? 19 : 1),
  ) => {
    const kind = KIT.some(({ name, type }) => name === item && type === "power") ? "cast" : "attack";
    const targets = ids.map((id) => ({ id, at: at(id), feet: Math.abs(PLACES[id] - PLACES[actor]) }));
    return table.play({ kind, actor, item, targets, given, origin: at(actor) }, {}, { unscripted });
  };
  const lost = () => ["Rig", "Ace", "Bo"].map((id) => table.actor(id).system.mdc).map(({ max, value }) => max - value);
  return { ...table, use, lost };
}

describe("from outside", () => {
  test.each(["Rifle", "Grenade", "Knife", "Bolt", "Ball", "Storm", "Nova", "Smite"])(
    "%s falls on the machine once, whoever is targeted",
    (item) => {
      for (const ids of [["Ace"], ["Rig", "Ace"], ["Ace", "Bo", "Rig"]]) {
        const { use, lost } = road();
        use("Foe", item, ids);
        expect(lost()).toEqual([10, 0, 0]);
      }
    },
  );

  test("an open vehicle protects nobody", () => {
    const { use, lost } = road(false);
    use("Foe", "Storm", ["Rig"]);
    expect(lost()).toEqual([10, 10, 10]);
  });

  test("a strike that is given its target afterwards stops at the hull", () => {
    const { use, book, world } = road();
    const [data] = use("Foe", "Rifle", []).blows;
    const { report, changes } = resolveLanding(book, world, { kind: "attack", target: "Ace", data }, []);
    expect([report.outcome[0].key, changes]).toEqual(["Outcome.Sheltered", []]);
  });

  test("a hazard's blast falls on the machine, and any other hazard on whoever is named", () => {
    const { play, lost } = road();
    const hurt = (hazard) =>
      play({ kind: "damage", actor: "Ace", given: { damage: "7", scale: "md", hazard } }, {}, { unscripted: () => 1 });
    hurt("blast");
    hurt("hit");
    expect(lost()).toEqual([7, 7, 0]);
  });
});

describe("from inside", () => {
  test.each(["", ...KIT.map(({ name }) => name)])("nothing gets out: %s", (item) => {
    for (const ids of [["Foe"], ["Bo", "Foe"], []]) {
      const given = { unsealed: true, ignoreLimits: true };
      expect(() => road(true, { sealedArmor: false }).use("Ace", item, ids, given)).toThrow("ShutIn");
    }
  });

  test("those aboard can still fight each other, but not with a blast", () => {
    const { use, lost } = road();
    use("Ace", "Rifle", ["Bo"]);
    expect(lost()).toEqual([0, 0, 10]);
    expect(() => use("Ace", "Grenade", ["Bo"])).toThrow("ShutIn");
  });

  test("from an open vehicle they shoot as anyone does", () => {
    expect(road(false).use("Bo", "Rifle", ["Foe"]).blows[0].target).toBe("Foe");
  });
});

test.each(PRESETS)("under %s, no strike crosses a sealed hull, and no blast hits the machine twice", (preset) => {
  const { below, pick } = seededRandom(15);
  for (let round = 0; round < 40; round++) {
    const { use } = road(true, presetOptions(preset));
    const actor = pick(["Foe", "Foe", "Ace"]);
    const ids = Object.keys(PLACES).filter((id) => id !== actor && below(2));
    const dice = (ask) => ask.fallback ?? 1 + below(ask.sides);
    const struck =
      unlessRefused(() => use(actor, pick(KIT).name, ids, {}, dice))?.opening.reaches.map(({ target }) => target) ?? [];
    expect(struck.filter((id) => (actor === "Foe" ? ["Ace", "Bo"] : ["Foe"]).includes(id))).toEqual([]);
    expect(struck.filter((id) => id === "Rig").length).toBeLessThan(2);
  }
});
