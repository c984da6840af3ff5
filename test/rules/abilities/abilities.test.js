import { describe, expect, test } from "vitest";
import { ABILITIES } from "../../../packs/powers/abilities.ts";
import { KILN_DRAKE } from "../../../packs/origins/gifted.ts";
import { SPELLS } from "../../../packs/powers/spells.ts";
import { rowsOf } from "../../../src/rules/effects/active.ts";
import { layersAt } from "../../../src/rules/effects/layers.ts";
import { hasTrait, statOf } from "../../../src/rules/fighter.ts";
import { presetOptions } from "../../../src/rules/index.ts";
import { allPresets } from "../../../src/rules/registry.ts";
import { newCharacter, useEnglish } from "../advancement/new-character.js";
import { ability, withItems } from "./gifted.js";

const { kilnBreath, pedlarsGuise, inkedHook, inkedShell, inkedEel, inkedTide } = ABILITIES;
const AT_POST = { target: "Post", feet: 20 };
const quick = (when, more) => ({ effects: { a: { kind: "stat", stat: "dodge", amount: 2, when } }, ...more });
const dodge = (game) => statOf(game.fighter("Ida"), "dodge");

describe("using an ability", () => {
  test("costs its actions and its energy, from the pool that it names", () => {
    const game = withItems([ability("Roar", { actions: 2, cost: 7, pool: "isp" })], { tracked: true });
    const { undo } = game.run("lf-use", "Roar");
    expect([game.ida.isp.value, game.ida.ppe.value, game.actor("Ida").melee.now.spent]).toEqual([43, 50, 2]);
    undo();
    expect([game.ida.isp.value, game.actor("Ida").melee.now.spent]).toEqual([50, 0]);
    game.ida.isp.value = 6;
    expect(game.refusal("lf-use", "Roar")).toBe("TooLittleEnergy");
  });

  test("under Mercury, the far end of a breath is at short range", () => {
    const game = withItems([kilnBreath], { options: presetOptions("mercury") });
    const { terms } = game.run("lf-use", "Kiln Breath", AT_POST).lines.find(({ key }) => key === "Line.ChanceToHit");
    expect(terms[0]).toMatchObject({ label: { data: { band: { key: "Band.short" } } }, value: 60 });
  });

  test("has no spell timing: four in a melee, between attacks, and it makes nobody a mage", () => {
    const game = withItems([ability("Spit", { cost: 1, effect: "damage", range: 30 })], { tracked: true });
    for (const kind of ["lf-use", "attack", "lf-use", "lf-use"])
      game.run(kind, kind === "attack" ? "" : "Spit", AT_POST);
    expect([game.ida.ppe.value, game.actor("Ida").melee.now.spent]).toEqual([47, 4]);
    expect(game.offers("")).not.toContain("declareMagic");
  });

  test("is magic or psionic only by what it costs", () => {
    const tags = (system) =>
      withItems([ability("Spit", { effect: "damage", range: 30, ...system })]).run("lf-use", "Spit", AT_POST).blows[0]
        .tags;
    expect([tags({}), tags({ cost: 1 }), tags({ cost: 1, pool: "isp" })]).toEqual([
      ["power"],
      ["power", "magic"],
      ["power", "psionic"],
    ]);
  });

  test("that is only described takes no notice of a distant target", () => {
    const game = withItems([ability("Hum"), ability("Mend", { effect: "heal" })]);
    expect(["Hum", "Mend"].map((item) => game.refusal("lf-use", item, AT_POST))).toEqual([undefined, "PowerRange"]);
  });

  test("loses a slow spell that was being cast", () => {
    const game = withItems([SPELLS.slagRain, ability("Roar")], { tracked: true });
    game.run("cast", SPELLS.slagRain.name, AT_POST);
    expect(game.run("lf-use", "Roar").outcome).toContain("Forfeited");
  });

  test("is had only from its level, rows and all", () => {
    const at = (level) => withItems([ability("Knack", quick("always", { level: 4, cost: 1 }))], { system: { level } });
    expect([dodge(at(3)), at(3).offers("Knack"), at(3).refusal("lf-use", "Knack")]).toEqual([0, [], "NotAtLevel"]);
    expect([dodge(at(4)), at(4).offers("Knack")]).toEqual([2, ["lf-use"]]);
    expect(withItems([ability("Knack", quick("always"))]).offers("Knack")).toEqual([]);
  });

  test("is refused to the helpless, who can still switch off", () => {
    const game = withItems([inkedHook, inkedShell]);
    game.run("lf-switchOn", inkedHook.name);
    game.actor("Ida").conditions.push("stunned");
    expect(game.refusal("lf-switchOn", inkedShell.name)).toBe("Helpless");
    expect(game.refusal("lf-switchOff", inkedHook.name)).toBeUndefined();
  });
});

describe("uses", () => {
  test("one a melee comes back with the next, and is not counted outside a fight", () => {
    const game = withItems([kilnBreath], { tracked: true });
    game.run("lf-use", "Kiln Breath", AT_POST, { strike: 15, damage: [1, 2, 3, 4] });
    expect(game.actor("Post").system.mdc.value).toBe(490);
    expect([game.refusal("lf-use", "Kiln Breath", AT_POST), game.offers("Kiln Breath")]).toEqual(["NoUsesLeft", []]);
    expect(game.refusal("lf-use", "Kiln Breath", { ...AT_POST, given: { ignoreLimits: true } })).toBeUndefined();
    game.nextMelee();
    expect(game.offers("Kiln Breath")).toEqual(["lf-use"]);
    const calm = withItems([kilnBreath]);
    calm.run("lf-use", "Kiln Breath", AT_POST);
    expect(calm.offers("Kiln Breath")).toEqual(["lf-use"]);
  });

  test("three an hour come back an hour after the first", () => {
    const game = withItems([inkedEel], { system: { level: 4 } });
    for (const minutes of [30, 20, 9]) {
      game.run("lf-use", "Inked Eel", AT_POST);
      game.wait(minutes);
    }
    expect(game.refusal("lf-use", "Inked Eel", AT_POST)).toBe("NoUsesLeft");
    game.wait(1);
    expect(game.item("Ida", "Inked Eel").uses).toMatchObject({ spent: 0, since: 0 });
  });

  test("one a day is not back after a night's sleep", () => {
    const game = withItems([inkedTide], { system: { level: 7 } });
    game.run("lf-switchOn", "Inked Tide");
    game.run("rest", "", { given: { hours: 8 } });
    expect(game.offers("Inked Tide")).toEqual([]);
    game.run("rest", "", { given: { hours: 16 } });
    expect(game.offers("Inked Tide")).toEqual(["lf-switchOn"]);
  });
});

describe("a switch", () => {
  test.each(["ability", "gear", "implant", "armor", "weapon", "race"])("is on any %s with a switched row", (type) => {
    const game = withItems([{ name: "It", type, system: quick("switch") }]);
    expect([dodge(game), game.refusal("lf-switchOff", "It")]).toEqual([0, "AlreadyOff"]);
    game.run("lf-switchOn", "It");
    expect([dodge(game), game.refusal("lf-switchOn", "It")]).toEqual([2, "AlreadyOn"]);
    expect(game.offers("It").filter((kind) => kind.startsWith("lf-"))).toEqual(["lf-switchOff"]);
    game.wait(10_000);
    expect(dodge(game)).toBe(2);
    game.run("lf-switchOff", "It");
    expect(dodge(game)).toBe(0);
  });

  test("on a power is thrown by casting it, and never for free", () => {
    const system = quick("switch", { cost: 5, duration: { amount: "2", unit: "minute" } });
    const game = withItems([{ name: "It", type: "power", system }]);
    expect([game.offers("It"), game.refusal("lf-switchOn", "It")]).toEqual([["cast"], "CastIt"]);
    game.run("cast", "It");
    expect([dodge(game), game.ida.ppe.value, game.ida.running.map(({ melees }) => melees)]).toEqual([2, 45, [8]]);
  });

  test("can go with something done to a target, for one price and one duration", () => {
    const effects = { ...quick("switch").effects, b: { kind: "stat", stat: "strike", amount: -1, when: "target" } };
    const game = withItems([ability("Glare", { effects, cost: 4, range: 30, duration: { amount: "1D4" } })]);
    expect(game.offers("Glare")).toEqual(["lf-use"]);
    game.run("lf-use", "Glare", AT_POST, { duration: 3 });
    expect(["Ida", "Post"].map((id) => game.actor(id).system.running[0].melees)).toEqual([3, 3]);
    expect([game.ida.ppe.value, dodge(game)]).toEqual([46, 2]);
  });

  test("gives a fresh layer when it is paid for, and not when it is free", () => {
    const free = { ...inkedShell, system: { ...inkedShell.system, cost: 0 } };
    const afterFlick = (item) => {
      const game = withItems([item]);
      game.run("lf-switchOn", item.name);
      game.run("damage", "", { given: { damage: "20 M.D." } });
      game.run("lf-switchOff", item.name);
      game.run("lf-switchOn", item.name);
      return layersAt(game.fighter("Ida"), "field")[0].value;
    };
    // 10, and 8 for each of three levels.
    expect([afterFlick(inkedShell), afterFlick(free)]).toEqual([34, 14]);
  });

  test("leaves the same actor whether it is switched off or ended", () => {
    const after = (kind, item) => {
      const game = withItems([pedlarsGuise]);
      game.run("lf-switchOn", pedlarsGuise.name);
      game.wait(30);
      game.run(kind, item);
      game.wait(30);
      return game.actor("Ida");
    };
    expect(after("endBoon", "")).toEqual(after("lf-switchOff", pedlarsGuise.name));
  });
});

describe("hours a day", () => {
  const GUISE = pedlarsGuise.name;
  const HOUR = 240;

  test("run down only while it is on, switch it off, and come back a day after it began", () => {
    const game = withItems([pedlarsGuise]);
    game.run("lf-switchOn", GUISE);
    game.wait(120);
    game.run("lf-switchOff", GUISE);
    game.wait(120);
    game.run("lf-switchOn", GUISE);
    // Two hours for each of three levels, less the two that are spent.
    expect(game.ida.running[0].melees).toBe(4 * HOUR);
    game.wait(300);
    expect([game.ida.running, game.refusal("lf-switchOn", GUISE)]).toEqual([[], "NoTimeLeft"]);
    game.wait(15 * 60 - 1);
    expect(game.offers(GUISE)).toEqual([]);
    game.wait(1);
    game.run("lf-switchOn", GUISE);
    expect(game.ida.running[0].melees).toBe(6 * HOUR);
  });

  test.each([[[480]], [[60, 420]], [[59, 2, 359, 60]]])(
    "go on into the next day's, in steps of %j minutes",
    (steps) => {
      const game = withItems([pedlarsGuise]);
      Object.assign(game.item("Ida", GUISE).budget, { spent: 2 * HOUR, since: 23 * HOUR });
      game.run("lf-switchOn", GUISE);
      expect(game.ida.running[0].melees).toBe(7 * HOUR);
      steps.forEach(game.wait);
      expect(game.item("Ida", GUISE).budget).toMatchObject({ spent: 6 * HOUR, since: 7 * HOUR });
    },
  );
});

describe("a change of form", () => {
  const tail = { name: "Tail", type: "weapon", system: { kind: "natural", form: "ownForm" } };
  const mist = ability("Mist", { form: "ownForm", effects: { f: { kind: "form", when: "switch", name: "mist" } } });
  const formsOf = (game) => rowsOf(game.fighter("Ida"), "form").map(({ row }) => row.name);

  test.each(allPresets().map(({ id }) => id))("swaps attacks and flight, and is undone exactly, under %s", (preset) => {
    const game = withItems([KILN_DRAKE, kilnBreath, pedlarsGuise, tail], {
      options: presetOptions(preset),
      tracked: true,
    });
    const state = () => [
      game.weapons(),
      hasTrait(game.fighter("Ida"), "flying"),
      game.refusal("lf-use", "Kiln Breath", AT_POST),
      game.refusal("attack", "Tail"),
    ];
    const before = structuredClone(game.actor("Ida"));
    expect(state()).toEqual([["Drake's Claws"], true, undefined, undefined]);
    const { undo } = game.run("lf-switchOn", pedlarsGuise.name);
    expect(state()).toEqual([["Pedlar's Staff"], false, "WrongForm", "WrongForm"]);
    expect(game.refusal("attack", "Kiln Drake:claws")).toBe("WrongForm");
    undo();
    expect(game.actor("Ida")).toEqual(before);
  });

  test("is one at a time, and is not shut out by itself", () => {
    const game = withItems([pedlarsGuise, mist]);
    game.run("lf-switchOn", "Mist");
    expect([formsOf(game), game.offers("Mist")]).toEqual([["mist"], ["lf-switchOff"]]);
    game.run("lf-switchOn", pedlarsGuise.name);
    expect([formsOf(game), game.ida.running.length, game.offers("Mist")]).toEqual([["a pedlar"], 1, []]);
  });

  test("that a spell forces ends the one that was switched on", () => {
    const toad = {
      name: "Toad",
      type: "power",
      system: { selfOnly: true, effects: { f: { kind: "form", when: "target", name: "toad" } } },
    };
    const game = withItems([pedlarsGuise, toad]);
    game.run("lf-switchOn", pedlarsGuise.name);
    game.run("cast", "Toad");
    expect([formsOf(game), game.weapons()]).toEqual([["toad"], []]);
  });
});

describe("a class's abilities", () => {
  useEnglish();
  const abilitiesOf = ({ character }) => character.items.flatMap(({ type, name }) => (type === "ability" ? name : []));

  test("are added by the builder and by each level", () => {
    const made = newCharacter({ build: { class: "Inkbound Ferryman" } });
    made.finish();
    expect(abilitiesOf(made)).toEqual(["Inked Boathook"]);
    made.levelUp();
    made.levelUp();
    expect(abilitiesOf(made)).toEqual(["Inked Boathook", "Inked Turtle"]);
    made.levelUp();
    expect(abilitiesOf(made)).toEqual(["Inked Boathook", "Inked Turtle", "Inked Eel"]);
  });
});
