import { describe, expect, test } from "vitest";
import { InTheWay } from "../../src/chat/history/rewrite.ts";
import { full } from "../support/actors.ts";
import { armor, gun, person } from "../support/core-fight.ts";
import { campaign } from "./campaign.js";

// Every die shows its highest face unless a test says otherwise, so a knockdown short of certain never happens.
const MARA = person("Mara", {
  hp: full(31),
  sdc: full(42),
  items: [armor(90), gun("Rifle", { ammo: full(20), clips: 2 })],
});
const NAKED = person("Mara", { hp: full(31), sdc: full(42) });
const LURKER = person("Lurker", { mdc: full(110), autoDefend: true });

const pools = ({ system: { hp, sdc }, conditions }) => [hp.value, sdc.value, ...conditions];
const suit = ({ items }) => items[0].system.locations.body.value;
const blockersOf = (promise) =>
  promise.then(
    () => [],
    (error) => (error instanceof InTheWay ? error.cards.map(({ id }) => id) : Promise.reject(error)),
  );

describe("a card is resolved against its actors as they were", () => {
  test("a suit that has been taken off since still takes the halved damage", async () => {
    const table = campaign([MARA]);
    const card = await table.hurt("Mara", "6 M.D.");
    table.actor("Mara").items[0].system.equipped = false;
    await table.correct(card, { times: 0.5 });
    expect([suit(table.actor("Mara")), pools(table.actor("Mara"))]).toEqual([87, [31, 42]]);
    expect(table.actor("Mara").items[0].system.equipped).toBe(false);
  });

  test("so does one that has been deleted since, and one put on since takes none", async () => {
    const table = campaign([MARA]);
    const card = await table.hurt("Mara", "6 M.D.");
    const [old] = table.actor("Mara").items.splice(0, 1);
    old.system.locations.body.value = 90;
    table.actor("Mara").items.unshift({ ...old, id: "New" });
    await table.correct(card, { amount: 4 });
    expect([suit(table.actor("Mara")), pools(table.actor("Mara"))]).toEqual([90, [31, 42]]);
  });

  test("a blast catches those who stood there then", async () => {
    const grenade = gun("Grenade", {
      frame: "grenade",
      technology: "explosive",
      damage: "1D6",
      profile: { blast: 10 },
    });
    const at = { x: 30, y: 0 };
    let near = ["Bob", "Cat"];
    const scene = { within: () => near.map((id) => ({ id, at, feet: 1 })) };
    const others = ["Bob", "Cat", "Dan"].map((name) => person(name, { conditions: ["stunned"] }));
    const table = campaign([person("Ann", { items: [grenade] }), ...others], { scene });
    const targets = [{ id: "Bob", feet: 30, at }];
    const card = await table.play({ kind: "attack", actor: "Ann", item: "Grenade", origin: { x: 0, y: 0 }, targets });
    await table.undo(card);
    near = ["Dan"];
    await table.redo(card);
    expect(["Bob", "Cat", "Dan"].map((id) => table.actor(id).system.sdc.value < 100)).toEqual([true, true, false]);
  });

  test("Redo fires the burst that was fired, whatever has been spent since", async () => {
    const table = campaign([MARA, LURKER]);
    const fire = (mode) =>
      table.play({ kind: "attack", actor: "Mara", item: "Rifle", targets: [{ id: "Lurker" }], given: { mode } });
    const burst = await fire("long");
    const story = table.parts(burst).map(({ report }) => report);
    await table.undo(burst);
    await fire("snap");
    await table.redo(burst);
    expect(table.parts(burst).map(({ report }) => report)).toEqual(story);
    expect(table.actor("Mara").items[1].system.ammo.value).toBe(20 - 10 - 1);
  });

  test("and a dodge made meanwhile is paid for after it", async () => {
    const table = campaign([MARA, person("Raider", { items: [gun("Pistol")], autoDefend: true })]);
    await table.newMelee();
    const fire = (actor, item, id, mode) =>
      table.play({ kind: "attack", actor, item, targets: [{ id, feet: 30 }], given: { mode } });
    const burst = await fire("Mara", "Rifle", "Raider", "long");
    const story = table.parts(burst).map(({ report }) => report);
    await table.undo(burst);
    await table.answer(await fire("Raider", "Pistol", "Mara", "snap"), 1, "dodgeShot");
    await table.redo(burst);
    expect(table.parts(burst).map(({ report }) => report)).toEqual(story);
    expect(table.actor("Mara").items[1].system.ammo.value).toBe(10);
  });
});

describe("hand edits are kept as differences", () => {
  test("healing by hand is remembered even while it has nothing to heal", async () => {
    const table = campaign([NAKED]);
    const card = await table.hurt("Mara", "20");
    table.actor("Mara").system.sdc.value = 42;
    const seen = [];
    for (const correction of [{ times: 0.5 }, undefined, { times: 2 }]) {
      await table.correct(card, correction);
      seen.push(table.actor("Mara").system.sdc.value);
    }
    expect(seen).toEqual([42, 42, 42 - 40 + 20]);
  });

  test("a condition lifted by hand stays lifted through undo and redo", async () => {
    const table = campaign([NAKED]);
    const card = await table.hurt("Mara", "1", { hazard: "blast" });
    expect(table.actor("Mara").conditions).toEqual(["prone"]);
    table.actor("Mara").conditions = [];
    await table.undo(card);
    await table.redo(card);
    expect(pools(table.actor("Mara"))).toEqual([31, 41]);
  });

  test("a deleted card's damage stays, and coma follows the pools", async () => {
    const table = campaign([NAKED]);
    const [first, second] = [
      await table.hurt("Mara", "20", { hazard: "hitPoints" }),
      await table.hurt("Mara", "15", { hazard: "hitPoints" }),
    ];
    expect(pools(table.actor("Mara"))).toEqual([-4, 42, "coma"]);
    table.cards.delete(second);
    await table.undo(first);
    expect(pools(table.actor("Mara"))).toEqual([16, 42]);
  });

  test("the GM's own mark of death outlasts a correction", async () => {
    const table = campaign([NAKED]);
    const card = await table.hurt("Mara", "10");
    table.actor("Mara").conditions.push("dead");
    await table.correct(card, { times: 0.5 });
    expect(pools(table.actor("Mara"))).toEqual([31, 37, "dead"]);
  });
});

describe("later cards are played again", () => {
  test("the second of two killing blows kills once the first is undone", async () => {
    const table = campaign([LURKER]);
    const first = await table.hurt("Lurker", "200 M.D.");
    await table.hurt("Lurker", "200 M.D.");
    await table.undo(first);
    expect([table.actor("Lurker").system.mdc.value, table.actor("Lurker").conditions]).toEqual([-90, ["dead"]]);
  });

  test("nobody is left dead inside armour that now holds", async () => {
    const table = campaign([MARA], { options: { penetration: false } });
    const [first, second] = [await table.hurt("Mara", "60 M.D."), await table.hurt("Mara", "40 M.D.")];
    expect(table.actor("Mara").conditions).toContain("dead");
    await table.correct(first, { times: 0.5 });
    expect([suit(table.actor("Mara")), pools(table.actor("Mara"))]).toEqual([20, [31, 42]]);
    expect(table.cards.get(second).exchange.amendments).toEqual([{ how: "replay", by: "GM", target: "" }]);
  });

  async function felledAndUpAgain() {
    const table = campaign([MARA], { options: { penetration: false } });
    await table.newMelee();
    const hit = await table.hurt("Mara", "70 M.D.");
    expect(table.actor("Mara").conditions).toEqual(["prone", "lf-reeling"]);
    await table.newMelee();
    return { table, hit, stand: await table.play({ kind: "stand", actor: "Mara" }) };
  }
  const spent = (table) => table.board.seen("Mara", 2).actor.melee.now;

  test("one who has recovered and stood is not felled again by a lower figure", async () => {
    const { table, hit } = await felledAndUpAgain();
    await table.correct(hit, { amount: 65 });
    expect([suit(table.actor("Mara")), table.actor("Mara").conditions]).toEqual([25, []]);
    expect(spent(table)).toMatchObject({ spent: 1, lost: 0 });
  });

  test("a card that could not have been played is in the way, until it is taken back too", async () => {
    const { table, hit, stand } = await felledAndUpAgain();
    const before = table.board.state();
    expect(await blockersOf(table.correct(hit, { amount: 5 }))).toEqual([stand]);
    expect(table.board.state()).toEqual(before);
    await table.correct(hit, { amount: 5 }, { takeBack: [stand] });
    expect([suit(table.actor("Mara")), spent(table).spent, table.parts(stand)[0].stage]).toEqual([85, 0, "undone"]);
  });

  test("undoing an old melee leaves the initiative that was rolled last", async () => {
    const faces = [15, 4, 9];
    const table = campaign([MARA], { die: () => faces.shift() });
    const melees = [await table.newMelee(), await table.newMelee(), await table.newMelee()];
    const initiative = () => table.board.seen("Mara", 3).actor.melee.initiative;
    await table.undo(melees[1]);
    expect(initiative()).toBe(9);
    await table.undo(melees[2]);
    expect(initiative()).toBe(15);
  });

  test("a player cannot change what a later card did to somebody else's actor", async () => {
    const table = campaign([
      person("Mara", { items: [gun("Rifle", { scale: "md", ammo: { value: 4, max: 20 }, clips: 1 })] }),
      LURKER,
    ]);
    const reload = await table.play({ kind: "reload", actor: "Mara", item: "Rifle" });
    const burst = await table.play({
      kind: "attack",
      actor: "Mara",
      item: "Rifle",
      targets: [{ id: "Lurker" }],
      given: { mode: "long" },
    });
    expect(await blockersOf(table.undo(reload, { mayChange: (id) => id === "Mara" }))).toEqual([burst]);
  });
});

describe("a card that is not finished", () => {
  test("is redone only as far as it had got", async () => {
    const table = campaign([MARA, person("Bob"), person("Cat")]);
    const [waits, targets] = [{ appliesAtOnce: false }, [{ id: "Mara" }, { id: "Bob" }, { id: "Cat" }]];
    const card = await table.play({ kind: "damage", actor: "Mara", targets, given: { damage: "5" } }, waits);
    for (const part of [2, 3]) await table.apply(card, part);
    await table.undo(card, { part: 3 });
    await table.undo(card);
    await table.redo(card, waits);
    expect(table.parts(card).map(({ stage }) => stage)).toEqual(["applied", "ready", "applied", "undone"]);
    expect([table.actor("Bob").system.sdc.value, table.actor("Cat").system.sdc.value]).toEqual([95, 100]);
  });

  test("keeps asking its defender while an earlier card is mistyped and put right", async () => {
    const table = campaign([MARA, person("Raider", { items: [gun("Pistol")] })]);
    const hit = await table.hurt("Mara", "2 M.D.");
    const shot = await table.play({
      kind: "attack",
      actor: "Raider",
      item: "Pistol",
      targets: [{ id: "Mara", feet: 30 }],
    });
    for (const correction of [{ amount: 900 }, undefined]) await table.correct(hit, correction);
    expect([table.parts(shot)[1].question.by, suit(table.actor("Mara")), table.actor("Mara").conditions]).toEqual([
      "Mara",
      88,
      [],
    ]);
  });
});

describe("cards from format 1, which stored no actors", () => {
  function asFormat1({ cards }) {
    for (const { exchange } of cards.values()) {
      delete exchange.snapshots;
      for (const part of exchange.parts) delete part.past;
    }
  }

  test("are worked out backwards and played again", async () => {
    const table = campaign([LURKER]);
    const first = await table.hurt("Lurker", "200 M.D.");
    const second = await table.hurt("Lurker", "200 M.D.");
    asFormat1(table);
    await table.undo(first);
    expect([table.actor("Lurker").system.mdc.value, table.actor("Lurker").conditions]).toEqual([-90, ["dead"]]);
    await table.undo(second);
    expect([table.actor("Lurker").system.mdc.value, table.actor("Lurker").conditions]).toEqual([110, []]);
  });

  test("refuse a correction once they no longer play as they did, and can still be undone", async () => {
    const table = campaign([MARA]);
    const card = await table.hurt("Mara", "6 M.D.");
    asFormat1(table);
    table.actor("Mara").items[0].system.equipped = false;
    await expect(table.correct(card, { times: 0.5 })).rejects.toMatchObject({ key: "Refusal.CannotReplay" });
    await table.undo(card);
    expect([suit(table.actor("Mara")), pools(table.actor("Mara"))]).toEqual([90, [31, 42]]);
  });
});
