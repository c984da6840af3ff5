import { describe, expect, test } from "vitest";
import { full } from "../support/actors.ts";
import { coreFight, forcefield, gun, MAX_ROLLS, person, weapon } from "../support/core-fight.ts";
import { AXE, brawl, chair } from "./bar-brawl.js";
import { bout, holding, move, ONE_ROUND_LEFT } from "./bout.js";

describe("the bar brawl", () => {
  test("with nothing in his hands Erik dodges, which costs an action and wins a tie", () => {
    const table = brawl({ bonuses: { dodge: 2 } });
    const { result, questions } = table.attack(AXE, { strike: 14, defence: "dodge", dodge: 12 });
    expect([result, table.left("Erik"), table.hurt("Erik")]).toEqual(["dodged", 3, 0]);
    expect(questions[0]).toMatchObject({ by: "Erik", fallback: "dodge" });
    expect(questions[0].choices.find(({ id }) => id === "dodge").chance).toBe(45);
  });

  test("his arms would take all of an edge's damage, and a third of a blunt blow's", () => {
    const table = brawl();
    table.attack(AXE, { strike: 10, defence: "parry", parry: 10, damage: [3, 3, 4] });
    expect(table.hurt("Erik")).toBe(10);
    table.attack({ given: { move: "kick" } }, { strike: 10, defence: "parry", parry: 10, damage: [4, 4] });
    expect(table.hurt("Erik")).toBe(12);
  });

  test("a chair parries for free, and takes a third", () => {
    const table = brawl({ items: [chair] });
    const { result } = table.attack(AXE, { strike: 12, defence: "parry:Chair", parry: 15, damage: [4, 4, 3] });
    expect([result, table.item("Erik", "Chair").durability.value, table.left("Erik")]).toEqual(["parried", 9, 4]);
  });

  test("a block shatters the chair, stops the axe and damages it too", () => {
    const table = brawl({ items: [chair] });
    const { result } = table.attack(AXE, {
      strike: 12,
      defence: "block:Chair",
      block: 12,
      damage: [6, 4, 3],
      blockDamage: 5,
    });
    expect([result, table.hurt("Erik"), table.item("Dwarf", "Axe").durability.value]).toEqual([
      "blocked, Chair breaks",
      0,
      25,
    ]);
    expect(table.preview({ actor: "Erik", target: "Dwarf", item: "Chair" }).refused).toBe("Chair is broken.");
  });
});

describe("defences", () => {
  test("a failed parry lets the whole blow through", () => {
    const script = { strike: 12, defence: "parry:Chair", parry: 11, damage: [1, 2, 3] };
    expect(brawl({ items: [chair] }).attack(AXE, script).result).toBe("hit: 6 S.D.C.");
  });

  test("each kind is shown with its best item, and the rest are folded away", () => {
    const { questions } = brawl({ items: [chair, weapon("Shield", { kind: "shield" })] }).attack(
      AXE,
      { strike: 9 },
      MAX_ROLLS,
    );
    const shown = questions[0].choices.filter(({ minor }) => !minor).map(({ id }) => id);
    expect(shown).toEqual(["parry:Shield", "block:Shield", "dodge", "lock:Chair", "none"]);
  });

  test("something soft takes all of an edge", () => {
    const table = brawl({ items: [weapon("Cloak", { soft: true, durability: full(20) })] });
    table.attack(AXE, { strike: 12, defence: "parry:Cloak", parry: 15, damage: [4, 4, 3] });
    expect(table.item("Erik", "Cloak").durability.value).toBe(9);
  });

  test("the untrained pay an action to parry, and an automatic dodge is free", () => {
    const table = coreFight(
      [person("Ann"), { name: "Bob", type: "character" }, person("Cat", { traits: ["autoDodge"] })],
      {
        tracked: true,
      },
    );
    table.attack({}, { strike: 9, defence: "parry", parry: 9, damage: 2 });
    table.attack({ target: "Cat" }, { strike: 9, defence: "dodge", dodge: 9 });
    expect([table.left("Bob"), table.left("Cat")]).toEqual([1, 4]);
  });

  test("rolling with a blunt blow halves it for an action, and is no use against an edge", () => {
    const table = brawl();
    const { result } = table.attack(
      { given: { move: "kick" } },
      { strike: 9, defence: "roll", roll: 9, damage: [4, 3] },
    );
    expect([result, table.left("Erik")]).toEqual(["rolls with it, hit: 3 S.D.C.", 3]);
    expect(table.attack(AXE, { strike: 9 }, MAX_ROLLS).offered).not.toContain("roll");
  });

  test.each([
    [7, false, -2],
    [8, false, 1],
    [13, false, 1],
    [14, false, 2],
    [7, true, 0],
  ])("a shield at P.S. %i (weightless: %s) parries at %i", (ps, weightless, bonus) => {
    const table = brawl({ attributes: { ps }, items: [weapon("Shield", { kind: "shield", weightless })] });
    const { working } = table.attack(AXE, { strike: 5, defence: "parry:Shield", parry: 10 });
    expect(working).toContain(`Erik rolls ${10 + bonus} to parry, against 5.`);
  });

  test("a forcefield makes a bare-handed parry safe, and adds nothing to it", () => {
    const table = brawl({ items: [forcefield("high", 40)] });
    const { working } = table.attack(AXE, { strike: 10, defence: "parry", parry: 10, damage: [6, 6, 6] });
    expect([table.hurt("Erik"), working.includes("Erik rolls 10 to parry, against 10.")]).toEqual([0, true]);
  });

  test("a fighter that defends itself takes its best chance, and spends no action on a hopeless one", () => {
    const armed = brawl({ autoDefend: true, items: [chair] });
    expect(armed.attack(AXE, { strike: 10, parry: 15, damage: [1, 1, 1] }).result).toBe("parried");
    const bare = brawl({ autoDefend: true });
    expect([bare.attack(AXE, { strike: 19, damage: [1, 1, 1] }).result, bare.left("Erik")]).toEqual([
      "hit: 3 S.D.C.",
      4,
    ]);
  });

  test("a weapon that is put away guards nothing, and a natural one cannot be broken", () => {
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
});

describe("a simultaneous strike", () => {
  const pistol = gun("Pistol", { damage: "1D6x10" });
  const duel = () => brawl({ items: [pistol] });
  const answer = { defence: "simultaneous:Pistol", answerAt: "body", strike: [10, 10] };

  test("lands both blows, higher roll first, for one action and with no defence", () => {
    const table = duel();
    const { result, questions } = table.attack(AXE, { ...answer, order: 15, answerOrder: 4, damage: [1, 2, 3, 1] });
    expect(result).toBe("hit: 6 S.D.C., Erik strikes back (hit: 10 S.D.C.)");
    expect([questions.length, table.left("Erik"), table.item("Erik", "Pistol").ammo.value]).toEqual([2, 3, 19]);
  });

  test("stops the attack when the answer comes first and fells the attacker", () => {
    const table = duel();
    const { result } = table.attack(AXE, { ...answer, order: 4, answerOrder: 15, damage: 5, knockdown: 70 });
    expect(result).toBe("Erik strikes back (hit: 50 S.D.C., knocked down), the first blow never lands");
    expect(table.hurt("Erik")).toBe(0);
  });

  test("can be called on a location for 12, and the GM says whether that wound stops the blow", () => {
    const atArm = { ...answer, answerAt: "rightArm", order: 4, answerOrder: 15 };
    const played = (script) => duel().attack(AXE, { ...atArm, ...script });
    const stopped = played({ strike: [10, 12], damage: 1, hindered: "yes" });
    expect(stopped.result).toBe("Erik strikes back (hit: 10 S.D.C.), the first blow never lands");
    expect(stopped.working).toContain("Called location: Right arm.");
    expect(stopped.questions.map(({ by }) => by)).toEqual(["Erik", "Erik", ""]);
    expect(played({ strike: [10, 12], damage: [1, 1, 1, 1], hindered: "no" }).outcome).toEqual(["Answer", "Damage"]);
    expect(played({ strike: [10, 11], damage: [1, 1, 1] }).result).toBe("Erik strikes back (miss), hit: 3 S.D.C.");
  });

  test("is not called with a gun that only fires bursts, and on a machine it picks among its parts", () => {
    const spots = (attacker, arm) =>
      coreFight([attacker, person("Erik", { items: [gun("Pistol", arm)] })])
        .attack({}, { strike: 10, defence: "simultaneous:Pistol" }, { unscripted: (ask) => ask.fallback ?? 1 })
        .questions.find(({ purpose }) => purpose === "answerAt")
        ?.choices.map(({ id }) => id);
    const robot = (locations) => ({ name: "Rig", type: "machine", system: { mdc: full(50), locations } });
    expect(spots(person("Dwarf"), { rateOfFire: "burstOnly" })).toBeUndefined();
    expect([spots(robot({ claw: full(9) })), spots(robot({}))]).toEqual([["body", "claw"], undefined]);
  });

  test("is lost when the defender is felled first, but not on a tie", () => {
    const felling = { ...answer, knockdown: 1 };
    expect(
      duel()
        .attack(AXE, { ...felling, order: 9, answerOrder: 8, damage: [6, 6, 6] })
        .outcome.at(-1),
    ).toBe("AnswerLost");
    expect(
      duel()
        .attack(AXE, { ...felling, order: 9, answerOrder: 9, damage: [6, 6, 6, 1] })
        .outcome.at(-1),
    ).toBe("Answer");
  });

  test.each([
    ["a sword or a fist against a blow", {}, weapon("It"), ["simultaneous:It", "simultaneous"]],
    ["no shield", {}, weapon("It", { kind: "shield" }), ["simultaneous"]],
    ["no sword against a shot", { item: "Gun" }, weapon("It"), []],
    ["a gun with one round", { item: "Gun" }, gun("It", ONE_ROUND_LEFT), ["simultaneous:It"]],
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
