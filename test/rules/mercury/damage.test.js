import { describe, expect, test } from "vitest";
import { resistanceOf } from "../../../src/rules/house-rules/mercury/resistance.ts";
import { full } from "../../support/actors.ts";
import { armor, foe, gun, hero, presetFight, shot } from "./actors.js";

function hit(weapon, target, options) {
  const game = presetFight("mercury", [hero({}, [weapon]), target], { options });
  const { outcome } = game.play(shot(), { strike: 45 }, { unscripted: ({ sides }) => sides });
  const { system, items } = game.actor("Foe");
  return { outcome, plate: items[0]?.system.locations?.body.value, sdc: system.sdc.value, mdc: system.mdc.value };
}

describe("damage resistance", () => {
  test("is a tenth of what the armour has left", () => {
    expect([120, 105].map(resistanceOf)).toEqual([12, 10]);
    expect(hit(gun(13, "md"), foe({}, [armor(80)]))).toMatchObject({ plate: 75, sdc: 20 });
    const worn = armor(0, { locations: { body: { value: 105, max: 120 } } });
    expect(hit(gun(15, "md"), foe({}, [worn])).plate).toBe(100);
  });

  test("can stop a hit outright", () => {
    expect(hit(gun(12, "md"), foe({}, [armor(120)]))).toMatchObject({
      plate: 120,
      outcome: ["Damage", "ResistedByArmor"],
    });
  });

  test("is halved against a piercing round", () => {
    expect(hit(gun(12, "md", {}, { warhead: "piercing" }), foe({}, [armor(120)])).plate).toBe(114);
  });

  test("a tenth of the armour's loss bruises the wearer, or a fifth in S.D.C. armour", () => {
    expect(hit(gun(47, "md"), foe({}, [armor(120)]))).toMatchObject({ plate: 85, sdc: 17 });
    expect(hit(gun(21), foe({}, [armor(60, { scale: "sdc" })]))).toMatchObject({ plate: 45, sdc: 17 });
  });

  test("S.D.C. armour resists no mega-damage", () => {
    expect(hit(gun(2, "md"), foe({}, [armor(60, { scale: "sdc" })]))).toMatchObject({ plate: 20, sdc: 12 });
  });

  test("a machine's hull resists, and a creature's hide only by option", () => {
    const tank = { name: "Foe", type: "machine", system: { kind: "vehicle", mdc: full(300) } };
    expect(hit(gun(34, "md"), tank).mdc).toBe(296);
    const demon = foe({ strength: "supernatural", mdc: full(100) });
    expect([hit(gun(14, "md"), demon).mdc, hit(gun(14, "md"), demon, { hidesResist: true }).mdc]).toEqual([86, 96]);
  });

  test("power armour bruises its pilot", () => {
    const pilot = { ...hero({ aboard: { machine: "Foe", seat: "pilot" } }), name: "Pilot" };
    const suit = {
      name: "Foe",
      type: "machine",
      system: { mdc: full(200), crew: [{ actor: "Pilot", seat: "pilot" }] },
    };
    const game = presetFight("mercury", [hero({}, [gun(40, "md")]), suit, pilot]);
    game.play(shot(), { strike: 30 });
    expect([game.actor("Foe").system.mdc.value, game.actor("Pilot").system.sdc.value]).toEqual([180, 18]);
  });
});

describe("20 to 1", () => {
  test("a point of mega-damage is 20 ordinary ones", () => {
    expect(hit(gun(1, "md"), foe({ sdc: full(50) })).sdc).toBe(30);
  });

  test("ordinary damage is divided by 20, then resisted", () => {
    expect(hit(gun(110), foe({}, [armor(30)])).plate).toBe(28);
  });

  test("M.D.C. is mega-damage flesh unless its owner is marked mortal", () => {
    const beast = (...traits) => foe({ mdc: full(300), traits });
    expect(hit(gun(16, "md"), beast()).mdc).toBe(284);
    expect([hit(gun(15), beast("lf-mortal")).mdc, hit(gun(2, "md"), beast("lf-mortal")).mdc]).toEqual([285, 260]);
    expect(hit(gun(2, "md"), beast("lf-mortal", "supernatural")).mdc).toBe(298);
  });
});

describe("the working", () => {
  function steps(weapon, target) {
    const { lines, outcome } = presetFight("mercury", [hero({}, [weapon]), target]).play(shot(), { strike: 45 });
    const shown = lines.filter(({ key }) => /Resists|Spills|Mortal/.test(key));
    return [
      ...shown.map(({ key, data }) => `${key} ${data.resisted ?? data.percent ?? ""}`.trim()),
      ...outcome.slice(1),
    ];
  }

  test("shows resistance, rounded down, and bruising only when there is some", () => {
    expect(steps(gun(21, "md"), foe({}, [armor(110)]))).toEqual(["Line.Resists 11", "Line.Spills 10"]);
    expect(steps(gun(6, "md", {}, { warhead: "sabot" }), foe({}, [armor(110)]))).toEqual(["Line.ResistsPiercing 5"]);
    expect(steps(gun(6, "md"), foe({}, [armor(9)]))).toEqual([]);
  });

  test("says when flesh counts as S.D.C.", () => {
    expect(steps(gun(2, "md"), foe({ mdc: full(100), traits: ["lf-mortal"] }))).toEqual(["Line.Mortal"]);
    expect(steps(gun(2, "md"), foe({ mdc: full(100) }))).toEqual([]);
  });

  test("a mortal beast in armour feels its bruises point for point", () => {
    expect(hit(gun(32, "md"), foe({ mdc: full(100), traits: ["lf-mortal"] }, [armor(120)])).mdc).toBe(98);
  });
});
