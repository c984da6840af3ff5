/** Opens the practice table in a real browser. docs/practice-table.md has the guide. */
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { afterEach } from "vitest";
import { BROWSER_FLAGS, ensureBrowser } from "../../scripts/find-browser.ts";
import { startTable } from "../../table/server/index.ts";

const root = fileURLToPath(new URL("../..", import.meta.url));

export const GENERATIONS = [13, 14];

/** For suites that add little of what differs between the two. `LEYFALL_THOROUGH=1` runs them on both. */
export const USUAL_GENERATIONS = process.env.LEYFALL_THOROUGH ? GENERATIONS : [14];

/** The ids of the users of a world that lists none. Their names are Gamemaster, Player 1 and Player 2. */
export const USERS = { gm: "gamemaster000000", player1: "player1000000000", player2: "player2000000000" };

/** A valid document id from a short word: `id("ada")` is "ada0000000000000". */
export const id = (word) => word.padEnd(16, "0");

/** A test's pages are closed before optimising their code would pay. */
const FLAGS = [...BROWSER_FLAGS, "--js-flags=--no-turbofan"];

const openTables = new Set();
afterEach(() => {
  for (const table of openTables) table.checkErrors();
});

async function freshClient() {
  const changed = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const sources = readdirSync(join(root, "table"), { recursive: true }).map((file) => join(root, "table", file));
  if (Math.max(...sources.map(changed)) > changed(join(root, "lib/table/client.js"))) {
    await (await import("../../scripts/build-lib.ts")).buildTableClient();
  }
  return join(root, "lib/table");
}

/** Resolves when the page has booted: use it after `page.reload()`. */
export async function ready(page) {
  await page.waitForFunction(() => globalThis.practiceTable, null, { polling: 10 });
  await page.evaluate(() => globalThis.practiceTable.booted);
  return page;
}

export async function reload(page) {
  await page.reload();
  return ready(page);
}

/**
 * Queues dice on a page as `[faces, result]` pairs, in place of any still queued. After them, dice are random, or with
 * `middling`, show half their faces.
 */
export function rig(page, dice, { middling = false } = {}) {
  const load = ([queue, middling]) => {
    globalThis.riggedDice = queue;
    CONFIG.Dice.randomUniform = () => {
      if (!queue.length) return middling ? 0.5 : Math.random();
      const [faces, result] = queue.shift();
      return 1 - (result - 0.5) / faces;
    };
  };
  return page.evaluate(load, [dice, middling]);
}

/** The rigged dice that the page has not rolled. */
export const unrolled = (page) => page.evaluate(() => globalThis.riggedDice ?? []);

/** `theme` is "light" or "dark". */
export async function setTheme(page, theme) {
  await page.evaluate(
    (scheme) => game.settings.set("core", "uiConfig", { colorScheme: { applications: scheme, interface: scheme } }),
    theme,
  );
}

/** Sends what dragging a document onto `locator` sends. `data` is such as `{ type: "Item", uuid }`. */
export function drop(locator, data) {
  return locator.evaluate((element, text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.setData("text/plain", text);
    const { x, y, width, height } = element.getBoundingClientRect();
    const at = { clientX: x + width / 2, clientY: y + height / 2 };
    element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true, ...at }));
  }, JSON.stringify(data));
}

/**
 * Options: `generation` (13 or 14), `world` (data, as in a world file), `worldFile`, `system` and `modules` (folders),
 * `allowDeprecated`, `delay` (see `setDelay`) and `viewport`.
 */
export async function openTable({ world, delay, viewport = { width: 1440, height: 900 }, ...options } = {}) {
  const server = await startTable({
    ...options,
    system: options.system ?? join(root, "dist"),
    client: await freshClient(),
    seed: world,
  });
  server.setDelay(delay);
  const browser = await chromium.launch({ executablePath: ensureBrowser(), args: FLAGS });
  const contexts = new Map();
  const pages = () => browser.contexts().flatMap((context) => context.pages());
  let errors = [];
  let expected = [];

  const table = {
    url: server.url,
    /** The server's stored data, live. */
    world: server.world,
    /** `({ direction, userId, message }) =>` milliseconds, or a promise, to hold each message back. */
    setDelay: server.setDelay,

    /** A ready page for a user's name or id; the GM's by default. A user's tabs share a browser profile. */
    async join(who = "", { separateBrowser = false } = {}) {
      const user = server.world.users.find((one) => (who ? [one._id, one.name].includes(who) : one.role >= 3));
      if (!user) throw new Error(`The world has no user "${who}".`);
      const key = separateBrowser ? Symbol() : user._id;
      if (!contexts.has(key)) contexts.set(key, browser.newContext({ viewport, reducedMotion: "reduce" }));
      const page = await (await contexts.get(key)).newPage();
      page.setDefaultTimeout(10_000);
      page.on("pageerror", (error) => errors.push(`${user.name}: ${error.stack || error.message}`));
      page.on("console", (line) => {
        if (line.type() === "error") errors.push(`${user.name}: ${line.text()} (${line.location().url})`);
      });
      await page.goto(`${server.url}?user=${user._id}`, { waitUntil: "commit" });
      return ready(page);
    },

    /** Waits until no page has a request, a render or a fetch under way. It cannot see a system's own timers. */
    async settled() {
      const poll = (page) => page.evaluate(() => globalThis.practiceTable.quiet()).catch(() => "gone");
      for (let last, round = 0; round < 2000; round++) {
        const counts = String(await Promise.all(pages().map(poll)));
        if (counts === last) return;
        last = counts;
      }
      throw new Error("The table never went quiet.");
    },

    /** Lets errors that match a string or pattern pass, until the end of this test. */
    expectError(pattern) {
      expected.push(pattern);
    },

    /** Returns the errors so far, which then no longer fail the test. */
    takeErrors: () => errors.splice(0),

    /** Throws if a page has logged or thrown an error. Runs by itself after each test. */
    checkErrors() {
      const matches = (text) => (one) => (typeof one === "string" ? text.includes(one) : one.test(text));
      const unexpected = errors.filter((text) => !expected.some(matches(text)));
      [errors, expected] = [[], []];
      if (unexpected.length) throw new Error(`Errors in the browser:\n${unexpected.join("\n")}`);
    },

    async close() {
      openTables.delete(table);
      await browser.close();
      await server.close();
      table.checkErrors();
    },
  };
  openTables.add(table);
  return table;
}
