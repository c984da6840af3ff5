import { expect, test, vi } from "vitest";
import { seeded } from "../../src/simulation/random.ts";
import { full } from "../support/actors.ts";
import { isUnfinished, untilIdle, worldOf } from "../support/game.ts";
import { id, openTable, reload } from "../support/table.ts";

const [ACTIONS, PLAYERS, SEED] = [1000, 5, 20261225];
const START = { hp: 100_000, sdc: 60, plate: 80, ammo: 50_000 };
const KIT = [
  {
    name: "Rifle",
    type: "gun",
    system: { ammo: full(START.ammo), profiles: { main: { damage: "3D6", scale: "sdc" } } },
  },
  { name: "Plate", type: "armor", system: { scale: "sdc", rating: 12, locations: { body: full(START.plate) } } },
];
const fighter = (name, type, at) => ({
  name,
  type,
  at,
  items: KIT,
  system: { hp: full(START.hp), sdc: full(START.sdc) },
});

function strainedWorld() {
  const heroes = Array.from({ length: PLAYERS }, (_, index) => fighter(`Hero ${index}`, "character", [[1, index]]));
  const mob = fighter(
    "Mob",
    "npc",
    Array.from({ length: 6 }, (_, index) => [5, index]),
  );
  const world = worldOf([...heroes, mob, fighter("Extra", "character", [[7, 1]])], { rules: { knockdown: false } });
  const players = heroes.map((_, index) => ({ _id: id(`player${index}`), name: `P${index}`, role: 1 }));
  players.forEach(({ _id }, index) => (world.actors[index].ownership[_id] = 3));
  const gms = ["First", "Second"].map((name) => ({ _id: id(name), name, role: 4 }));
  return { ...world, scenes: world.scenes.map((scene) => ({ ...scene, active: false })), users: [...gms, ...players] };
}

/** Drawing seven pages would take most of the time, so none is painted and only the GMs' build their cards. */
async function undrawn(page) {
  await page.addStyleTag({ content: "body { display: none !important }" });
  await page.evaluate(() => void (game.user.isGM || (ui.chat.postOne = async () => {})));
  return page;
}

/** Runs in a page: one action, picked by four numbers in [0, 1). Some requests are posted twice, or by the wrong user. */
async function takeAction([kind, first, second, repeat]) {
  const pick = (list, at) => list[Math.floor(at * list.length)];
  const post = (request) => ChatMessage.create({ type: "request", system: { request } });
  const actors = game.scenes.contents[0].tokens.map(({ actor }) => actor).filter(Boolean);
  const cards = game.messages.contents.filter(({ type }) => type === "exchange");
  // Few cards are undone, so a GM's Redo looks for one.
  const undone =
    game.user.isGM && kind > 0.85 && repeat < 0.2 && cards.findLast(({ system }) => system.parts[0].stage === "undone");
  const card = undone || pick(cards.slice(-12), first);
  if (kind < 0.35 || !card) {
    const [actor, mark] = [
      pick(
        actors.filter(({ isOwner }) => isOwner),
        first,
      ),
      pick(actors, second),
    ];
    const given = { mode: repeat < 0.5 ? "three" : "snap" };
    return void game.system.api.attack(actor, { item: "Rifle", targets: [mark], given }).catch(() => {});
  }
  const { parts } = card.system;
  const ref = { card: card.id, part: 1, revision: parts[1]?.revision };
  const request =
    kind < 0.75
      ? { ...ref, op: "answer", choice: second < 0.7 ? "none" : "dodgeShot", dice: [] }
      : kind < 0.85 && !undone
        ? { ...ref, op: "correct", correction: { times: second < 0.5 ? 0.5 : 2 } }
        : {
            op: undone ? "redoAll" : pick(["undoAll", "undoAll", "redoAll", "resolveAll"], second),
            card: card.id,
            revisions: parts.map(({ revision }) => revision),
          };
  await Promise.all([post(request), repeat < 0.3 && post(request)]);
}

/** Runs in a player's page: types over their hit points, and takes their armour off or puts it on. */
async function editByHand(action) {
  const hero = game.actors.find(({ isOwner }) => isOwner);
  await hero.update({ "system.hp.value": hero.system.hp.value - 7 });
  await hero.items.getName("Plate")?.update({ "system.equipped": action % 20 === 5 });
}

/** Runs in a GM's page: adds up by how much players have moved each actor's hit points from what was stored. */
function tallyHandEdits() {
  const stored = new Map(game.actors.map(({ uuid, system }) => [uuid, system.hp.value]));
  globalThis.handEdits = {};
  Hooks.on("updateActor", ({ uuid, system }, _changed, _options, userId) => {
    const { handEdits } = globalThis;
    if (!game.users.get(userId).isGM) handEdits[uuid] = (handEdits[uuid] ?? 0) + system.hp.value - stored.get(uuid);
    stored.set(uuid, system.hp.value);
  });
}

test(
  "a thousand actions under strain leave every pool at its start plus its receipts and hand edits",
  { timeout: 400_000 },
  async () => {
    const random = seeded(SEED);
    const table = await openTable({ world: strainedWorld(), viewport: { width: 700, height: 400 } });
    const { world } = table;
    const join = (name) => table.join(name).then(undrawn);
    try {
      const players = await Promise.all(Array.from({ length: PLAYERS }, (_, index) => join(`P${index}`)));
      const [gm, second] = [await join("First"), await join("Second")];
      let tab, asleep, wake;
      const backlog = () => world.messages.filter(isUnfinished).length;
      const midApply = () =>
        vi
          .waitUntil(
            () => world.messages.some(({ system }) => world.messages.some(({ _id }) => _id === system.batch?.request)),
            { timeout: 500, interval: 1 },
          )
          .catch(() => {});
      const remove = (find) => second.evaluate(`${find}.delete().then(() => {})`);
      const MISHAPS = {
        100: () => reload(gm).then(undrawn),
        150: () => void (asleep = new Promise((resolve) => (wake = resolve))),
        190: () => wake(),
        200: async () => (tab = await join("First")),
        300: () => tab.close(),
        400: () => remove("game.scenes.contents[0].tokens.getName('Mob 1')"),
        500: () => reload(gm).then(undrawn),
        600: () => remove("game.actors.getName('Extra')"),
        700: () => remove("game.actors.getName('Hero 0').items.getName('Plate')"),
        800: () => gm.close(),
      };
      // A write can reach the server just after its document has gone.
      table.expectError(/does not exist|no such|not found/i);
      const lag = seeded(SEED + 1);
      const isAsleep = ({ direction, userId }) => asleep && direction === "toClient" && userId === id("First");
      table.setDelay((about) => (isAsleep(about) ? asleep : lag() < 0.01 ? lag() * 40 : 0));
      await second.evaluate(tallyHandEdits);

      for (let action = 1; action <= ACTIONS; action++) {
        const numbers = [random(), random(), random(), random()];
        // Players are refused most undos and corrections, so the GM sends two in three of those.
        const senders = [...players, ...Array(numbers[0] < 0.75 ? 2 : 10).fill(second)];
        await senders[Math.floor(random() * senders.length)].evaluate(takeAction, numbers);
        if (action % 10 === 5 && action % 100 < 40) await players[action % 3].evaluate(editByHand, action);
        if (MISHAPS[action]) await midApply().then(MISHAPS[action]);
        await vi.waitUntil(() => backlog() < 15, { timeout: 30_000, interval: 5 });
      }
      await untilIdle(table, 60_000);
      await second.evaluate(() => {
        const open = game.messages.filter(({ system }) =>
          system.parts?.some(({ stage }) => stage === "waiting" || stage === "ready"),
        );
        const requests = open.map(({ id, system }) => ({
          op: "resolveAll",
          card: id,
          revisions: system.parts.map(({ revision }) => revision),
        }));
        return ChatMessage.createDocuments(requests.map((request) => ({ type: "request", system: { request } }))).then(
          () => {},
        );
      });
      await untilIdle(table, 60_000);

      const cards = world.messages.filter(({ type }) => type === "exchange");
      const amended = new Set(cards.flatMap(({ system }) => system.amendments.map(({ how }) => how)));
      expect([...amended]).toEqual(expect.arrayContaining(["correct", "redo", "undo"]));
      const handEdits = await second.evaluate(() => globalThis.handEdits);
      expect(Object.keys(handEdits)).toHaveLength(3);
      const parts = cards.flatMap(({ system }) => system.parts);
      const stages = new Set(parts.map(({ stage }) => stage));
      stages.delete("failed");
      expect([...stages].sort()).toEqual(["applied", "undone"]);
      expect(cards.length).toBeGreaterThan(ACTIONS / 4);

      const actors = await second.evaluate(() =>
        game.scenes.contents[0].tokens.contents.flatMap(({ actor }) => actor?.plain ?? []),
      );
      const receipts = parts.flatMap(({ receipt }) => receipt);
      for (const { id: uuid, name, system, items } of actors) {
        const since = (path) =>
          receipts.reduce((sum, change) => sum + (change.actor === uuid && change.path === path ? change.by : 0), 0);
        const [rifle, plate] = ["Rifle", "Plate"].map((wanted) => items.find((item) => item.name === wanted)?.system);
        expect({
          name,
          hp: system.hp.value,
          sdc: system.sdc.value,
          ammo: rifle.ammo.value,
          plate: plate?.locations.body.value,
        }).toEqual({
          name,
          hp: START.hp + since("system.hp.value") + (handEdits[uuid] ?? 0),
          sdc: START.sdc + since("system.sdc.value"),
          ammo: START.ammo + since("system.ammo.value"),
          plate: plate && START.plate + since("system.locations.body.value"),
        });
      }
      table.checkErrors();
    } finally {
      await table.close();
    }
  },
);
