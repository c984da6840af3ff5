import { describe, expect, test } from "vitest";
import { GRIMOIRE, UNSEEN_CLOAK } from "../../../packs/powers/grimoire.ts";
import { megaDamageDice, strengthClass } from "../../../src/rules/close-combat/strength.ts";
import { grantedConditions } from "../../../src/rules/effects/active.ts";
import { offersFor } from "../../../src/rules/engine/command-rule.ts";
import { statOf } from "../../../src/rules/fighter.ts";
import { total } from "../../../src/rules/message.ts";
import { reachAt } from "../../../src/rules/powers/figures.ts";
import { intentOf } from "../../../src/rules/powers/intent.ts";
import { rulebook } from "../../../src/rules/registry.ts";
import { makeItem } from "../../../src/rules/shapes/make.ts";
import { full } from "../../support/actors.ts";
import { fight } from "../../support/fight.ts";
import { power, refusal } from "./actors.js";
import { foe, magus, onScene } from "./grimoire.js";

const NEXT = { x: 5, y: 0 };
const gear = (name, effects) => ({ name, type: "gear", system: { effects } });

describe("a base and so much a level", () => {
  test("range, area and targets", () => {
    const reach = (spell, level) => reachAt(makeItem(spell), level);
    expect([1, 5].map((level) => reach(GRIMOIRE.twoTongues, level).range)).toEqual([120, 200]);
    expect([1, 5].map((level) => reach(GRIMOIRE.tarGarden, level).radius)).toEqual([6, 10]);
    const { cast } = onScene([foe("Far", { x: 201, y: 0 })]);
    expect(refusal(() => cast("Two Tongues", "Far"))).toBe("PowerRange");
    const crowd = ["A", "B", "C"];
    const novice = onScene(
      crowd.map((name) => foe(name, NEXT)),
      { mage: magus({ level: 2 }) },
    );
    expect(refusal(() => novice.cast("Overlooked", crowd))).toBe("TooManyTargets");
    expect(novice.cast("Overlooked", ["A", "B"]).landings).toHaveLength(2);
  });

  test("duration and a suit's points", () => {
    const { cast, actor } = onScene([]);
    cast("Beetle Coat");
    expect(actor("Mage").system.running).toMatchObject([
      { melees: (2 + 5) * 4, effects: { shell: { amount: 10 + 6 * 5 } } },
    ]);
  });
});

describe("a bolt with two damage choices", () => {
  function bolt(given, damage, mage) {
    const table = onScene([{ ...foe("Mark", NEXT), conditions: ["stunned"] }], { mage });
    const { blows } = table.cast("Two Tongues", "Mark", { strike: 10, damage }, given);
    return [
      100 - table.actor("Mark").system.mdc.value,
      200 - table.actor("Mage").system.ppe.value,
      blows[0].notes.kinds,
    ];
  }

  test("each has its dice, kinds and cost", () => {
    expect(bolt({}, [3, 4])).toEqual([3 + 4 + 5, 8, "fire"]);
    expect(bolt({ profile: "frost" }, [1, 2, 3, 4, 5])).toEqual([15, 14, "cold"]);
  });

  test("one that costs too much, or has been deleted, is refused", () => {
    expect(refusal(() => bolt({ profile: "frost" }, [], magus({ ppe: full(13) })))).toBe("TooLittleEnergy");
    expect(refusal(() => bolt({ profile: "acid" }, []))).toBe("NoSuchChoice");
  });
});

describe("conditions", () => {
  test("paralysis has its own save and number, works under Core, and spares a machine", () => {
    const jeep = { name: "Jeep", at: NEXT, type: "machine", system: { mdc: full(50), autoDefend: true } };
    const { cast, play, actor } = onScene([foe("Mark", NEXT, { bonuses: { poison: 3, magic: 9 } }), jeep]);
    cast("Wax Limbs", "Mark", { save: 11 });
    expect(actor("Mark").conditions).toEqual([]);
    cast("Wax Limbs", "Mark", { save: 10 });
    expect(refusal(() => play({ kind: "attack", actor: "Mark", target: "Mage" }))).toBe("Helpless");
    expect(cast("Wax Limbs", "Jeep", { save: 1 }).outcome).toContain("NotAlive");
    expect(actor("Jeep").conditions).toEqual([]);
  });

  test("the blind have -10 to strike, parry and dodge, with or without situation modifiers", () => {
    for (const options of [{}, { situationModifiers: false }]) {
      const { preview, fighter, command } = onScene([foe("Mark", NEXT)], {
        mage: { ...magus(), conditions: ["lf-blinded"] },
        options,
      });
      const bonus = (sketch) => total(preview(sketch).reaches[0].data.terms);
      expect([bonus({ kind: "attack", actor: "Mage", target: "Mark" }), bonus(command("Two Tongues", "Mark"))]).toEqual(
        [-10, -7],
      );
      expect(["parry", "dodge"].map((stat) => statOf(fighter("Mage"), stat))).toEqual([-10, -10]);
    }
  });

  test("supernatural strength gives mega-damage blows while it lasts", () => {
    const { cast, play, fighter } = onScene([]);
    cast("Oxblood");
    expect([strengthClass(fighter("Mage")), megaDamageDice(fighter("Mage"), "punch")]).toEqual(["supernatural", "2D6"]);
    play({ kind: "endBoon", actor: "Mage" });
    expect(megaDamageDice(fighter("Mage"), "punch")).toBeUndefined();
  });

  test("supernatural strength from a row lifts the limits on attributes as being born to it does", () => {
    const row = gear("Belt", { row: { kind: "trait", trait: "lf-supernaturalStrength" } });
    const ps = (system, items) =>
      statOf(fight([magus({ attributes: { ps: 55 }, ...system }, items)]).fighter("Mage"), "ps");
    expect([ps({}, [row]), ps({ strength: "supernatural" }), ps({}) < 55]).toEqual([55, 55, true]);
  });

  test("a flier cannot be tripped", () => {
    const mage = magus({ traits: ["backwardSweep"] });
    const { play, actor } = fight([mage, foe("Bat", NEXT, { traits: ["flying"], autoDefend: false })]);
    const sweep = { kind: "attack", actor: "Mage", target: "Bat", given: { move: "backwardSweep" } };
    const unscripted = (ask) => ("choices" in ask ? "none" : 1);
    expect(play(sweep, { strike: 15 }, { unscripted }).outcome).toContain("Aloft");
    expect(actor("Bat").conditions).toEqual([]);
  });
});

describe("a condition from one's own item", () => {
  const punch = { kind: "attack", actor: "Mark", target: "Mage" };

  test("counts while the item is worn, and is never stored", () => {
    const { preview, fighter, item, nextMelee, actor } = onScene([foe("Mark", NEXT)], {
      mage: magus({}, [UNSEEN_CLOAK]),
      tracked: true,
    });
    const bonus = () => total(preview(punch).reaches[0].data.terms);
    nextMelee();
    expect([bonus(), grantedConditions(fighter("Mage")), actor("Mage").conditions]).toEqual([-6, ["invisible"], []]);
    item("Mage", UNSEEN_CLOAK.name).equipped = false;
    expect([bonus(), grantedConditions(fighter("Mage"))]).toEqual([0, []]);
  });

  test("does not swallow the same condition from a spell, or its timer", () => {
    const { cast, actor, item, nextMelee } = onScene([], { mage: magus({}, [UNSEEN_CLOAK]), tracked: true });
    cast("Overlooked");
    item("Mage", UNSEEN_CLOAK.name).equipped = false;
    nextMelee();
    expect([actor("Mage").conditions, actor("Mage").system.timers]).toEqual([
      ["invisible"],
      [{ condition: "invisible", melees: 9 }],
    ]);
  });

  test("sets off rows that depend on it, in any order, and can make its wearer helpless", () => {
    const items = [
      gear("Ring", { row: { kind: "stat", stat: "strike", amount: 4, only: "condition", onlyWith: "paralysed" } }),
      gear("Curse", { row: { kind: "condition", condition: "paralysed", only: "condition", onlyWith: "invisible" } }),
      UNSEEN_CLOAK,
    ];
    for (const order of [items, items.toReversed()]) {
      const { fighter, cast } = onScene([], { mage: magus({}, order) });
      expect([statOf(fighter("Mage"), "strike"), refusal(() => cast("Oxblood"))]).toEqual([4, "Helpless"]);
    }
  });

  test("is never death", () => {
    const mage = magus({}, [gear("Shroud", { row: { kind: "condition", condition: "dead" } })]);
    expect(grantedConditions(fight([mage]).fighter("Mage"))).toEqual([]);
  });
});

describe("helpful and hostile", () => {
  test.each([
    ["helpful", { kind: "trait", trait: "flying" }, "none"],
    ["helpful", { kind: "condition", condition: "invisible" }, "negates"],
    ["helpful", { kind: "damage", taken: "immune" }, "none"],
    ["helpful", { kind: "attack" }, "none"],
    ["helpful", { kind: "regenerate" }, "none"],
    ["helpful", { kind: "form" }, "none"],
    ["hostile", { kind: "form" }, "negates"],
    ["hostile", { kind: "damage", taken: "double" }, "none"],
    ["hostile", { kind: "condition", condition: "lf-blinded" }, "none"],
    ["hostile", { kind: "stat", perLevel: "-1" }, "none"],
    ["hostile", { kind: "stat", how: "multiply", times: 0.5 }, "none"],
    ["hostile", { kind: "stat", stat: "ps", how: "set", amount: 3 }, "negates"],
  ])("%s: %j with save %s", (intent, row, save) => {
    const it = power({ save, effects: { row: { when: "target", ...row } } });
    expect(intentOf(rulebook({}), makeItem(it))).toBe(intent);
    const { preview, command } = onScene([], { mage: magus({}, [it]) });
    expect(preview(command("It")).reaches.map(({ target }) => target)).toEqual([intent === "helpful" ? "Mage" : ""]);
  });

  test("a power that is only described keeps its time on its caster", () => {
    const { cast, actor } = onScene([], { mage: magus({}, [power({ duration: { amount: "3" } })]) });
    cast("It");
    expect(actor("Mage").system.running).toMatchObject([{ name: "It", melees: 3 }]);
  });

  test("sealed armour lets its wearer fly, but not throw a net", () => {
    const { cast, fighter } = onScene([foe("Mark", NEXT)], { mage: magus({ traits: ["sealedIn"] }) });
    cast("Thistledown");
    expect(fighter("Mage").derived.traits).toContain("flying");
    expect(refusal(() => cast("Bramble Cast", "Mark"))).toBe("SealedIn");
  });
});

describe("ley lines", () => {
  const DRAW = { kind: "lf-drawLeyLine", actor: "Mage" };
  const site = (leyLines, value, setting) =>
    fight([magus({ ppe: { value, max: 200 } }), foe("Cook", NEXT, { ppe: { value: 0, max: 99 } })], {
      surroundings: { leyLines },
      ...setting,
    });
  const isOffered = ({ book, fighter }, id = "Mage") =>
    offersFor(book, fighter(id)).some(({ kind }) => kind === DRAW.kind);

  test("a mage is offered a draw only where the scene has one", () => {
    expect([isOffered(site("leyLine", 0)), isOffered(site("", 0)), isOffered(site("nexus", 0), "Cook")]).toEqual([
      true,
      false,
      false,
    ]);
    expect(refusal(() => site("", 0).play(DRAW))).toBe("NoLeyLine");
  });

  test("a line gives 10 a melee", () => {
    const { play, actor, nextMelee } = site("leyLine", 50, { tracked: true });
    play(DRAW);
    expect(refusal(() => play(DRAW))).toBe("DrewAlready");
    nextMelee();
    play(DRAW);
    expect(actor("Mage").system.ppe.value).toBe(70);
  });

  test("a nexus gives 20, and no more than that is held beyond the pool", () => {
    const { play, actor } = site("nexus", 195);
    play(DRAW);
    play(DRAW);
    expect([actor("Mage").system.ppe.value, actor("Mage").system.surplus]).toEqual([200, 20]);
    expect(refusal(() => play(DRAW))).toBe("PoolFull");
  });

  test("a mage's rest is faster there", () => {
    const rested = (where, id, options) => {
      const { play, actor } = site(where, 0, { options });
      play({ kind: "rest", actor: id, given: { hours: 2 } });
      return actor(id).system.ppe.value;
    };
    expect([rested("", "Mage"), rested("leyLine", "Mage"), rested("nexus", "Mage")]).toEqual([10, 30, 50]);
    expect([rested("nexus", "Cook"), rested("nexus", "Mage", { leyLines: false })]).toEqual([10, 10]);
  });
});
