import { describe, expect, test } from "vitest";
import { STORM_LANTERN } from "../../../packs/powers/abilities.ts";
import { layersAt } from "../../../src/rules/effects/layers.ts";
import { statOf } from "../../../src/rules/fighter.ts";
import { migrate } from "../../../src/rules/shapes/migrate.ts";
import { withItems } from "./gifted.js";

const LANTERN = STORM_LANTERN.name;
const [SPARK, WARMTH] = [`${LANTERN}:spark`, `${LANTERN}:warmth`];
const AT_POST = { target: "Post", feet: 30 };
const lantern = (device, system) => ({
  ...STORM_LANTERN,
  system: { ...STORM_LANTERN.system, device: { ...STORM_LANTERN.system.device, ...device }, ...system },
});
const chargesOf = (game) => game.item("Ida", LANTERN).device.charges.value;
const pools = ({ ida }) => [ida.ppe.value, ida.isp.value];

describe("a device's power", () => {
  test.each([
    ["lf-use", SPARK],
    ["cast", SPARK],
    ["lf-use", LANTERN],
  ])("by %s of %s takes a charge, at the device's level", (kind, item) => {
    const game = withItems([STORM_LANTERN], { system: { level: 1 }, tracked: true });
    const before = structuredClone(game.actor("Ida"));
    const { undo } = game.run(kind, item, AT_POST, { strike: 15, damage: [1, 2, 3, 4] });
    expect([game.actor("Post").system.mdc.value, chargesOf(game), pools(game), game.ida.level]).toEqual([
      490,
      5,
      [50, 50],
      1,
    ]);
    undo();
    expect(game.actor("Ida")).toEqual(before);
  });

  test("has no spell timing, and the device's spell strength", () => {
    const powers = { hex: { name: "Hex", level: 12, range: 60, save: "negates" } };
    const game = withItems([lantern({ level: 7 }, { powers })], { system: { level: 1 }, tracked: true });
    const uses = [1, 2, 3].map(() => game.run("lf-use", `${LANTERN}:hex`, AT_POST));
    // +1 at levels 3 and 7.
    expect(uses.map(({ blows }) => blows[0].working.demand.harder)).toEqual([2, 2, 2]);
    expect([game.actor("Ida").melee.now.spent, statOf(game.fighter("Ida"), "spellStrength")]).toEqual([3, 0]);
  });

  test("is refused, and not offered, with too few charges, while off if it needs to be on, and while stowed", () => {
    const low = withItems([lantern({ charges: { value: 1, max: 6 } })]);
    expect([low.refusal("lf-use", WARMTH), low.offers(WARMTH), low.offers(SPARK)]).toEqual([
      "DeviceTooLow",
      [],
      ["lf-use"],
    ]);
    const off = withItems([lantern({ needsSwitch: true })]);
    expect(off.refusal("lf-use", SPARK, AT_POST)).toBe("SwitchedOff");
    off.run("lf-switchOn", LANTERN);
    expect(off.refusal("lf-use", SPARK, AT_POST)).toBeUndefined();
    const stowed = withItems([lantern({ charges: { value: 3, max: 6 } }, { equipped: false })]);
    const tried = [
      ["lf-use", SPARK],
      ["lf-use", LANTERN],
      ["lf-switchOn", LANTERN],
      ["lf-recharge", LANTERN],
    ];
    expect(tried.map((command) => stowed.refusal(...command))).toEqual(Array(4).fill("Stowed"));
    expect(stowed.offers(LANTERN)).toEqual([]);
  });

  test("costs its own price in a device with no charges", () => {
    const game = withItems([lantern({ charges: { value: 0, max: 0 } })]);
    game.run("lf-use", SPARK, AT_POST);
    game.run("lf-use", SPARK, { ...AT_POST, given: { energy: "isp" } });
    expect(pools(game)).toEqual([46, 42]);
  });

  test.each(["target", "switch"])("can call up a weapon with a %s row", (when) => {
    const blade = {
      name: "Flame",
      duration: { amount: "1", perLevel: true },
      effects: { a: { kind: "attack", when, perLevel: "1D6" } },
    };
    const game = withItems([lantern({}, { powers: { blade } })]);
    game.run("lf-use", `${LANTERN}:blade`);
    const { system } = game.fighter("Ida").derived.items.find(({ type }) => type === "weapon");
    expect([system.damage, game.ida.running[0].melees, game.ida.level]).toEqual(["1d6+4d6", 4, 3]);
  });

  test("leaves an area that goes on working at the device's level", () => {
    const fire = {
      name: "Fire",
      radius: 10,
      range: 60,
      lingers: "ground",
      effect: "damage",
      amount: "2",
      perLevel: true,
    };
    const game = withItems([lantern({}, { powers: { fire } })], { system: { level: 1 } });
    game.run("lf-use", `${LANTERN}:fire`);
    game.run("lf-enterArea", "", AT_POST);
    expect(game.actor("Post").system.mdc.value).toBe(492);
  });

  test("has its rows completed, as an item's own are", () => {
    const { powers } = migrate({ powers: { a: { effects: { b: { kind: "attack" } } } } }, "gear");
    expect(powers.a.effects.b).toMatchObject({ dice: "1D6", when: "always" });
  });
});

describe("feeding a device", () => {
  const flat = (device) => lantern({ charges: { value: 1, max: 6 }, ...device });

  test("switching on costs P.P.E., or twice the I.S.P., and lasts by the device's level", () => {
    const game = withItems([STORM_LANTERN], { system: { ppe: { value: 12, max: 50 } } });
    game.run("lf-switchOn", LANTERN);
    expect([pools(game), game.ida.running[0].melees]).toEqual([[2, 50], 16]);
    game.run("lf-switchOff", LANTERN);
    game.run("lf-switchOn", LANTERN);
    expect(pools(game)).toEqual([2, 30]);
    expect(layersAt(game.fighter("Ida"), "field").map(({ value }) => value)).toEqual([30]);
    game.item("Ida", LANTERN).equipped = false;
    expect(layersAt(game.fighter("Ida"), "field")).toEqual([]);
  });

  test("recharging fills it as far as the energy goes", () => {
    const game = withItems([flat()], { system: { ppe: { value: 13, max: 50 } } });
    game.run("lf-recharge", LANTERN);
    expect([chargesOf(game), pools(game)]).toEqual([4, [1, 50]]);
    game.run("lf-recharge", LANTERN);
    expect([chargesOf(game), pools(game)]).toEqual([6, [1, 34]]);
    expect([game.refusal("lf-recharge", LANTERN), game.offers(LANTERN)]).toEqual([
      "FullyCharged",
      ["lf-use", "lf-switchOn"],
    ]);
  });

  test("recharging refuses what it cannot hold, pay for or take", () => {
    const why = (device, given, system) =>
      withItems([flat(device)], { system }).refusal("lf-recharge", LANTERN, { given });
    expect(why({}, { charges: 6 })).toBe("OutOfRange");
    expect(why({ chargeCost: 20 }, { charges: 3 })).toBe("TooLittleEnergy");
    expect(why({ chargeCost: 0 }, {})).toBe("NotRechargeable");
    expect(why({ ispRate: 0 }, {}, { ppe: { value: 0, max: 0 } })).toBe("TooLittleEnergy");
  });

  test("a rate that is not whole rounds up, and no further", () => {
    const paid = (ispRate) => {
      const game = withItems([lantern({ ispRate })]);
      game.run("lf-switchOn", LANTERN, { given: { energy: "isp" } });
      return 50 - game.ida.isp.value;
    };
    expect([paid(1.1), paid(1.25)]).toEqual([11, 13]);
  });
});
