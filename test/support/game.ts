/** Plays Leyfall on the practice table, as its users do. Actors and tokens are found by name. */
import { vi } from "vitest";
import { SAMPLE } from "../../packs/world.ts";
import { worldFor } from "../../scripts/build-world.ts";
import { openTable } from "./table.ts";

const withIcon = ({ items, ...sketch }) => ({
  icon: "bandit",
  system: {},
  ...sketch,
  ...(items && { items: items.map(withIcon) }),
});

/** `cast` lists actor sketches, each with an optional `player` (1, 2, …) and `at`, a list of `[x, y]` squares. */
export function worldOf(cast, settings = {}) {
  const members = cast?.map(({ player, at = [], items = [], ...actor }) => ({
    actor: withIcon({ ...actor, items }),
    player,
    tokens: at.map(([x, y]) => ({ x, y })),
  }));
  return {
    ...worldFor(members ? { scene: "Test", cast: members } : SAMPLE),
    settings: Object.entries(settings).map(([key, value]) => ({ key: `leyfall.${key}`, value })),
  };
}

/** Whether the referee still has work to do on a stored message. */
export const isUnfinished = ({ type, system }) => type === "request" || system?.pending?.length > 0;

/** Waits until the referee has nothing left to do and every page has caught up. */
export async function untilIdle(table, timeout = 15_000) {
  await table.settled();
  await vi.waitUntil(() => !table.world.messages.some(isUnfinished), { timeout, interval: 10 });
  await table.settled();
}

/**
 * Opens a table on `cast` (the sample world without one) with `settings` such as `{ rules: { locks: false } }`, and
 * joins as the GM and the first `players` players. Other options go to `openTable`. Needs `npm run build` first.
 */
export async function openGame({ cast, settings, players = 1, ...options } = {}) {
  const table = await openTable({ world: worldOf(cast, settings), ...options });
  const pages = await Promise.all(table.world.users.slice(0, players + 1).map(({ name }) => table.join(name)));
  const [gm, player1, player2] = pages;
  return { table, pages, gm, player1, player2, idle: () => untilIdle(table), close: () => table.close() };
}

/** A handle on the actor of the token with this name, or else on the world's actor. */
function actorHandle(page, name) {
  return page.evaluateHandle((name) => {
    const actor = canvas.scene?.tokens.getName(name)?.actor ?? game.actors.getName(name);
    if (!actor) throw new Error(`Nobody is named ${name}.`);
    return actor;
  }, name);
}

/** Runs `read(actor, argument)` in the page. */
export async function withActor(page, name, read, argument) {
  return (await actorHandle(page, name)).evaluate(read, argument);
}

/** An actor's stored `system`, its `conditions`, its `melee`, and its items' `system` by name. */
export function stateOf(page, name) {
  return withActor(page, name, ({ fighter }) => ({
    system: fighter.system,
    conditions: fighter.conditions.toSorted(),
    melee: fighter.melee,
    items: Object.fromEntries(fighter.items.map((item) => [item.name, item.system])),
  }));
}

export function target(page, ...names) {
  return page.evaluate((names) => {
    const ids = names.map((name) => canvas.scene.tokens.getName(name).id);
    canvas.tokens.setTargets(ids, { mode: "replace" });
  }, names);
}

export async function openSheet(page, name) {
  const id = await withActor(page, name, async ({ sheet }) => (await sheet.render({ force: true })).element.id);
  return page.locator(`[id="${id}"]`);
}

export function closeWindows(page) {
  return page.evaluate(() => {
    const windows = [...foundry.applications.instances.values()].filter((app) => app.hasFrame);
    return Promise.all(windows.map((app) => app.close())).then(() => undefined);
  });
}

/** Starts a command as a hotbar macro would. `item` is a name. */
export function start(page, name, intent) {
  const run = (actor, intent) => void game.system.api.act({ ...intent, actor });
  return withActor(page, name, run, intent);
}

export const dialogOf = (page) => page.locator(".lf-action");

/** Fills in the open action dialog by input name, unfolding as needed, and presses Roll. */
export async function roll(page, values = {}) {
  const dialog = dialogOf(page);
  for (const [name, value] of Object.entries(values)) {
    const input = dialog.locator(`[name="${name}"]`);
    await input.first().waitFor({ state: "attached" });
    const fold = dialog.locator(`details:not([open]):has([name="${name}"]) > summary`);
    if (await fold.count()) await fold.click();
    const type = await input.first().evaluate(({ type }) => type);
    if (type === "radio") await dialog.locator(`[name="${name}"][value="${value}"]`).click();
    else if (type === "checkbox") await input.setChecked(value);
    else if (type === "select-one") await input.selectOption(value);
    else await input.fill(String(value));
    await page.evaluate(() => globalThis.practiceTable.quiet());
  }
  const before = await page.evaluate(() => game.messages.contents.at(-1)?.id);
  await dialog.locator("[type=submit]").click();
  await page.waitForFunction((before) => game.messages.contents.at(-1)?.id !== before, before, { polling: 10 });
}

export const lastCard = (page) => page.locator("#chat .message:has(.lf-card)").last();

/** Presses a button of the last card: a choice's id such as `dodge` or `parry:`, or a tool such as `undoAll`. */
export async function press(page, id, card = lastCard(page)) {
  await page.locator("#sidebar-tabs [data-tab=chat]").click();
  const selector = `:is([data-card="${id}"], [data-choice="${id}"], [data-choice^="${id}:"])`;
  const fold = card.locator(`details:not([open]):has(${selector}) > summary`);
  const button = card.locator(selector).first();
  await button.waitFor({ state: "attached" });
  if (!(await button.isVisible())) await fold.first().click();
  await button.click();
}

/** Puts the named tokens, or all of them, into a new combat. `initiative` fixes their order for the first melee. */
export function makeCombat(gm, initiative = undefined) {
  return gm.evaluate(async (initiative) => {
    const tokens = canvas.scene.tokens.filter(({ name }) => !initiative || name in initiative);
    const combat = await Combat.implementation.create({ scene: canvas.scene.id, active: true });
    const seats = tokens.map(({ id, actorId, name }) => ({
      tokenId: id,
      sceneId: canvas.scene.id,
      actorId,
      initiative: initiative?.[name] ?? null,
    }));
    await combat.createEmbeddedDocuments("Combatant", seats);
    await combat.startCombat();
  }, initiative);
}
