import { describe, expect, test } from "vitest";
import { rulebook } from "../../src/rules/registry.ts";
import { MELEE_START, nextTurn } from "../../src/rules/round/turn-order.ts";
import { full } from "../support/actors.ts";
import { coreFight, MAX_ROLLS, person, weapon } from "../support/core-fight.ts";
import { english } from "../support/english.ts";
import { bout, holding } from "./bout.js";

const tom = person("Tom", {
  attributes: { ps: 16 },
  items: [weapon("Sword", { damage: "2D6", durability: full(20) })],
});
const simon = person("Simon", {
  attributes: { ps: 18 },
  bonuses: { dodge: 4 },
  items: [weapon("Rapier", { durability: full(15) })],
});
// Tom's 2 + 3, and 1 for his strength, take 6 from the rapier.
const LOCKING = { strike: 17, defence: "lock:Rapier", block: 18, damage: [2, 3], blockDamage: 4 };

function locked(...others) {
  const table = coreFight([tom, simon, ...others], { tracked: true });
  table.attack({ item: "Sword" }, LOCKING);
  const press = (actor, script) => table.play({ kind: "pressLock", actor }, script);
  const isLocked = () => ["Tom", "Simon"].map((id) => table.conditions(id).includes("locked"));
  /** The turns of a melee in which nobody does anything, as "pass name". */
  const turns = (names, book = table.book) => {
    const order = names.map(table.fighter);
    const taken = [];
    for (let turn = MELEE_START; (turn = nextTurn(book, order, turn));) taken.push(`${turn.pass} ${names[turn.index]}`);
    return taken;
  };
  return { ...table, press, isLocked, turns };
}

describe("making a lock", () => {
  test("a block that both weapons survive locks them", () => {
    const table = locked();
    expect(table.isLocked()).toEqual([true, true]);
    expect([table.item("Tom", "Sword").durability.value, table.item("Simon", "Rapier").durability.value]).toEqual([
      16, 9,
    ]);
    expect(table.buttons("Simon")).toContain("pressLock");
  });

  test("undo takes it back, and the winning of it", () => {
    const table = coreFight([tom, simon], { tracked: true });
    const state = () => structuredClone(["Tom", "Simon"].map(table.actor));
    const apart = state();
    table.attack({ item: "Sword" }, LOCKING).undo();
    expect(state()).toEqual(apart);
    table.attack({ item: "Sword" }, LOCKING);
    table.nextMelee();
    const together = state();
    table.play({ kind: "pressLock" }, { press: 1, resist: 20, damage: [1, 1] }).undo();
    expect(state()).toEqual(together);
  });

  test("the attacker can declare it too", () => {
    const seeking = { item: "Sword", given: { seekLock: true } };
    expect(coreFight([tom, simon]).attack(seeking, { ...LOCKING, defence: "block:Rapier" }).result).toBe(
      "blocked, weapons locked",
    );
    expect(coreFight([tom, simon]).attack({ item: "Sword" }, { ...LOCKING, defence: "block:Rapier" }).result).toBe(
      "blocked",
    );
  });

  test("a failed block or a shattered weapon makes none", () => {
    const strike = (given, script) => coreFight([tom, simon]).attack({ item: "Sword", given }, script).result;
    expect(strike({ damageModifier: 9 }, LOCKING)).toBe("blocked, Rapier breaks");
    expect(strike({}, { strike: 17, defence: "lock:Rapier", block: 16, damage: [2, 3] })).toBe("hit: 6 S.D.C.");
  });

  test("for the rest of that melee both can only dodge", () => {
    const table = locked(person("Una"));
    expect(table.preview().refused).toMatch(/can only dodge/);
    expect(table.preview({ kind: "pressLock", actor: "Simon" }).refused).toMatch(/can only dodge/);
    expect(table.attack({ actor: "Una" }, { strike: 10 }, MAX_ROLLS).offered).toEqual(["dodge", "none"]);
    expect(table.turns(["Tom", "Simon"])).toEqual([]);
  });
});

describe("in a duel", () => {
  test("Simon's margin of 6 beats Tom's 5, and the rapier goes home", () => {
    const table = locked();
    table.nextMelee();
    expect(table.press("Simon", { press: 12, resist: 11, damage: 5 }).result).toBe("the lock gives, hit: 8 S.D.C.");
    expect([table.hurt("Tom"), table.isLocked()]).toEqual([8, [false, false]]);
  });

  test("each has one try a melee: 4 against 6 fails, then 5 against 3 wins", () => {
    const table = locked();
    table.nextMelee();
    expect(table.turns(["Tom", "Simon"])).toEqual(["1 Tom", "1 Simon"]);
    expect(table.press("Tom", { press: 12, resist: 12 }).result).toBe("the lock holds");
    expect(table.preview({ kind: "pressLock" }).refused).toMatch(/already had this melee's try/);
    expect(table.preview().refused).toMatch(/already had this melee's try/);
    expect(table.press("Simon", { press: 13, resist: 13, damage: 1 }).outcome[0]).toBe("LockForced");
  });

  test("an equal margin defends, and a roll over P.S. fails unopposed", () => {
    const table = locked();
    table.nextMelee();
    expect(table.press("Simon", { press: 12, resist: 10 }).result).toBe("the lock holds");
    expect(table.press("Tom", { press: 17 }).result).toBe("the lock holds");
  });

  test("Tom breaks off with a kick, which Simon cannot parry and dodges at -6", () => {
    const table = locked();
    table.nextMelee();
    expect(table.preview({ item: "Sword" }).refused).toMatch(/^Sword is caught in the lock/);
    const kick = table.attack({ given: { move: "kick" } }, { strike: 16, defence: "dodge", dodge: 15, damage: [2, 2] });
    expect(kick.offered).toEqual(["dodge", "none"]);
    expect(kick.working).toContain("Simon rolls 13 to dodge, against 16.");
    expect([kick.result, table.isLocked()]).toEqual(["breaks off the lock, hit: 5 S.D.C.", [false, false]]);
    table.nextMelee();
    expect([table.left("Tom"), table.left("Simon")]).toEqual([4, 3]);
  });

  test("the melee ends with the lock, and the loser starts the next an action short", () => {
    const table = locked();
    table.nextMelee();
    table.press("Simon", { press: 12, resist: 11, damage: 5 });
    expect(table.turns(["Tom", "Simon"])).toEqual([]);
    table.nextMelee({ initiative: [3, 17] });
    expect([table.left("Tom"), table.left("Simon"), table.actor("Simon").melee.initiative]).toEqual([3, 4, 17]);
  });

  test("it lapses after three melees of tries, or when the fight ends", () => {
    const table = locked();
    for (let melee = 0; melee < 3; melee++) table.nextMelee();
    expect(table.isLocked()).toEqual([true, true]);
    table.nextMelee();
    expect(table.isLocked()).toEqual([false, false]);
    const ended = locked();
    ended.endFight();
    expect(ended.isLocked()).toEqual([false, false]);
  });
});

describe("in a group fight", () => {
  const una = person("Una", { traits: ["legHook"] });

  test("the two tries fall on the second and fourth actions", () => {
    const table = locked(una);
    table.nextMelee();
    expect(table.turns(["Simon", "Una", "Tom"])).toEqual(["1 Una", "2 Simon", "2 Una", "3 Una", "4 Una", "4 Tom"]);
  });

  test("the melee goes on once it is won, and only the loser pays next melee", () => {
    const table = locked(una);
    table.nextMelee();
    for (const id of ["Tom", "Simon"]) table.actor(id).melee.pass = 2;
    table.press("Simon", { press: 12, resist: 11, damage: 5 });
    expect(table.turns(["Simon", "Tom"])).toEqual(["3 Simon", "3 Tom", "4 Simon", "4 Tom"]);
    table.nextMelee();
    expect([table.left("Tom"), table.left("Simon")]).toEqual([3, 4]);
  });

  test("someone else can end it with a trip or a disarm", () => {
    const [tripped, disarmed] = [locked(una), locked(una)];
    tripped.attack({ actor: "Una", given: { move: "legHook" } }, { strike: 10, defence: "none" });
    disarmed.attack({ actor: "Una", given: { move: "disarm" } }, { strike: 10, resist: 1 });
    expect([...tripped.isLocked(), ...disarmed.isLocked()]).toEqual([false, false, false, false]);
  });

  test("switching locks off frees those who are in one", () => {
    expect(locked(una).turns(["Simon"], rulebook({ locks: false }))).toHaveLength(4);
  });
});

// prettier-ignore
test.each([
  ["pressLock", {}, "NotLocked"],
  ["pressLock", { conditions: ["locked"] }, "NotLocked"],
  ["pressLock", { conditions: ["locked", "stunned"], lock: { with: "Bob", melees: 1 } }, "Helpless"],
])("%s by %j is refused: %s", (kind, ann, cause) => {
  expect(bout(ann).preview({ kind, item: ann.items ? "It" : "" }).cause).toBe(cause);
});

describe("between two swords", () => {
  const sword = holding(weapon("Sword"));
  function swordsLocked() {
    const table = bout({ ...sword, traits: ["backflipEscape"] }, sword);
    table.attack({ item: "Sword" }, { strike: 10, defence: "lock:Sword", block: 10, damage: 1, blockDamage: 1 });
    table.nextMelee();
    return table;
  }

  test("a margin of 0 can force one, and the card shows both margins", () => {
    const { outcome, said, steps } = swordsLocked().play({ kind: "pressLock" }, { press: 10, resist: 11, damage: 1 });
    expect([outcome[0], said("LockMargin").margin, steps.at(-1)]).toEqual(["LockForced", 0, "LockLoser"]);
  });

  test("breaking off is aimed at the partner, whoever is targeted", () => {
    expect(swordsLocked().attack({ target: "Cat" }, { strike: 1 }).blow.target).toBe("Bob");
  });

  test("it names the partner, and a backflip leaves it with nothing stored", () => {
    const table = swordsLocked();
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
    const table = swordsLocked();
    table.actor("Bob").conditions = [];
    expect([table.nextMelee().steps.includes("LockLapses"), table.conditions("Ann")]).toEqual([true, []]);
    expect(table.attack({}, { strike: 10 }, MAX_ROLLS).offered).not.toContain("lock:Sword");
  });
});
