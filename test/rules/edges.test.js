// The edges of personal combat: what is refused, what lapses, and what happens exactly at a limit.
import { describe, expect, test } from "vitest";
import { statOf } from "../../src/rules/fighter.ts";
import { makeItem } from "../../src/rules/shapes/make.ts";
import { roundsPerMinute } from "../../src/rules/shooting/guns.ts";
import { sprayHits, widthOf } from "../../src/rules/shooting/spray.ts";
import { full } from "../support/actors.ts";
import { armor, coreFight, forcefield, gun, MAX_ROLLS, person, weapon } from "../support/core-fight.ts";
import { english } from "../support/english.ts";

const HIT = { strike: 10, defence: "none" };
const BOB = { actor: "Bob", target: "Ann" };
const bout = (ann = {}, bob = {}, options = {}) =>
  coreFight([person("Ann", ann), person("Bob", bob), person("Cat")], { tracked: true, options });
const holding = (...items) => ({ items });
const move = (id) => ({ given: { move: id } });
const style = (grants) => ({ name: "Style", type: "style", system: { grants } });
const used = { ammo: { value: 1, max: 20 } };

// prettier-ignore
test.each([
  ["stand", {}, "NotProne"],
  ["letGo", {}, "NotHolding"],
  ["escape", {}, "NotGripped"],
  ["pressLock", {}, "NotLocked"],
  ["pressLock", { conditions: ["locked"] }, "NotLocked"],
  ["pressLock", { conditions: ["locked", "stunned"], lock: { with: "Bob", melees: 1 } }, "Helpless"],
  ["pickUp", {}, "NoItem"],
  ["pickUp", holding(weapon("It")), "NotDropped"],
  ["pickUp", { ...holding(weapon("It", { dropped: true })), conditions: ["held"] }, "Gripped"],
  ["reload", holding(weapon("It")), "NoItem"],
  ["reload", holding(gun("It", { ...used, dropped: true })), "Dropped"],
  ["reload", { ...holding(gun("It", used)), conditions: ["entangled"] }, "Gripped"],
  ["attack", holding(gun("It", { dropped: true })), "Dropped"],
  ["club", holding(gun("It", { dropped: true })), "Dropped"],
  ["repair", holding(gun("It")), "NoFault"],
  ["skill", holding(gun("It")), "NoItem"],
  ["repairItem", holding(gun("It")), "NothingToRepair"],
  ["implantAttack", holding({ name: "It", type: "implant" }), "NotAWeapon"],
  ["backflip", { traits: ["backflipEscape"], conditions: ["held"] }, "CannotFlip"],
])("%s by %j is refused: %s", (kind, ann, cause) => {
  expect(bout(ann).preview({ kind, item: ann.items ? "It" : "" }).cause).toBe(cause);
});

test("standing and reloading say so", () => {
  const table = bout({ ...holding(gun("It", used)), conditions: ["prone"] });
  expect([table.play({ kind: "stand" }).outcome, table.play({ kind: "reload", item: "It" }).outcome].flat()).toEqual([
    "Stands",
    "Reloads",
  ]);
});

describe("figures", () => {
  test("an effect adds to one, and a style's rows are one term with the lowest threshold", () => {
    const rows = { a: { amount: 1 }, b: { amount: 2 }, c: { stat: "critical", amount: 18 }, d: { stat: "critical", amount: 19 }, e: { stat: "knockout" } }; // prettier-ignore
    const table = coreFight([
      { name: "Ann", type: "character", system: { bonuses: { strike: 1 } }, items: [style(rows)] },
    ]);
    table.actor("Ann").effects.push({ stat: "strike", label: "Luck", value: 4 });
    const { stats, thresholds, traits } = table.fighter("Ann").derived;
    expect(stats.strike).toEqual([
      { label: { key: "Term.Adjustment" }, value: 1 },
      { label: "Style", value: 3 },
      { label: "Luck", value: 4 },
    ]);
    expect([thresholds, traits]).toEqual([{ critical: 18 }, ["trained"]]);
  });

  test("an NPC is trained, its totals are listed ones, and a machine has no limits", () => {
    const table = coreFight([
      { name: "Npc", type: "npc", system: { bonuses: { strike: 1 } } },
      { name: "Rig", type: "machine", system: { attributes: { ps: 80 } } },
    ]);
    const { traits, stats } = table.fighter("Npc").derived;
    expect([traits, stats.strike[0].label.key, statOf(table.fighter("Rig"), "ps")]).toEqual([
      ["trained"],
      "Term.Listed",
      80,
    ]);
  });

  test("a condition given again takes the new timer, and one with none stays", () => {
    const table = bout();
    for (const melees of [5, 1]) table.play({ kind: "condition", given: { condition: "dazed", melees } });
    table.play({ kind: "condition", given: { condition: "invisible", melees: 0 } });
    expect(table.actor("Ann")).toMatchObject({
      conditions: ["dazed", "invisible"],
      system: { timers: [{ melees: 1 }] },
    });
    table.nextMelee();
    expect(table.conditions("Ann")).toEqual(["invisible"]);
  });
});

describe("close combat", () => {
  test("a gun's butt does 1D6 for a handgun and 2D4 otherwise, with the strike bonus", () => {
    const club = (frame) =>
      bout({ ...holding(gun("It", { frame })), bonuses: { strike: 2 } }).preview({ kind: "club", item: "It" });
    expect(["pistol", "revolver", "rifle"].map((frame) => club(frame).blow.dice)).toEqual(["1D6", "1D6", "2D4"]);
    expect([club("rifle").bonus, english(club("rifle").report.title)]).toEqual([2, expect.stringMatching(/^It: /)]);
  });

  test("a weapon's proficiency and own bonus count when it is thrown, and when it parries", () => {
    const ladders = { strike: { start: 1 }, thrown: { start: 2 }, parry: { start: 4 } };
    const kit = holding(weapon("Knife", { proficiency: "knife", range: 30, parry: 1 }), { name: "W.P.", type: "proficiency", system: { key: "knife", ladders } }); // prettier-ignore
    expect(["strike", "throw"].map((id) => bout(kit).preview({ item: "Knife", ...move(id) }).bonus)).toEqual([1, 2]);
    expect(bout({}, kit).attack({}, { strike: 10, defence: "parry:Knife", parry: 5 }).result).toBe("parried");
  });

  test("a weapon that is put away guards nothing, and a natural one takes no damage", () => {
    const claws = weapon("Claws", { kind: "natural", durability: full(5) });
    const table = bout({}, holding(claws, weapon("Sword", { equipped: false })));
    const { offered } = table.attack(move("kick"), { strike: 10, defence: "block:Claws", block: 10, damage: [4, 4] });
    expect([offered.includes("parry:Sword"), table.item("Bob", "Claws").durability.value]).toEqual([false, 5]);
  });

  test("a parried power punch counts double against the arms, unless wear is off", () => {
    const hurt = (options) => {
      const table = bout({}, {}, options);
      table.attack(move("powerPunch"), { strike: 10, defence: "parry", parry: 10 }, MAX_ROLLS);
      return table.hurt("Bob");
    };
    expect([hurt({}), hurt({ itemDamage: false })]).toEqual([2, 0]);
  });

  test("a weapon that deals mega-damage can parry it, and bare arms are folded away against it", () => {
    const blade = weapon("Blade", { scale: "md" });
    const choices = (bob) =>
      bout(holding(blade), bob).attack({ item: "Blade" }, { strike: 10 }, MAX_ROLLS).questions[0].choices;
    expect(choices(holding(blade)).map(({ id }) => id)).toContain("parry:Blade");
    expect(choices({}).find(({ id }) => id === "parry").minor).toBe(true);
  });

  test.each([
    [{ parry: -20, dodge: -20, roll: 0 }, 13, "none"],
    [{ parry: -20, dodge: -20, roll: 0 }, 12, "roll"],
    [{ parry: -20, dodge: 0, roll: -20 }, 17, "none"],
    [{ parry: -20, dodge: 0, roll: -20 }, 16, "dodge"],
    [{ parry: 0, dodge: 0, roll: 0 }, 11, "parry"],
    [{ parry: 0, dodge: 1, roll: 0 }, 11, "dodge"],
  ])("with %j, a fighter that decides for itself meets a punch of %i with %s", (bonuses, strike, pick) => {
    expect(bout({}, { bonuses }).attack({}, { strike }, MAX_ROLLS).questions[0].fallback).toBe(pick);
  });

  test("a backflip takes an action even with an automatic dodge, needs the move, and is no use against a shot", () => {
    const table = bout(holding(gun("Gun")), { traits: ["backflipDefence", "autoDodge"] });
    expect(table.attack({ item: "Gun" }, { strike: 10 }, MAX_ROLLS).offered).not.toContain("backflip");
    table.attack({}, { strike: 10, defence: "backflip", dodge: 10 });
    expect([table.left("Bob"), table.attack(BOB, { strike: 1 }).result, table.conditions("Bob")]).toEqual([
      3,
      "miss",
      [],
    ]);
  });

  test("a shot does not close with someone who has sprung clear", () => {
    const table = bout(holding(gun("Gun")), { conditions: ["disengaged"] });
    table.attack({ item: "Gun" }, { strike: 1 });
    expect([table.left("Ann"), table.attack({}, { strike: 1 }).steps[0]]).toEqual([3, "ClosesIn"]);
  });

  test("a grip is recorded on both sides, passes to a new holder, and ends when its holder flips away", () => {
    const table = coreFight(
      ["Ann", "Bob", "Cat"].map((name) => person(name, { traits: ["armHold", "backflipEscape"] })),
    );
    const holds = () => ["Ann", "Cat"].map((id) => table.actor(id).system.holding);
    table.attack(move("armHold"), HIT);
    expect(english(table.book.conditions.find(({ id }) => id === "held").detail(table.fighter("Bob")))).toContain(
      "Ann",
    );
    table.attack({ actor: "Cat", ...move("armHold") }, { strike: 10 });
    expect(holds()).toEqual(["", "Bob"]);
    table.play({ kind: "backflip", actor: "Cat" });
    expect([holds(), table.conditions("Bob")]).toEqual([["", ""], []]);
  });

  test("the held and the helpless cannot resist a disarm, and a helpless holder cannot hold on", () => {
    const disarmed = (condition) =>
      bout({}, { ...holding(weapon("Sword")), conditions: [condition] }).attack(move("disarm"), { strike: 5 });
    for (const condition of ["held", "stunned"]) expect(disarmed(condition).result).toBe("hit, Bob drops Sword");
    const table = bout({ conditions: ["held"], heldBy: "Bob" }, { conditions: ["stunned"] });
    expect(table.play({ kind: "escape" }).result).toBe("breaks free");
  });

  test("a disarm with a weapon does no damage, and takes the disarm bonus", () => {
    const { blow, bonus } = bout({ ...holding(weapon("Sword")), bonuses: { disarm: 3 } }).preview({
      item: "Sword",
      ...move("disarm"),
    });
    expect([blow.dice, bonus]).toEqual(["", 3]);
  });

  test("paired weapons start at P.P. 10, take two of a stack, and need a second weapon that is no gun", () => {
    const asked = (...items) =>
      bout({ traits: ["pairedWeapons"], items })
        .preview({ item: "Knife" })
        .field("paired");
    expect(asked(weapon("Knife", { quantity: 2 })).choices.map(({ id }) => id)).toEqual(["", "Knife"]);
    expect(asked(weapon("Knife"), gun("Gun"))).toBeUndefined();
  });

  test("only the one of a pair that harms by touch is eased through a field", () => {
    const pair = holding(weapon("Knife", { contact: true }), weapon("Axe"), weapon("Rod", { contact: true }));
    const eased = (paired) =>
      bout({ traits: ["pairedWeapons"], ...pair }, holding(forcefield("high", 9)))
        .attack({ item: "Knife", given: { paired, slowStrike: true } }, { slowStrike: 1, strike: [1, 1] })
        .blows.map(({ tags }) => tags.includes("bypassField"));
    expect([eased("Axe"), eased("Rod")].flat()).toEqual([true, false, true, true]);
  });

  test("a stack is thrown at as many targets as it has", () => {
    const targets = [{ id: "Bob" }, { id: "Cat" }];
    const cause = (quantity) =>
      bout(holding(weapon("Dart", { range: 30, quantity }))).preview({ item: "Dart", targets, ...move("throw") }).cause;
    expect([cause(1), cause(2)]).toEqual(["TooFewToThrow", undefined]);
  });

  test("no knockout comes of an edge, a shot or a stunned target, and no death blow of a pulled one", () => {
    const grants = { a: { stat: "knockout", amount: 5 }, b: { stat: "deathBlow", amount: 19 } };
    const ann = holding(style(grants), weapon("Axe", { edged: true }), gun("Gun"));
    const ends = (sketch, bob, strike = 10) => bout(ann, bob).attack(sketch, { strike }, MAX_ROLLS).outcome.join(" ");
    expect([ends({ item: "Axe" }), ends({ item: "Gun" }), ends({}, { conditions: ["stunned"] })]).toEqual(
      Array(3).fill("Damage"),
    );
    expect([ends({}, {}, 19), ends({ given: { pull: "50" } }, {}, 19)]).toEqual([
      "DeathBlow Damage Knockout",
      "Damage Knockout",
    ]);
    expect(bout(ann).attack({}, { ...HIT, strike: 19, damage: 3, knockout: 1 }).result).toContain("6 S.D.C.");
  });

  test.each([
    ["a sword or a fist against a blow", {}, weapon("It"), ["simultaneous:It", "simultaneous"]],
    ["no shield", {}, weapon("It", { kind: "shield" }), ["simultaneous"]],
    ["no sword against a shot", { item: "Gun" }, weapon("It"), []],
    ["a gun with one round", { item: "Gun" }, gun("It", used), ["simultaneous:It"]],
    ["no empty gun", { item: "Gun" }, gun("It", { ammo: { value: 0, max: 9 } }), []],
    ["no jammed gun", { item: "Gun" }, gun("It", { fault: "jammed" }), []],
    ["no grenade", { item: "Gun" }, gun("It", { frame: "grenade" }), []],
    ["no launcher", { item: "Gun" }, gun("It", { frame: "launcher" }), []],
    ["nothing against a spray", { item: "Gun", given: { mode: "clip", spray: true, width: 20 } }, gun("It"), []],
  ])("one strikes back with %s", (_name, sketch, arm, answers) => {
    const { offered } = bout(holding(gun("Gun")), holding(arm)).attack(sketch, { strike: 19 }, MAX_ROLLS);
    expect(offered.filter((id) => id.startsWith("simultaneous"))).toEqual(answers);
  });
});

describe("locks", () => {
  const sword = holding(weapon("Sword"));
  function locked() {
    const table = bout({ ...sword, traits: ["backflipEscape"] }, sword);
    table.attack({ item: "Sword" }, { strike: 10, defence: "lock:Sword", block: 10, damage: 1, blockDamage: 1 });
    table.nextMelee();
    return table;
  }

  test("a margin of 0 can force one, and the card shows both margins", () => {
    const { outcome, said, steps } = locked().play({ kind: "pressLock" }, { press: 10, resist: 11, damage: 1 });
    expect([outcome[0], said("LockMargin").margin, steps.at(-1)]).toEqual(["LockForced", 0, "LockLoser"]);
  });

  test("breaking off is aimed at the partner, whoever is targeted", () => {
    expect(locked().attack({ target: "Cat" }, { strike: 1 }).blow.target).toBe("Bob");
  });

  test("it names the partner, and a backflip leaves it with nothing stored", () => {
    const table = locked();
    expect(english(table.book.conditions.find(({ id }) => id === "locked").detail(table.fighter("Ann")))).toContain(
      "Bob",
    );
    table.play({ kind: "backflip" });
    expect(table.actor("Bob")).toMatchObject({
      conditions: [],
      system: { lock: { with: "", melees: 0, tried: false } },
    });
  });

  test("it lapses once the partner has left it by hand, and a fist cannot be locked", () => {
    const table = locked();
    table.actor("Bob").conditions = [];
    expect([table.nextMelee().steps.includes("LockLapses"), table.conditions("Ann")]).toEqual([true, []]);
    expect(table.attack({}, { strike: 10 }, MAX_ROLLS).offered).not.toContain("lock:Sword");
  });
});

describe("shooting", () => {
  test("a gun's own rate of fire stands, and dice for a burst are shared out before it counts as heavy", () => {
    const rate = (system) => {
      const made = makeItem(gun("Gun", system)).system;
      return roundsPerMinute(made, made.profiles.main);
    };
    expect([rate({ roundsPerMinute: 7 }), rate({ damage: "6D6", profile: { rounds: 3, perBurst: true } })]).toEqual([
      7, 800,
    ]);
  });

  test("bows and grenades have one way of attacking, besides a wild one", () => {
    const modes = (frame) => bout(holding(gun("It", { frame }))).preview({ item: "It" });
    expect(["bow", "grenade", "launcher"].map((frame) => modes(frame).open("mode").join())).toEqual([
      "loose,wild",
      "lob,wild",
      "snap,aimed,wild",
    ]);
    expect(["bow", "grenade"].map((frame) => modes(frame).blow.rounds)).toEqual([1, 1]);
  });

  test("a burst of two rounds uses the hit tables", () => {
    const table = bout(holding(gun("Gun", { damage: "1", profile: { rounds: 2 } })));
    expect(table.attack({ item: "Gun" }, { ...HIT, hits: 1 }).result).toBe("1 of 2 rounds hits: 1 S.D.C.");
  });

  test("a failed parry stops no round, and a good one takes a round's share of a burst's dice", () => {
    const rail = gun("Gun", { damage: "10", profile: { rounds: 4, perBurst: true } });
    const parried = (parry) => {
      const table = bout(holding(rail), holding(weapon("Shield", { durability: full(9) })));
      const { result } = table.attack({ item: "Gun" }, { strike: 4, defence: "parryShot:Shield", parry, hits: 6 });
      return [result, table.item("Bob", "Shield").durability.value];
    };
    expect([parried(1), parried(19)].flat()).toEqual([
      "2 of 4 rounds hit: 5 S.D.C.",
      9,
      "one round parried, 1 of 4 rounds hits: 2 S.D.C.",
      6,
    ]);
  });

  test("a spray or a blast cannot be parried or dodged as a shot is", () => {
    const offered = (sketch) =>
      bout(holding(gun("Gun"), gun("Bomb", { profile: { blast: 5 } })), holding(weapon("Shield"))).attack(
        sketch,
        { strike: 19 },
        MAX_ROLLS,
      ).offered;
    expect(offered({ item: "Gun", given: { mode: "clip", spray: true } })).toEqual(["dodgeSpray", "none"]);
    expect(offered({ item: "Bomb" })).toEqual(["dive", "none"]);
  });

  test("a spray's width is measured from wherever the shooter stands, and its hits round down past the table", () => {
    const aims = [[130, 220], [120, 230]].map(([x, y]) => ({ id: "", at: { x, y } })); // prettier-ignore
    expect([widthOf({ x: 100, y: 200 }, aims), widthOf({ x: 0, y: 0 }, []), widthOf(undefined, aims)]).toEqual([
      19, 5, 10,
    ]);
    expect([sprayHits(21, 20), sprayHits(100_000, 1)]).toEqual([12, 20_000]);
  });

  test("a blast at a spot is as far as the spot, is rolled once, and a dive cancels a critical", () => {
    const bomb = holding(gun("Bomb", { profile: { blast: 5 } }));
    const atSpot = { item: "Bomb", targets: [], origin: { x: 10, y: 10 }, given: { spot: { x: 40, y: 50 } } };
    const table = coreFight([person("Ann", bomb), person("Bob"), person("Cat")], {
      within: () => [{ id: "Bob" }, { id: "Cat" }],
    });
    const { blows } = table.attack(atSpot, { strike: 10, damage: 3 }, MAX_ROLLS);
    expect([blows.map(({ target, feet }) => `${target} ${feet}`), table.hurt("Bob"), table.hurt("Cat")]).toEqual([
      ["Bob 50", "Cat 50"],
      3,
      3,
    ]);
    const dived = bout(bomb).attack({ item: "Bomb" }, { strike: 20, damage: 6, defence: "dive", dive: 20 });
    expect(dived.result).toContain("caught in the blast: 3 S.D.C., knocked down");
  });

  test("each gun has its own heat, and a cook-off is rolled for each action past the safe figure", () => {
    const slow = (name) => gun(name, { technology: "ballistic", safeRounds: 4, roundsPerMinute: 64 });
    const table = bout({ ...holding(slow("One"), slow("Two")), bonuses: { actions: 6 } });
    // Two rounds an action: four are safe, and of the next ten, ten are over.
    for (const item of ["One", "Two"]) table.attack({ item, given: { mode: "short" } }, { strike: 1 });
    table.nextMelee();
    expect(
      table.attack({ item: "One", given: { mode: "long" } }, { strike: 1, cookOff: [6, 6, 6, 6] }).said("Overheats")
        .safe,
    ).toBe(3);
  });

  test("an overloaded gun that has been dropped hurts nobody, and one that is empty is only ruined", () => {
    const table = bout(holding(gun("Gun", { fault: "overload", faultFor: 1, dropped: true })));
    expect([table.nextMelee({ overload: 2 }).said("Explodes").amount, table.hurt("Ann")]).toEqual([40, 0]);
    const emptied = bout(holding(gun("Gun", { technology: "ion", safeRounds: 0, ...used })));
    emptied.attack({ item: "Gun" }, { strike: 1, ionFault: 1 });
    expect(emptied.item("Ann", "Gun")).toMatchObject({ fault: "ruined", faultFor: 0 });
  });

  test("a repair clears the fault and the heat, with either rule of failure in play", () => {
    const table = bout(
      holding(gun("Gun", { fault: "jammed", faultFor: 3, heat: 2, overheatedFor: 1 })),
      {},
      { mishandling: false },
    );
    expect(table.play({ kind: "repair", item: "Gun", given: { workshop: true } }).steps).toEqual(["Field.workshop"]);
    expect(table.item("Ann", "Gun")).toMatchObject({ fault: "none", faultFor: 0, heat: 0, overheatedFor: 0 });
  });

  test("firing over the shoulder is wild, and only a lasting stance is kept from the dialog", () => {
    const table = bout(holding(gun("Gun")));
    const { bonus } = table.attack(
      { item: "Gun", given: { sight: "overShoulder", movement: "walking" } },
      { strike: 1 },
    );
    expect([bonus, table.conditions("Ann")]).toEqual([-7, []]);
  });
});

describe("damage", () => {
  const hurt = (sketch, damage, given = {}, correction = undefined) => {
    const table = coreFight([sketch]);
    const played = table.play({ kind: "damage", given: { damage, ...given } }, {}, { ...MAX_ROLLS, correction });
    return { ...played, ...table.actor(sketch.name) };
  };

  test("a suit that lists its parts leaves an unlisted one bare, and its last point still protects", () => {
    const suit = (locations) => person("Ann", holding(armor(0, { scale: "sdc", locations })));
    const lost = (locations, location) => 100 - hurt(suit(locations), "5", { location }).system.sdc.value;
    expect([
      lost({ body: full(9) }, "head"),
      lost({ body: full(9), leftArm: full(1) }, "head"),
      lost({ body: full(1) }, "body"),
    ]).toEqual([0, 5, 4]);
  });

  test("a field's last point counts, and with imperfect fields off it never fails", () => {
    expect(hurt(person("Ann", holding(forcefield("low", 1))), "1 M.D.").outcome).toEqual(["Damage", "FieldDrained"]);
    const table = bout(holding(forcefield("low", 40)), {}, { fieldFaults: false });
    expect(table.play({ kind: "damage", given: { damage: "9 M.D." } }).outcome).toEqual(["Damage", "FieldHolds"]);
  });

  test("one point left is no coma, death ends a coma, and neither is knocked down", () => {
    const frail = (more) => person("Ann", { sdc: full(0), hp: full(2), ...more });
    expect([hurt(frail(), "1").conditions, hurt(frail(), "2", { hazard: "blast" }).outcome]).toEqual([
      [],
      ["Damage", "Coma"],
    ]);
    expect(hurt(frail({ conditions: ["coma"] }), "70").conditions).toEqual(["dead"]);
    expect(hurt(person("Ann", { mdc: full(1) }), "1 M.D.").conditions).toEqual(["coma"]);
  });

  test("an NPC with no hit points filled in stands until its S.D.C. is gone", () => {
    const npc = (system) => ({ name: "Npc", type: "npc", system: { sdc: full(5), ...system } });
    expect([hurt(npc(), "4").conditions, hurt(npc(), "5").conditions]).toEqual([[], ["coma"]]);
    expect(hurt(npc({ hp: { value: 0, max: 9 } }), "1").conditions).toEqual(["coma"]);
  });

  test("a knockdown costs someone already down nothing, and no damage knocks nobody down", () => {
    const table = bout({ traits: ["legHook"] }, { conditions: ["prone"] });
    table.attack(move("legHook"), HIT);
    expect([table.left("Bob"), hurt(person("Ann"), "0", { hazard: "blast" }).conditions]).toEqual([4, []]);
    expect(hurt(person("Ann"), "1", { hazard: "blast" }).conditions).toEqual(["prone"]);
  });
});

test("the last action pays for a dodge before any is borrowed", () => {
  const table = bout({}, { bonuses: { actions: -1 } });
  const dodge = () => table.attack({}, { strike: 9, defence: "dodge", dodge: 9 }).steps.includes("Borrows");
  expect([dodge(), dodge(), table.actor("Bob").melee.next.lost]).toEqual([false, true, 1]);
});

test("only NPCs share a group's initiative, and only by option", () => {
  const rolls = (type, groupInitiative) => {
    const table = coreFight(["A", "B"].map((name) => ({ name, type })), { tracked: true, options: { groupInitiative } }); // prettier-ignore
    for (const id of ["A", "B"]) table.actor(id).melee.group = "band";
    return table.nextMelee({ initiative: [3, 4] }).steps.length;
  };
  expect([rolls("character", true), rolls("npc", false)]).toEqual([2, 2]);
});
