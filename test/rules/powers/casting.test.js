import { describe, expect, test } from "vitest";
import { STORES } from "../../../packs/powers/stores.ts";
import { offersFor } from "../../../src/rules/engine/command-rule.ts";
import { progressOf } from "../../../src/rules/powers/concentration.ts";
import { MAX_ROLLS } from "../../support/core-fight.ts";
import { english } from "../../support/english.ts";
import { fight } from "../../support/fight.ts";
import { brute, cast, mage, mageFight, plate, power, refusal, TRACKED } from "./actors.js";

const light = (given) => cast("Wick Light", undefined, given);
const punch = (given = {}) => ({ kind: "attack", actor: "Mage", target: "Brute", given });
const release = { kind: "releasePower", actor: "Mage" };
const RAIN = { damage: [1, 2, 3, 4, 5], save: 1 };

function duel(options, system) {
  const table = fight([mage({ bonuses: { actions: 2 }, ...system }), brute()], { tracked: true, options });
  const caster = table.actor("Mage");
  const offered = () => offersFor(table.book, table.fighter("Mage")).map(({ kind }) => kind);
  return { ...table, caster, offered, refused: (command) => refusal(() => table.play(command)) };
}

describe("quick spells", () => {
  test("two fit in a melee, with an action between them", () => {
    const { play, caster, refused, nextMelee } = duel();
    play(light());
    expect(caster.melee.now.spent).toBe(1);
    play(light());
    expect(caster.melee.now.spent).toBe(3);
    expect(refused(light())).toBe("NoMoreSpells");
    nextMelee();
    play(light());
    caster.melee.now.spent += 1;
    play(light());
    expect(caster.melee.now.spent).toBe(3);
    expect(caster.system.ppe.value).toBe(196);
  });

  test("a silent one takes the whole melee's casting", () => {
    const { play, refused, nextMelee } = duel();
    play(light({ silent: true }));
    expect(refused(light())).toBe("NoMoreSpells");
    nextMelee();
    play(light());
    expect(refused(light({ silent: true }))).toBe("NeedsWholeMelee");
    expect(refused(cast("Slag Rain", "Brute"))).toBe("NeedsWholeMelee");
  });

  test("the dialog can set the limits aside, and the card says so", () => {
    const { play } = duel();
    play(light({ silent: true }));
    expect(play(light({ ignoreLimits: true })).lines.map(({ key }) => key)).toContain("Line.LimitIgnored");
  });
});

describe("declaring a melee", () => {
  test("magic shuts out attacks and psionics", () => {
    const { play, refused, offered } = duel();
    expect(offered()).toContain("declareMagic");
    play({ kind: "declareMagic", actor: "Mage" });
    expect(offered()).not.toContain("declareMagic");
    expect(refused(punch())).toBe("MagicMelee");
    expect(refused(cast("Stubborn Air"))).toBe("MagicMelee");
    expect(play(punch({ breakDeclaration: true }), { strike: 1 }).outcome).toEqual(["Miss"]);
  });

  test("an attack or a psionic power shuts out magic until the next melee", () => {
    const { play, refused, nextMelee } = duel();
    play(punch(), { strike: 1 });
    expect(refused(light())).toBe("ConventionalMelee");
    nextMelee();
    play(cast("Stubborn Air"));
    play(punch(), { strike: 1 });
    expect(refused(light())).toBe("ConventionalMelee");
  });

  test("a spell declares a magic melee, psionics a conventional one, and breaking the declaration lifts it", () => {
    const magic = mageFight({}, [], TRACKED);
    magic.play(cast("Wick Light"));
    expect(magic.preview().cause).toBe("MagicMelee");
    magic.attack({ given: { breakDeclaration: true } }, { strike: 1 });
    const psychic = mageFight({}, [], TRACKED);
    psychic.play(cast("Headcount"));
    expect([magic.preview().cause, psychic.preview(cast("Wick Light")).cause]).toEqual([
      undefined,
      "ConventionalMelee",
    ]);
  });
});

describe("slow spells", () => {
  test("level 8 is released free in the next melee, at its first target, and paid for then", () => {
    const { play, caster, refused, nextMelee, actor, offered } = duel();
    expect(play(cast("Slag Rain", "Brute")).outcome).toEqual(["BeginsCasting"]);
    expect(caster.system.ppe.value).toBe(200);
    expect([refused(release), refused(light())]).toEqual(["NotReady", "AlreadyCasting"]);
    expect(offered()).not.toContain("releasePower");
    nextMelee();
    expect(offered()).toContain("releasePower");
    play(release, RAIN);
    expect(actor("Brute").system.mdc.value).toBe(185);
    expect([caster.system.ppe.value, caster.melee.now.spent, caster.conditions]).toEqual([170, 0, []]);
    expect(play(cast("Slag Rain", "Brute")).outcome).toEqual(["BeginsCasting"]);
  });

  test.each([
    ["Sky Anvil", false, 2],
    ["Sky Anvil", true, 4],
    ["Slag Rain", true, 2],
    ["Salt Circle", false, 20],
  ])("%s (silent: %s) takes %i melees", (name, silent, melees) => {
    const { play, caster } = duel();
    play(cast(name, "Brute", { silent }));
    expect(caster.system.casting.melees).toBe(melees);
  });

  test("one that could never be paid for is refused before it is begun", () => {
    expect(duel({}, { ppe: { value: 29, max: 200 } }).refused(cast("Slag Rain", "Brute"))).toBe("TooLittleEnergy");
  });

  test("outside a fight it takes effect at once", () => {
    const { play, actor } = fight([mage(), brute()]);
    play(cast("Slag Rain", "Brute"), RAIN);
    expect(actor("Brute").system.mdc.value).toBe(185);
  });

  test.each([
    ["striking", punch(), { strike: 1 }],
    ["giving up", { kind: "abandon", actor: "Mage" }, {}],
    [
      "dodging",
      { kind: "attack", actor: "Brute", target: "Mage" },
      { strike: 10, concentration: "defend", defence: "dodge", dodge: 19 },
    ],
  ])("%s forfeits it at no cost", (_how, command, script) => {
    const { play, caster } = duel();
    play(cast("Slag Rain", "Brute"));
    play(command, script);
    expect([caster.conditions, caster.system.ppe.value]).toEqual([[], 200]);
  });

  test.each([
    ["firing", { kind: "attack", actor: "Rig" }, { strike: 1 }],
    [
      "dodging",
      { kind: "attack", actor: "Brute", target: "Rig" },
      { strike: 10, concentration: "defend", defence: "dodge", dodge: 19 },
    ],
  ])("a pilot forfeits it by %s with their machine", (_how, command, script) => {
    const crew = [{ actor: "Mage", seat: "pilot" }];
    const rig = { name: "Rig", type: "machine", system: { enclosed: false, autoDefend: false, crew } };
    const pilot = mage({ aboard: { machine: "Rig", seat: "pilot" } });
    const { play, actor } = fight([pilot, rig, brute()], { tracked: true, options: { pilotingRolls: false } });
    actor("Rig").melee = actor("Mage").melee;
    play(cast("Slag Rain", "Brute"));
    expect(play(command, script).outcome).toContain("Forfeited");
    expect(actor("Mage").conditions).toEqual([]);
  });

  test("a caster who holds on is offered no defence, and an NPC always holds on", () => {
    for (const autoDefend of [false, true]) {
      const { play, caster } = duel({}, { autoDefend });
      play(cast("Slag Rain", "Brute"));
      const script = { strike: 10, damage: 1, disruption: 100, ...(autoDefend ? {} : { concentration: "hold" }) };
      expect(play({ kind: "attack", actor: "Brute", target: "Mage" }, script).outcome).toContain("KeepsCasting");
      expect(caster.conditions).toEqual(["casting"]);
    }
  });

  test("a slow spell takes an action to begin, counts down on the card, and can be turned on someone else", () => {
    const table = mageFight({}, [], { ...TRACKED, others: [brute(), brute({}, "Other")] });
    const progress = () => english(progressOf(table.actor("Mage")) ?? "none");
    expect([progress(), table.play(cast("Sky Anvil", "Brute")).steps, table.left("Mage")]).toEqual([
      "none",
      ["TakesTime", "Costs"],
      2,
    ]);
    const melee = () => [table.nextMelee().steps[0], progress()];
    expect([melee(), melee()].flat()).toEqual([
      "StillCasting",
      "Sky Anvil: 1 melee left",
      "PowerReady",
      "Sky Anvil: ready",
    ]);
    expect(table.play({ kind: "releasePower", target: "Other" }, {}, MAX_ROLLS).blow.target).toBe("Other");
    expect(table.actor("Mage").system.casting).toEqual({ item: "", melees: 0, targets: [] });
  });

  test("its target must still be in range when it is released", () => {
    const table = mageFight({}, [], { ...TRACKED, within: () => [{ id: "Mage", feet: 0 }, { id: "Brute", feet: 301 }] }); // prettier-ignore
    table.play(cast("Slag Rain", "Brute"));
    table.nextMelee();
    expect(table.preview({ kind: "releasePower", targets: [], origin: { x: 0, y: 0 } }).cause).toBe("PowerRange");
  });
});

describe("psionics", () => {
  test("each power costs one action and its I.S.P.", () => {
    const { play, caster } = duel();
    for (let use = 0; use < 3; use++) play(cast("Headcount"));
    expect([caster.melee.now.spent, caster.system.isp.value]).toEqual([3, 41]);
  });

  test("a trance runs down on the tracker, and mere damage does not break it", () => {
    const { play, caster, nextMelee, refused } = duel();
    play(cast("Borrowed Pulse"));
    play({ kind: "damage", actor: "Mage", given: { damage: "10 SDC" } });
    nextMelee();
    expect([caster.conditions, refused(release)]).toEqual([["trance"], "NotReady"]);
    nextMelee();
    play(cast("Borrowed Pulse"), { power: [3, 4] });
    expect([caster.system.sdc.value, caster.system.isp.value]).toEqual([17, 42]);
  });
});

test("one power a melee: a quick spell leaves room to attack, and shuts out psionics", () => {
  const { play, refused, offered, nextMelee } = duel({ castingRate: "onePerRound" });
  expect(offered()).not.toContain("declareMagic");
  play(light());
  play(punch(), { strike: 1 });
  expect([refused(light()), refused(cast("Headcount"))]).toEqual(["OnePower", "OnePower"]);
  nextMelee();
  expect(refused(cast("Headcount"))).toBe("none");
});

// prettier-ignore
test.each([
  [{ kind: "cast", item: "Plate" }, {}, "NoItem"],
  [{ kind: "releasePower" }, {}, "NothingInHand"],
  [{ kind: "abandon" }, {}, "NothingInHand"],
  [{ kind: "declareMagic" }, {}, "NothingToDeclare"],
])("%j with %j is refused: %s", (command, setting, cause) => {
  expect(mageFight({}, [plate(), STORES.stormJar], setting).preview(command).cause).toBe(cause);
});

describe("any power", () => {
  test("a power can take the last point, and a free one needs none", () => {
    const cause = (value, cost) => mageFight({ ppe: { value, max: 9 } }, [power({ cost })]).preview(cast("It")).cause;
    expect([cause(5, 5), cause(4, 5), cause(0, 1), cause(-1, 0)]).toEqual([
      undefined,
      "TooLittleEnergy",
      "TooLittleEnergy",
      undefined,
    ]);
  });

  test("the card names it, and tells what it cost, how long it lasts and the save that it allows", () => {
    const { title, steps, outcome, lines } = mageFight().play(cast("Moth's Lantern", "Brute", { silent: true }), {
      save: 1,
    });
    expect([title, steps.join(" ")]).toEqual([
      "Moth's Lantern",
      "Silent Costs SpendsEnergy Lasts AllowsSave Roll.save",
    ]);
    expect([outcome, lines[2].privateTo]).toEqual([["Cast", "FailsSave", "PowerConditionFor"], "Mage"]);
  });
});
