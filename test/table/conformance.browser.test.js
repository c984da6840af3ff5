// Each test cites the public evidence for what Foundry does. A bare number is a thread in the same tracker.
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { GENERATIONS, id, reload, rig, USERS } from "../support/table.ts";
import { MODULE, openProbe, takeCalls } from "./probe.js";

describe.each(GENERATIONS)("v%i", (generation) => {
  const v14 = generation === 14;
  let table, gm, owner, other;
  const everyone = (read, argument) => Promise.all([gm, owner, other].map((page) => page.evaluate(read, argument)));
  const clearCalls = async () => (await table.settled(), Promise.all([gm, owner, other].map(takeCalls)));

  beforeAll(async () => {
    table = await openProbe({ generation, modules: [MODULE] });
    [gm, owner, other] = await Promise.all(Object.values(USERS).map((user) => table.join(user)));
  });
  afterAll(() => table?.close());

  // vttforge/vttforge, apps/docs/guide/lifecycle.md
  test("starts in order, with no translations or user at init", async () => {
    expect(await takeCalls(gm)).toEqual([
      "init: TYPES.Actor.hero, undefined",
      "module init",
      "i18nInit: Hero, undefined",
      "setup: Hero, Gamemaster",
      "ready: Hero, Gamemaster",
    ]);
  });

  describe("messages", () => {
    // https://github.com/foundryvtt/foundryvtt/issues/10410 (lifecycle reaches the model)
    // https://github.com/foundryvtt/foundryvtt/issues/13588 (a subclass fills the card after the render hook)
    test("pre-hooks run on the author's client and the rest on all", async () => {
      await clearCalls();
      await owner.evaluate(() => void ChatMessage.create({ type: "card", system: { score: "7" } }));
      const after = ["model _onCreate", "createChatMessage", "renderChatMessageHTML", "card drawn"];
      expect(await clearCalls()).toEqual([after, ["model _preCreate", "preCreateChatMessage", ...after], after]);
      expect(await other.locator("#chat .message-content").textContent()).toBe("Score 7");
    });

    // https://github.com/foundryvtt/foundryvtt/issues/7832 and /11431
    test("only the author or a GM updates one, and a player cannot sign as another", async () => {
      table.expectError("lacks permission");
      const edit = (page, score) =>
        page.evaluate((to) => game.messages.contents[0].update({ "system.score": to }).then(() => "ok"), score);
      await expect(edit(other, 1)).rejects.toThrow("Player 2 lacks permission to update ChatMessage");
      expect([await edit(owner, 2), await edit(gm, 3)]).toEqual(["ok", "ok"]);
      await expect(other.evaluate((author) => ChatMessage.create({ author }), USERS.gm)).rejects.toThrow(
        "lacks permission",
      );
      await expect(owner.evaluate((author) => game.messages.contents[0].update({ author }), USERS.gm)).rejects.toThrow(
        "lacks permission",
      );
    });

    // https://github.com/foundryvtt/foundryvtt/issues/11442 (the two fields), /7909 (the placeholder), /14258
    test.each([
      ["public", [], false, [true, true, true]],
      ["gm", [USERS.gm], false, [true, true, false]],
      ["blind", [USERS.gm], true, [true, false, false]],
      ["self", [USERS.player1], false, [false, true, false]],
    ])("a %s roll", async (mode, whisper, blind, seen) => {
      await rig(owner, [[20, 17]]);
      await owner.locator("#roll-privacy").selectOption(v14 ? mode : `${mode}roll`);
      await owner.evaluate(() => void new Roll("1d20").toMessage());
      await table.settled();
      expect(table.world.messages.at(-1)).toMatchObject({ whisper, blind });
      const totals = await everyone(() => document.querySelector("#chat .message:last-child .dice-total").textContent);
      expect(totals).toEqual(seen.map((visible) => (visible ? "17" : "?")));
    });

    // https://github.com/foundryvtt/foundryvtt/issues/11442; foundryvtt-dcc/dcc, docs/dev/V14.md
    test("create ignores the chosen mode, and the other generation's mode names throw", async () => {
      expect(await owner.evaluate(async () => (await ChatMessage.create({ content: "Hi" })).whisper)).toEqual([]);
      const wrong = v14 ? () => ChatMessage.applyMode({}, "gmroll") : () => ChatMessage.applyRollMode({}, "gm");
      await expect(owner.evaluate(wrong)).rejects.toThrow(`of v${generation}`);
      await expect(
        owner.evaluate((key) => game.settings.get("core", key), v14 ? "rollMode" : "messageMode"),
      ).rejects.toThrow("Mode");
    });
  });

  // https://github.com/foundryvtt/foundryvtt/issues/9223 and /14156
  test("creating a top-level document with an id that exists replaces it", async () => {
    const post = (page, content) =>
      page.evaluate((data) => ChatMessage.create(data, { keepId: true }).then(() => {}), { _id: id("twice"), content });
    await post(gm, "first");
    await post(gm, "second");
    await expect(post(owner, "third")).rejects.toThrow("already exists");
    table.expectError("already exists");
    await table.settled();
    expect(await other.locator(`[data-message-id="${id("twice")}"] .message-content`).allTextContents()).toEqual([
      "second",
    ]);
  });

  describe("actors", () => {
    // https://foundryvtt.com/article/system-data-models/
    test("the server sanitises the paths in htmlFields and no others", async () => {
      const text = '<b onclick="x()">Hi</b><script>x()</script>';
      await owner.evaluate(
        (html) => void game.actors.getName("Ada").update({ system: { notes: html, motto: html } }),
        text,
      );
      await expect.poll(() => table.world.actors[0].system).toMatchObject({ notes: "<b>Hi</b>", motto: text });
    });

    // MetaMorphic-Digital/draw-steel, src/module/helpers/sockets.mjs
    test("a player may not write to another's actor, its items or its ownership", async () => {
      table.expectError("lacks permission");
      const writes = [
        [other, () => game.actors.getName("Ada").update({ name: "Mine" })],
        [other, () => game.actors.getName("Ada").createEmbeddedDocuments("Item", [{ name: "Gift", type: "gear" }])],
        [owner, () => game.actors.getName("Ada").update({ "ownership.default": 3 })],
        [owner, () => game.scenes.active.tokens.getName("Left").actor.toggleStatusEffect("dead")],
        [owner, () => game.settings.set("probe", "grit", 9)],
      ];
      for (const [page, write] of writes) await expect(page.evaluate(write)).rejects.toThrow("lacks permission");
    });

    // https://foundryvtt.com/article/v11-actor-delta/
    test("unlinked tokens change apart, and inherit what they have not changed", async () => {
      await gm.evaluate(async () => {
        const [, left, right] = game.scenes.active.tokens.contents;
        await left.actor.update({ "system.hp.value": 4 });
        await left.actor.items.getName("Club").update({ "system.uses": 1 });
        await left.actor.toggleStatusEffect("prone");
        await right.actor.items.getName("Club").delete();
        await game.actors.getName("Thug").update({ "system.hp.max": 12 });
      });
      await reload(other);
      const read = () =>
        [game.actors.getName("Thug"), ...game.scenes.active.tokens.contents.slice(1).map((token) => token.actor)].map(
          (actor) =>
            `${actor.system.hp.value}/${actor.system.hp.max} [${actor.items.map((item) => item.system.uses)}] [${[...actor.statuses]}]`,
        );
      expect(await everyone(read)).toEqual(Array(3).fill(["10/12 [3] []", "4/12 [1] [prone]", "10/12 [] []"]));
      const uuid = `Scene.${id("yard")}.Token.${id("Left")}.Actor.${id("thug")}.Item.${id("club")}`;
      expect(await gm.evaluate((wanted) => fromUuidSync(wanted).uuid, uuid)).toBe(uuid);
    });

    // https://github.com/foundryvtt/foundryvtt/issues/13090; foundryvtt/dnd5e, module/documents/item.mjs
    test("a key is deleted in this generation's way", async () => {
      const pouches = await owner.evaluate(async (modern) => {
        const ada = game.actors.getName("Ada");
        await ada.update({ "system.pouches.boot": 2 });
        const both = { ...ada.system.pouches };
        await ada.update(modern ? { "system.pouches.belt": globalThis._del } : { "system.pouches.-=belt": null });
        return [both, ada.system.pouches];
      }, v14);
      expect(pouches).toEqual([{ belt: 1, boot: 2 }, { boot: 2 }]);
    });

    // https://github.com/foundryvtt/foundryvtt/issues/12487 (no change), /13804 (null)
    test("an empty or invalid update resolves to nothing", async () => {
      const update = (value) =>
        owner.evaluate((to) => game.actors.getName("Ada").update({ "system.hp.value": to }), value);
      expect([await update("10.2"), await update(null)]).toEqual([undefined, undefined]);
      expect(table.takeErrors()).toEqual([expect.stringContaining("system.hp.value: may not be null")]);
    });

    // https://github.com/foundryvtt/foundryvtt/issues/13740 (shape), /9468 (limits), /10411 (order)
    test("effects apply before derived data, and only v14 holds them to a field's limits", async () => {
      const prepared = await owner.evaluate(async (modern) => {
        const ada = game.actors.getName("Ada");
        const change = { key: "system.hp.max", value: "30" };
        const shape = modern
          ? { system: { changes: [{ ...change, type: "add" }] } }
          : { changes: [{ ...change, mode: 2 }] };
        const [effect] = await ada.createEmbeddedDocuments("ActiveEffect", [{ name: "Vigour", ...shape }]);
        const seen = [ada.system.half, ada.system._source.hp.max];
        await effect.delete();
        return [...seen, ada.system.half];
      }, v14);
      expect(prepared).toEqual([v14 ? 10 : 20, 10, 5]);
    });

    // The swnr system's issues 230 and 231
    test.runIf(v14)("an Actor that skips super.prepareBaseData fails", async () => {
      await gm.evaluate(() => {
        class Forgetful extends Actor {
          prepareBaseData() {}
        }
        new Forgetful({ name: "x", type: "hero" }).reset();
      });
      expect(table.takeErrors()).toEqual([expect.stringContaining("has already completed")]);
    });
  });

  describe("combat", () => {
    // MetaMorphic-Digital/draw-steel, src/module/documents/combat.mjs; https://github.com/foundryvtt/foundryvtt/issues/11998
    test("turn events run on the active GM alone, for skipped turns too", async () => {
      await rig(
        gm,
        [15, 10, 5].map((face) => [20, face]),
      );
      await gm.locator('#sidebar-tabs [data-tab="combat"]').click();
      await gm.getByRole("button", { name: "Create Encounter" }).click();
      await table.settled();
      await gm.getByRole("button", { name: "Roll All" }).click();
      await clearCalls();
      await gm.getByRole("button", { name: "Begin Combat" }).click();
      await table.settled();
      await owner.evaluate(() => void game.combat.nextTurn());
      await table.settled();
      await gm.getByRole("button", { name: "Next Round" }).click();
      const [onGm, onPlayer] = await clearCalls();
      expect(onGm.filter((call) => call.startsWith("_on"))).toEqual([
        ...["_onStartRound 1", "_onStartTurn Ada", "_onEndTurn Ada", "_onStartTurn Left", "_onEndTurn Left"],
        ...[
          "_onStartTurn Right skipped",
          "_onEndTurn Right skipped",
          "_onEndRound 1",
          "_onStartRound 2",
          "_onStartTurn Ada",
        ],
      ]);
      expect(onPlayer).toEqual(Array(3).fill("combatTurnChange"));
      expect(await other.evaluate(() => game.time.worldTime)).toBe(6);
    });

    // https://github.com/foundryvtt/foundryvtt/issues/9574 and /10501
    test("a player changes only the turn, and their own combatant's initiative and flags", async () => {
      table.expectError("lacks permission");
      await owner.evaluate(
        async () => void (await game.combat.combatant.update({ initiative: 1, "flags.probe.spent": 1 })),
      );
      await table.settled();
      expect(await everyone(() => [game.combat.turn, game.combat.combatant.name])).toEqual(Array(3).fill([2, "Ada"]));
      await expect(owner.evaluate(() => game.combat.setFlag("probe", "x", 1))).rejects.toThrow("lacks permission");
      await expect(owner.evaluate(() => game.combat.turns[0].setFlag("probe", "x", 1))).rejects.toThrow(
        "lacks permission",
      );
      await expect(other.evaluate(() => game.combat.nextTurn())).rejects.toThrow("lacks permission");
    });
  });

  // https://github.com/foundryvtt/foundryvtt/issues/9425; vttforge/vttforge, apps/docs/guide/sockets.md
  test("a GM in two tabs is the active GM in both, and a socket message names its sender", async () => {
    const second = await table.join(USERS.gm);
    await Promise.all(
      [gm, second, owner].map((page) =>
        page.evaluate(() => game.socket.on("system.probe", (...args) => (globalThis.heard = args))),
      ),
    );
    await owner.evaluate(() => game.socket.emit("system.probe", "hello"));
    await table.settled();
    const states = await Promise.all(
      [gm, second, owner].map((page) => page.evaluate(() => [game.user.isActiveGM, globalThis.heard])),
    );
    expect(states).toEqual([...Array(2).fill([true, ["hello", USERS.player1]]), [false, undefined]]);
    await Promise.all([gm.close(), second.close()]);
    await expect.poll(() => owner.evaluate(() => game.users.activeGM?.name)).toBeUndefined();
  });

  // https://foundryvtt.com/article/dice-modifiers/; foundryvtt-dcc/dcc, module/__integration__/dice-engine.test.js
  test("rolls", async () => {
    await rig(
      owner,
      [2, 6, 3, 4].map((face) => [6, face]),
    );
    const totals = await owner.evaluate(async () => {
      const roll = await new Roll("3d6kh2 + floor((1d6 + @bonus) / 2) * -10 + @absent", { bonus: 1 }).evaluate();
      const revived = Roll.fromJSON(JSON.stringify(roll));
      return [
        roll.total,
        revived.dice.map((die) => die.total),
        ["1d4x10", "d%", "some prose", "", "2d6*10"].map(Roll.validate),
      ];
    });
    expect(totals).toEqual([-11, [9, 4], [false, false, false, false, true]]);
  });

  test.each([
    ["renderTemplate", "renderTemplate is deprecated"],
    ["foundry.utils.noSuchThing", "foundry.utils.noSuchThing is not modelled"],
    ["CONST.CHAT_MESSAGE_TYPES", "CONST.CHAT_MESSAGE_TYPES is not modelled"],
    ['Hooks.on("renderChatMessage", () => {})', "renderChatMessage hook is deprecated"],
    ['game.actors.getName("Ada").update({ items: [] })', "updateEmbeddedDocuments"],
  ])("%s throws, naming itself", async (code, message) => {
    await expect(owner.evaluate(code)).rejects.toThrow(message);
  });
});
