import { describe, expect, test } from "vitest";
import { GRIMOIRE } from "../../packs/powers/grimoire.ts";
import { KNIGHT } from "../../packs/samples/hardened.ts";
import mages from "../../packs/samples/hedge-mage.ts";
import { allPresets } from "../../src/rules/registry.ts";
import { sampleLines } from "../../src/simulation/format.ts";
import { full } from "../support/actors.ts";
import { gun, npc, run, SWORD } from "./actors.js";

const { beetleCoat, brambleCast, earthedSkin, oxblood, sootVeil, tarGarden, thistledown, twoTongues, waxLimbs } =
  GRIMOIRE;
const plain = ({ name, type, system, items }) => ({ name, type, system, ...(items && { items: items.map(plain) }) });

/** It goes first, and outlasts the fight. */
function mage(spells, ppe = 500) {
  const system = { level: 5, mdc: full(5000), ppe: full(ppe), bonuses: { actions: 4, initiative: 50, dodge: -20 } };
  return npc("Mage", system, spells.map(plain));
}
const LASER = gun("Laser", "1D4", { rateOfFire: "aimedOnly" });
const SLUG = gun("Slug", "1D4", { rateOfFire: "aimedOnly", technology: "ballistic" });
const foe = (items = [LASER], system = {}) =>
  npc("Foe", { mdc: full(5000), bonuses: { actions: 4, dodge: -20, parry: -20, magic: -20 }, ...system }, items);

function deeds(first, second, rest = {}, who = first[0].name) {
  const lines = sampleLines(run(first, second, { fights: 1, melees: 2, ...rest }));
  return lines.flatMap(({ by, text }) => (by === who ? text.replace(/( ·|:) .*/s, "") : []));
}

describe("a caster protects itself", () => {
  test("once, before it attacks", () => {
    expect(deeds([mage([twoTongues, beetleCoat, thistledown])], [foe()])).toEqual([
      "Beetle Coat",
      ...Array(3).fill("Two Tongues"),
    ]);
  });

  test("only if that leaves the energy for its best attack: 11 for the coat and 8 + 6 for frost", () => {
    const first = (ppe) => deeds([mage([twoTongues, beetleCoat], ppe)], [foe()])[0];
    expect([first(25), first(24)]).toEqual(["Beetle Coat", "Two Tongues"]);
  });

  test("not from an enemy who cannot harm it", () => {
    expect(deeds([mage([twoTongues, beetleCoat, waxLimbs])], [foe([SWORD])])).toEqual(Array(4).fill("Two Tongues"));
  });

  test("with an immunity where it fits, and then needs no suit", () => {
    const start = (weapon) => deeds([mage([twoTongues, beetleCoat, earthedSkin])], [foe([weapon])]).slice(0, 2);
    expect(start(LASER)).toEqual(["Earthed Skin", "Two Tongues"]);
    expect(start(SLUG)).toEqual(["Beetle Coat", "Two Tongues"]);
  });

  test("and takes on strength only when that gives its best attack", () => {
    const alone = deeds([mage([oxblood])], [foe()], { distance: 5 });
    expect([alone[0], alone.filter((name) => name === "Oxblood").length, alone.length > 1]).toEqual([
      "Oxblood",
      1,
      true,
    ]);
    expect(deeds([mage([oxblood, twoTongues])], [foe()])).not.toContain("Oxblood");
  });
});

describe("a caster disables", () => {
  test("an enemy who is not disabled, and then attacks", () => {
    const certain = { ...waxLimbs, system: { ...waxLimbs.system, saveNeeds: 40 } };
    // Two spells a melee, and the paralysis lasts two melees.
    const round = ["Wax Limbs", ...Array(3).fill("Two Tongues")];
    expect(deeds([mage([twoTongues, certain])], [foe()], { melees: 4 })).toEqual([...round, ...round]);
  });

  test.each([brambleCast, tarGarden, sootVeil])("with $name", (spell) => {
    expect(deeds([mage([twoTongues, spell])], [foe()])[0]).toBe(spell.name);
  });

  test("an enemy who then tries to escape", () => {
    // With P.P. 4, no roll reaches 25.
    const caught = deeds([mage([tarGarden])], [foe([LASER], { attributes: { pp: 4 } })], { melees: 1 }, "Foe");
    expect(caught).toEqual(Array(4).fill("Break free"));
  });

  test("but not one whom a bolt would finish, who would save, who flies over, or who is out of range", () => {
    const first = (spell, system, rest) => deeds([mage([twoTongues, spell])], [foe([LASER], system)], rest)[0];
    expect([
      first(waxLimbs, { mdc: full(10) }),
      first(sootVeil, { bonuses: { actions: 4, magic: 20 } }),
      first(tarGarden, { traits: ["flying"] }),
      first(waxLimbs, {}, { distance: 60 }),
    ]).toEqual(Array(4).fill("Two Tongues"));
  });

  test("but not with a patch that would catch a friend", () => {
    const friend = npc("Friend", { mdc: full(500), attributes: { spd: 50 }, bonuses: { initiative: 99 } }, [
      { ...SWORD, system: { damage: "1D6", scale: "md" } },
    ]);
    expect(deeds([mage([tarGarden]), friend], [foe()])).not.toContain("Tar Garden");
  });
});

test.each(allPresets().map(({ id }) => id))("the sample mage and knight protect themselves under %s", (preset) => {
  const cast = (sample) =>
    deeds([plain(sample)], [foe([SLUG], { bonuses: { actions: 1, initiative: -50 } })], {
      rules: [{ presets: [preset] }],
    });
  expect([cast(mages[0])[0], cast(KNIGHT)[0]]).toEqual(["Beetle Coat", "Vigil Light"]);
});
