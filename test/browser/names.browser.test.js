import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { SPELLS } from "../../packs/powers/spells.ts";
import { ROBOT } from "../../packs/samples/machines.ts";
import { gun } from "../rules/hit-locations/gunfight.js";
import { ADA, d20, full, sword } from "../support/actors.ts";
import {
  closeWindows,
  dialogOf,
  lastCard,
  makeCombat,
  openGame,
  openSheet,
  press,
  roll,
  start,
  stateOf,
  target,
  withActor,
} from "../support/game.ts";
import { rig } from "../support/table.ts";

const GRENADE = {
  ...gun(6, { frame: "grenade", technology: "explosive", profile: { blast: 5, scale: "sdc" } }),
  name: "Grenade",
};
const RIFLE = { name: "Rifle", type: "gun", system: { profiles: { main: { damage: "2D6", scale: "sdc" } } } };
const KIT = [RIFLE, GRENADE, SPELLS.mothsLantern];
const HARDY = { hp: full(30), sdc: full(200), ppe: full(100), bonuses: { actions: 20 }, traits: ["armHold"] };
const HERO = { ...ADA, system: { ...HARDY, autoDefend: true }, items: [sword("Sabre"), ...KIT] };
const npc = (name, at) => ({ name, type: "npc", at, system: HARDY, items: [sword("Cutlass"), ...KIT] });
const PORTRAIT = "icons/svg/mystery-man.svg?portrait";

/** Starts noting whatever matches in a page's text and attributes, however briefly it is there. */
function watchFor(page, pattern) {
  return page.evaluate((pattern) => {
    globalThis.leaks = new Set();
    const stage = document.getElementById("stage");
    const look = (node, text) => {
      const at = text.search(pattern);
      // The scene shows whatever the GM has put on it.
      if (at >= 0 && !stage.contains(node)) globalThis.leaks.add(text.slice(Math.max(0, at - 80), at + 40));
    };
    new MutationObserver((records) => {
      for (const { type, target, addedNodes, attributeName } of records) {
        if (type === "childList") for (const node of addedNodes) look(target, node.outerHTML ?? node.textContent);
        else look(target, attributeName ? (target.getAttribute(attributeName) ?? "") : target.data);
      }
    }).observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
    for (const part of document.querySelectorAll("body > :not(#interface)")) look(part, part.outerHTML);
  }, pattern);
}
const leaks = (page) => page.evaluate(() => [...globalThis.leaks]);

/** A table with Ada's player, and the things that both fights do. */
function tableWith(actors) {
  const table = {};
  beforeAll(async () => {
    table.game = await openGame({ actors, settings: { rules: { grenadeFuses: true, knockdown: false } } });
    Object.assign(table, { gm: table.game.gm, ada: table.game.player1 });
  });
  afterAll(() => table.game?.close());

  const asGm = async (run, argument) => {
    await table.gm.evaluate(run, argument);
    await table.game.idle();
  };
  return Object.assign(table, {
    asGm,
    changeToken: (name, changes) =>
      asGm(async ([name, changes]) => void (await canvas.scene.tokens.getName(name).update(changes)), [name, changes]),
    changeActor: (name, changes) =>
      asGm(async ([name, changes]) => void (await game.actors.getName(name).update(changes)), [name, changes]),
    changeCombatant: (name, changes) =>
      asGm(
        async ([name, changes]) => void (await game.combat.combatants.getName(name).update(changes)),
        [name, changes],
      ),
    /** Acts through the dialog, with a strike of 18 and middling dice otherwise. */
    async act(page, name, command, at, values) {
      await target(page, at);
      await rig(table.gm, [], { middling: true });
      await rig(page, d20(18), { middling: true });
      await start(page, name, command);
      await roll(page, values);
      await table.game.idle();
    },
    card: () => lastCard(table.ada).textContent(),
    tags: () => table.ada.locator("#combat .combatant", { hasText: "Ada" }).locator(".lf-tag").allTextContents(),
    /** What a user's `toText` calls the actor of a token, or a world actor. */
    async called(page, name) {
      const who = await withActor(table.gm, name, ({ uuid }) => uuid);
      return page.evaluate((who) => game.system.api.rules.toText({ who }), who);
    },
  });
}

describe("an NPC whose token has another name", () => {
  const table = tableWith([HERO, npc("Raider Chief", [[3, 2]])]);
  const { act, asGm, card, tags } = table;
  const FOE = "Masked Stranger";

  test("is known to a player only by that name, through a whole fight", async () => {
    const { gm, ada, game: play } = table;
    await table.changeActor("Raider Chief", { img: PORTRAIT, "system.bonuses.initiative": 30 });
    await table.changeToken("Raider Chief", { name: FOE });
    await watchFor(ada, "Raider Chief|\\?portrait");
    await openSheet(ada, "Ada");

    await makeCombat(gm);
    await play.idle();
    expect(await card()).toContain("Masked Stranger goes first");

    await target(ada, FOE);
    await start(ada, "Ada", { kind: "attack", item: "Rifle" });
    await expect.poll(() => dialogOf(ada).textContent()).toContain(FOE);
    await dialogOf(ada).locator(".lf-odds-place table").waitFor();
    await act(ada, "Ada", { kind: "attack", item: "Rifle" }, FOE);
    expect(await card()).toContain(FOE);
    await act(gm, FOE, { kind: "attack", item: "Rifle" }, "Ada");
    expect(await card()).toContain(FOE);

    await table.changeActor("Ada", { "system.autoDefend": false });
    await act(gm, FOE, { kind: "attack", item: "Cutlass" }, "Ada");
    await rig(ada, d20(20), { middling: true });
    await press(ada, "lock");
    await play.idle();
    expect(await tags()).toEqual(["locked with Masked Stranger"]);
    await press(gm, "undoAll");
    await play.idle();
    await table.changeActor("Ada", { "system.autoDefend": true });

    await act(gm, FOE, { kind: "attack" }, "Ada", { move: "armHold" });
    expect(await tags()).toEqual(["held by Masked Stranger"]);
    await start(gm, FOE, { kind: "letGo" });
    await play.idle();

    await act(ada, "Ada", { kind: "attack", item: "Grenade" }, FOE);
    expect(await card()).toContain("at the feet of Masked Stranger");
    await withActor(gm, "Ada", (actor) => game.system.api.run({ actor, kind: "detonate" }));
    await play.idle();
    expect(await card()).toMatch(/explodes[^]*Masked Stranger/);

    await start(ada, FOE, { kind: "letGo" });
    await expect.poll(() => ada.locator("#notifications").textContent()).toContain(FOE);
    const refusal = await withActor(ada, FOE, (actor) =>
      game.system.api.run({ actor, kind: "escape" }).catch(({ message }) => message),
    );
    expect(refusal).toMatch(/^Masked Stranger /);
    await start(ada, FOE, { kind: "damage" });
    await expect.poll(() => dialogOf(ada).locator(".window-title").textContent()).toContain(FOE);
    await closeWindows(ada);

    await asGm(async () => void (await game.combat.nextRound()));
    await act(ada, "Ada", { kind: "cast", item: "Moth's Lantern" }, FOE);
    expect(await card()).toContain(FOE);
    await withActor(gm, FOE, (actor) => game.system.api.applyDamage(actor, 500));
    await play.idle();
    expect((await stateOf(gm, FOE)).conditions).toContain("dead");
    await asGm(async () => void (await game.combat.delete()));
    await expect.poll(card).toMatch(/fight/i);
    await ada.locator("#chat details").evaluateAll((folds) => folds.forEach((fold) => (fold.open = true)));
    await play.idle();
    expect(await leaks(ada)).toEqual([]);
  });

  test("the API says which reference it could not find", async () => {
    const messages = await table.ada.evaluate(() => {
      const { attack } = game.system.api;
      const tries = [attack("Actor.nobody"), attack(game.user.character, { targets: ["Bandit"] })];
      return Promise.all(tries.map((each) => each.catch(({ message }) => message)));
    });
    expect(messages).toEqual([expect.stringContaining("“Actor.nobody”"), expect.stringContaining("“Bandit”")]);
  });
});

describe("a combatant hidden in the tracker", () => {
  const table = tableWith([HERO, npc("Lurker", [[3, 2]]), npc("Sentry", [[9, 9]])]);
  const { act, asGm, card, tags } = table;

  test("is named nowhere, from the first initiative to the closing card", async () => {
    const { gm, ada, game: play } = table;
    await watchFor(ada, "Lurker");
    await asGm(async () => {
      const combat = await Combat.implementation.create({ scene: canvas.scene.id, active: true });
      const rowOf = ({ id, actorId, name }) => ({
        tokenId: id,
        sceneId: canvas.scene.id,
        actorId,
        hidden: name === "Lurker",
      });
      await combat.createEmbeddedDocuments("Combatant", canvas.scene.tokens.map(rowOf));
      await combat.rollInitiative([combat.combatants.getName("Lurker").id]);
    });
    expect(await lastCard(gm).textContent()).toContain("Lurker");
    await asGm(async () => void (await game.combat.startCombat()));

    await table.changeActor("Lurker", { "system.bonuses.initiative": 30 });
    await asGm(async () => void (await game.combat.nextRound()));
    expect(await lastCard(gm).textContent()).toContain("Lurker goes first");
    expect(await card()).toContain("Sentry");
    expect(await card()).not.toContain("Someone");

    // Its token is in plain view, so whoever shoots at it sees the result.
    await act(ada, "Ada", { kind: "attack", item: "Rifle" }, "Lurker");
    expect(await lastCard(ada).locator(".lf-part-name").allTextContents()).toEqual(["Someone"]);
    await act(gm, "Lurker", { kind: "attack" }, "Ada", { move: "armHold" });
    expect(await tags()).toEqual(["held by Someone"]);

    await withActor(gm, "Lurker", async (actor) => void (await actor.toggleStatusEffect("stunned")));
    await asGm(async () => void (await game.combat.delete()));
    await expect.poll(() => lastCard(gm).textContent()).toMatch(/fight[^]*Lurker/i);
    await play.idle();
    expect(await leaks(ada)).toEqual([]);

    // With no tracker to hide in, it goes by its token again, which also shows that the watch works.
    await withActor(gm, "Lurker", (actor) => game.system.api.applyDamage(actor, 1));
    await play.idle();
    expect(await leaks(ada)).not.toEqual([]);
  });
});

describe("what each user calls an actor", () => {
  const walker = { ...ROBOT, name: "Walker", at: [[3, 2]] };
  const table = tableWith([HERO, npc("Thug", [[9, 9]]), npc("Baron Vex", []), walker]);
  const { asGm, changeActor, changeCombatant, changeToken } = table;
  const names = (name) => Promise.all([table.ada, table.gm].map((page) => table.called(page, name)));
  const [NONE, HOVER] = [0, 30];

  test("a token's name is public only while the token shows it and is not hidden", async () => {
    expect(await names("Thug")).toEqual(["Thug", "Thug"]);
    await changeToken("Thug", { displayName: NONE });
    expect(await names("Thug")).toEqual(["Someone", "Thug"]);
    await changeToken("Thug", { displayName: HOVER, hidden: true });
    expect(await names("Thug")).toEqual(["Someone", "Thug"]);
    await changeToken("Thug", { hidden: false });
  });

  test("a deleted actor is never called by its UUID", async () => {
    expect(await table.ada.evaluate(() => game.system.api.rules.toText({ who: "Actor.gone" }))).toBe("Someone");
  });

  test("with no token, the prototype token's name is the public one", async () => {
    await changeActor("Baron Vex", { "prototypeToken.name": "Hooded Pilot", img: PORTRAIT });
    await watchFor(table.ada, "Baron Vex|\\?portrait");
    expect(await names("Baron Vex")).toEqual(["Hooded Pilot", "Baron Vex"]);
    await withActor(table.gm, "Baron Vex", (actor) => game.system.api.applyDamage(actor, 1));
    await table.game.idle();
    expect(await lastCard(table.ada).locator(".message-sender").textContent()).toBe("Hooded Pilot");
  });

  test("a machine's sheet and dialog keep its crew's secret", async () => {
    const { gm, ada } = table;
    const board = (name, seat) =>
      withActor(
        gm,
        name,
        (actor, seat) =>
          game.system.api.run({ actor, kind: "board", targets: [game.actors.getName("Walker")], given: { seat } }),
        seat,
      );
    await board("Baron Vex", "gunner");
    await board("Ada", "pilot");
    await table.game.idle();
    const sheet = await openSheet(ada, "Walker");
    expect(await sheet.locator("[data-list=crew] b").allTextContents()).toEqual(["Ada", "Hooded Pilot"]);
    await start(ada, "Walker", { kind: "attack", item: ROBOT.items.find(({ type }) => type === "gun").name });
    await expect.poll(() => dialogOf(ada).textContent()).toContain("Hooded Pilot");
    await closeWindows(ada);
    expect(await leaks(ada)).toEqual([]);
  });

  test("crew with no token are hidden with their machine, picture and all", async () => {
    await changeToken("Walker", { hidden: true });
    const crew = (await openSheet(table.ada, "Walker")).locator("[data-list=crew] li", { hasText: "Someone" });
    expect([await crew.count(), await crew.locator("img").count()]).toEqual([1, 0]);
    await changeToken("Walker", { hidden: false });
    await closeWindows(table.ada);
  });

  test("a combatant renamed in the tracker goes by that name", async () => {
    await makeCombat(table.gm, { Ada: 10, Thug: 5 });
    await table.game.idle();
    await changeCombatant("Thug", { name: "Shape in the Fog" });
    expect(await names("Thug")).toEqual(["Shape in the Fog", "Shape in the Fog"]);
    await asGm(async () => void (await game.combat.nextRound()));
    expect(await table.card()).toContain("Shape in the Fog");
    expect(await table.card()).not.toContain("Thug");
  });
});
