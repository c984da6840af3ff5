import { describe, expect, test } from "vitest";
import percentile from "../../packs/skills/percentile.ts";
import { presetOptions } from "../../src/rules/presets.ts";
import { full } from "../support/actors.ts";
import { armor, coreFight, forcefield, gun, MAX_ROLLS, person, skill, weapon } from "../support/core-fight.ts";
import { BOB, bout, HIT, holding, move } from "./bout.js";
import { machine } from "./machines/machine-fight.js";
import { power, refusal } from "./powers/actors.js";

const FREE = { given: { free: true } };
const sword = weapon("Sword");
const pistol = gun("Pistol", { ammo: { value: 5, max: 10 } });
const psionic = (system) => power({ kind: "psionic", cost: 0, ...system });
const stab = psionic({ effect: "damage", amount: "1", scale: "sdc", aimed: false });
const FRAIL = { hp: full(1), sdc: full(0) };

describe("a strike back that lands first", () => {
  const PAIRED = { item: "Sword", given: { paired: "Knife" } };
  const twoHanded = (system) => ({ traits: ["pairedWeapons"], items: [sword, weapon("Knife")], ...system });
  const answer = (script) => ({ defence: "simultaneous:Maul", answerAt: "body", order: 1, answerOrder: 20, ...script });
  const maul = (damage, system) => ({ ...system, items: [weapon("Maul", { damage })] });

  test.each([
    ["kills", FRAIL, "40", {}, "dead"],
    ["stuns", {}, "61", {}, "lf-reeling"],
    ["knocks down", {}, "40", { knockdown: 1 }, "prone"],
  ])("and %s stops the paired blow too", (_how, system, damage, script, condition) => {
    const table = bout(twoHanded(system), maul(damage));
    const { outcome } = table.attack(PAIRED, answer({ strike: [10, 10, 10], ...script }));
    expect(table.conditions("Ann")).toContain(condition);
    expect([outcome.slice(-2), table.hurt("Bob")]).toEqual([["Forestalled", "Interrupted"], 0]);
  });

  test("and knocks out stops both blows", () => {
    const bob = maul("2");
    bob.items.push({ name: "Style", type: "style", system: { grants: { k: { stat: "knockout", amount: 17 } } } });
    const table = bout(twoHanded(), bob);
    table.attack(PAIRED, answer({ strike: [10, 10, 17], knockout: 2 }));
    expect([table.conditions("Ann"), table.hurt("Bob")]).toEqual([["dazed"], 0]);
  });

  test("and only hurts lets both blows land", () => {
    const table = bout(twoHanded(), maul("2"));
    table.attack(PAIRED, answer({ strike: [10, 10, 10], defence: ["simultaneous:Maul", "none"], damage: [3, 4] }));
    expect(table.hurt("Bob")).toBe(7);
  });

  test("and kills stops the shot at the next target", () => {
    const table = bout({ ...FRAIL, items: [pistol] }, holding(gun("Maul", { damage: "40" })));
    const targets = ["Bob", "Cat"].map((id) => ({ id, feet: 10 }));
    table.attack({ item: "Pistol", targets, given: { mode: "snap" } }, answer({ strike: [15, 15, 15] }));
    expect([table.conditions("Ann"), table.hurt("Bob"), table.hurt("Cat")]).toEqual([["dead"], 0, 0]);
  });
});

describe("Strike back", () => {
  const answers = (defender) =>
    coreFight([person("Ann", holding(pistol)), defender], { options: { pilotingRolls: false } })
      .attack({ item: "Pistol" }, { strike: 19 }, MAX_ROLLS)
      .offered.includes("simultaneous:Gun");
  const rig = (system, mount) => machine({ autoDefend: false, ...system }, [gun("Gun", { mount })]);
  const bob = (system) => person("Bob", holding(gun("Gun", system)));

  test("offers a gun that works", () => expect([answers(rig()), answers(bob())]).toEqual([true, true]));

  test.each([
    ["off-line", rig({}, { offlineFor: 2 })],
    ["destroyed", rig({}, { destroyed: true })],
    ["on a lost arm", rig({ locations: { arm: { value: 0, max: 9 } } }, { location: "arm" })],
    ["without power to its weapons", rig({ malfunctions: ["weapons"] })],
    ["needing pylons in the air", { ...rig({ traits: ["pylons"] }, { anchors: true }), conditions: ["airborne"] }],
    ["empty", bob({ ammo: { value: 0, max: 9 } })],
    ["jammed", bob({ fault: "jammed" })],
    ["burnt out", bob({ fault: "burnout" })],
    ["broken", bob({ durability: { value: 0, max: 9 } })],
  ])("offers none that is %s", (_why, defender) => expect(answers(defender)).toBe(false));
});

describe("the helpless", () => {
  test.each(["dead", "coma", "stunned"])("do not shoot for free when %s", (condition) => {
    expect(bout({ conditions: [condition], items: [pistol] }).preview({ item: "Pistol", ...FREE }).cause).toBe(
      "Helpless",
    );
  });

  test("still save against coma, rest and take damage", () => {
    const table = coreFight([person("Ann", { conditions: ["coma"] })]);
    const kinds = ["save", "rest", "recuperate", "wait", "damage", "condition"];
    expect(kinds.map((kind) => table.preview({ kind, targets: [] }).cause)).toEqual(kinds.map(() => undefined));
  });

  test("roll no skill when the GM asks", () => {
    const table = coreFight([person("Ann", { conditions: ["coma"], items: [skill("cook", 50)] })]);
    const { result } = table.play({ kind: "askRoll", actor: "", target: "Ann", given: { asked: "skill" } });
    expect(result).toMatch(/Ann cannot act/);
  });

  describe("in a machine", () => {
    function crewed(options) {
      const rig = machine({ seats: { gunner: 1 }, autoDefend: false }, [gun("Gun")]);
      const table = coreFight([rig, person("Foe"), person("Pilot", { bonuses: { parry: 5 } }), person("Gunner")], {
        options,
      });
      table.play({ kind: "board", actor: "Pilot", target: "Rig" });
      table.play({ kind: "board", actor: "Gunner", target: "Rig", given: { seat: "gunner" } });
      table.conditions("Pilot").push("dead");
      return table;
    }

    test("a dead pilot fires nothing, and the gunner's shot still lands", () => {
      const table = crewed();
      expect(() => table.attack({ item: "Gun", given: { gunner: "" } })).toThrow("Helpless");
      table.attack({ item: "Gun", given: { gunner: "Gunner" } }, { ...HIT, strike: 19, damage: 4 });
      expect(table.hurt("Foe")).toBe(4);
    });

    test("under Mercury it has no Defense and declares no parry", () => {
      const { blow, questions } = crewed(presetOptions("mercury")).attack(
        { actor: "Foe", target: "Rig" },
        { strike: 50 },
        MAX_ROLLS,
      );
      expect([blow.notes.chance, questions]).toEqual([80, []]);
    });

    test("the GM takes them out, since they cannot leave", () => {
      const table = crewed();
      expect(table.preview({ kind: "leave", actor: "Pilot" }).cause).toBe("Helpless");
      expect(table.buttons("Pilot")).toContain("lf-takeOut");
      table.play({ kind: "lf-takeOut", actor: "Pilot" });
      expect(table.actor("Rig").system.crew).toEqual([{ actor: "Gunner", seat: "gunner" }]);
    });
  });
});

describe("holds, throws, trips and entangling", () => {
  const MOVES = ["entangle", "neckHold", "legHook", "backwardSweep", "bodyFlip"];
  const wrestler = (ps) => person("Ann", { attributes: { ps }, traits: [...MOVES, "bodyBlock"] });
  const cause = (ps, target, id) =>
    refusal(() => coreFight([wrestler(ps), target]).attack(move(id), { strike: 1 }, MAX_ROLLS));
  const causes = (ps, target) => [...new Set(MOVES.map((id) => cause(ps, target, id)))];

  test.each([
    ["a man", 10, person("Bob", { attributes: { ps: 29 } }), "none"],
    ["P.S. 30", 29, person("Bob", { attributes: { ps: 30 } }), "TooHeavy"],
    ["a great beast", 29, person("Bob", { traits: ["heavy"] }), "TooHeavy"],
    ["a suit", 29, machine({ kind: "powerArmor" }), "TooHeavy"],
    ["a great beast", 30, person("Bob", { traits: ["heavy"] }), "none"],
    ["a robot", 30, machine(), "none"],
    ["a spacecraft", 60, machine({ kind: "spacecraft" }), "NoGrapplingShips"],
  ])("on %s by P.S. %i", (_who, ps, target, refused) => expect(causes(ps, target)).toEqual([refused]));

  test("a body block hurts a heavy creature and leaves it standing", () => {
    const table = coreFight([wrestler(10), person("Bob", { traits: ["heavy"] })]);
    table.attack(move("bodyBlock"), { ...HIT, damage: 3 });
    expect([table.hurt("Bob"), table.conditions("Bob")]).toEqual([3, []]);
  });

  test.each([
    ["passes its 60%", [], { piloting: 60 }, {}, false],
    ["fails it", [], { piloting: 61 }, {}, true],
    ["is anchored", ["anchored"], {}, {}, false],
    ["makes no piloting rolls", [], {}, { pilotingRolls: false }, false],
  ])("a tripped suit that %s", (_how, conditions, script, options, falls) => {
    const suit = { ...machine({ kind: "powerArmor", autoDefend: false }), conditions };
    const table = coreFight([wrestler(30), suit], { options });
    table.attack(move("legHook"), { ...HIT, ...script });
    expect(table.conditions("Rig").includes("prone")).toBe(falls);
  });

  test("a power holds no spacecraft", () => {
    const table = coreFight([person("Ann", holding(psionic({ condition: "held" }))), machine({ kind: "spacecraft" })]);
    table.play({ kind: "cast", item: "It", target: "Rig" });
    expect(table.conditions("Rig")).toEqual([]);
  });
});

describe("a holder", () => {
  function hold(options, bob = {}) {
    const grenade = gun("Grenade", { frame: "grenade", profile: { blast: 10 } });
    const table = bout({ traits: ["neckHold"], items: [pistol, grenade, stab] }, bob, options);
    table.attack(move("neckHold"), HIT);
    return table;
  }

  test.each([
    ["a punch", {}],
    ["a shot", { item: "Pistol" }],
    ["a grenade", { item: "Grenade" }],
    ["a power", { kind: "cast", item: "It" }],
  ])("lets go to attack anyone else with %s", (_how, command) => {
    const held = (target) => {
      const table = hold();
      table.attack({ ...command, target }, {}, MAX_ROLLS);
      return table.conditions("Bob").includes("held");
    };
    expect([held("Bob"), held("Cat")]).toEqual([true, false]);
  });

  test("stops the captive using powers, or anything else but breaking free", () => {
    const table = hold(presetOptions("calledShots"), holding(stab));
    const cause = (command) => table.preview({ ...BOB, ...command }).cause;
    const commands = [{ kind: "cast", item: "It" }, { kind: "takeCover" }, { kind: "move" }, { kind: "escape" }];
    expect(commands.map(cause)).toEqual(["Gripped", "Gripped", "Gripped", undefined]);
  });
});

describe("a lock", () => {
  function lock() {
    const ann = { traits: ["backflipEscape"], items: [sword, stab, pistol] };
    const table = bout(ann, holding(sword), { itemDamage: false });
    table.attack({ item: "Sword" }, { strike: 10, defence: "lock:Sword", block: 15 });
    return table;
  }
  const STAB = { kind: "cast", item: "It" };

  test.each([STAB, { kind: "backflip" }, { kind: "reload", item: "Pistol" }, { kind: "board" }, { item: "Pistol" }])(
    "forbids %j in its first melee, even for free",
    (command) => expect(lock().preview({ ...command, ...FREE }).cause).toBe("FreshLock"),
  );

  test("later, a psionic attack on the other side breaks it off", () => {
    const table = lock();
    table.nextMelee();
    const refused = [
      { ...STAB, target: "Cat" },
      { kind: "reload", item: "Pistol" },
    ];
    expect(refused.map((command) => table.preview(command).cause)).toEqual(["InLock", "InLock"]);
    table.attack(STAB);
    expect([table.conditions("Ann"), table.conditions("Bob"), table.hurt("Bob")]).toEqual([[], [], 1]);
  });

  test("a backflip is the melee's one try", () => {
    const table = lock();
    table.nextMelee();
    table.play({ kind: "pressLock" }, { press: 20 });
    expect([{ kind: "backflip" }, STAB].map((command) => table.preview(command).cause)).toEqual([
      "LockTried",
      "LockTried",
    ]);
  });
});

test("one who is knocked down is not braced, and one who lies down is", () => {
  const table = bout(holding(pistol), { traits: ["legHook"] });
  const shot = (given) => ({ item: "Pistol", given: { mode: "snap", ...given } });
  table.attack({ ...BOB, ...move("legHook") }, HIT);
  expect([table.conditions("Ann"), table.preview(shot()).bonus]).toEqual([["prone"], 0]);
  table.play({ kind: "stand" });
  table.conditions("Ann").push("prone");
  expect(table.preview(shot()).bonus).toBe(2);
});

describe("rest", () => {
  test.each(["rest", "recuperate", "wait", "cockpitTime", "partyRest", "partyRecuperate"])(
    "%s is refused in a fight",
    (kind) => {
      const table = bout(holding(armor(9, { locations: { body: { value: 1, max: 9 } } })), {}, { cockpitLife: true });
      expect(table.preview({ kind, item: "Armour" }).cause).toBe("InFight");
    },
  );

  test("nobody mends armour by hand in a fight, though the GM can call in a workshop", () => {
    const items = [armor(9, { locations: { body: { value: 1, max: 9 } } }), skill("fieldArmorer", 50)];
    const table = bout({ items, credits: 10_000 });
    const repair = (repairer) => table.preview({ kind: "repairItem", item: "Armour", given: { repairer } }).cause;
    expect([repair("fieldArmorer"), repair("")]).toEqual(["InFight", undefined]);
  });

  test.each([
    ["rest", ["prone", "running", "stressed", "invisible"], ["invisible"]],
    ["recuperate", ["kneeling", "terrified"], []],
    ["rest", ["prone", "coma"], ["prone", "coma"]],
    ["wait", ["prone"], ["prone"]],
  ])("%s turns %j into %j", (kind, conditions, left) => {
    const table = coreFight([person("Ann", { conditions })]);
    table.play({ kind });
    expect(table.conditions("Ann")).toEqual(left);
  });
});

test.each([
  ["Armour", ["Armorer", "Mechanical Engineer"]],
  ["Sword", ["Armorer", "Mechanical Engineer", "Weapons Engineer"]],
  ["Field", ["Electrical Engineer"]],
])("of all the skills, %s is repaired by %j", (item, names) => {
  const worn = { value: 1, max: 9 };
  const gear = [
    armor(9, { locations: { body: worn } }),
    weapon("Sword", { durability: worn }),
    forcefield("medium", 9, { capacity: worn }),
  ];
  const table = coreFight([person("Ann", { items: [...gear, ...percentile] })]);
  expect(table.preview({ kind: "repairItem", item }).open("repairer").sort()).toEqual(["", ...names]);
});
