/** The practice table's own costs, on the tests' tiny system, so that none of Leyfall's are counted. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium, type Browser, type Page } from "playwright-core";
import { startTable, type Table } from "../../table/server/index.ts";
import { BROWSER_FLAGS, ensureBrowser } from "../find-browser.ts";
import { fromRoot } from "../paths.ts";
import { byTurns, report } from "./report.ts";

const id = (word: string, index = 0) => word + String(index).padStart(16 - word.length, "0");
const times = <Made>(length: number, make: (index: number) => Made) => Array.from({ length }, (_, at) => make(at));

const chatty = (cards: number) => ({
  messages: times(cards, (at) => ({ _id: id("card", at), timestamp: at, content: "Words. ".repeat(40), _stats: {} })),
});

/** A fight among unlinked tokens of one actor. */
function brawl(size: number) {
  const [actorId, sceneId] = [id("thug"), id("yard")];
  const items = times(10, (at) => ({ name: `Club ${at}`, type: "gear" }));
  const tokens = times(size, (at) => ({ _id: id("token", at), actorId, x: (at % 20) * 100, y: at * 5 }));
  const combatants = tokens.map(({ _id }, initiative) => ({ tokenId: _id, actorId, sceneId, initiative }));
  return {
    actors: [{ _id: actorId, name: "Thug", type: "hero", items }],
    scenes: [{ _id: sceneId, name: "Yard", active: true, tokens }],
    combats: [{ scene: sceneId, active: true, round: 1, turn: 0, combatants }],
  };
}

/** What is timed, as the body of a function in the page. */
const WORK = {
  post: `for (let n = 0; n < 30; n++) {
    const message = await ChatMessage.create({ content: "New" });
    await message.update({ content: "Changed" });
    await message.delete();
  }`,
  batch: (size: number) => `const made = await ChatMessage.create(Array(${size}).fill({ content: "New" }));
    await ChatMessage.updateDocuments(made.map(({ id }) => ({ _id: id, content: "Changed" })));
    await ChatMessage.deleteDocuments(made.map(({ id }) => id));`,
  actors: `await Promise.all(canvas.scene.tokens.contents.slice(0, 40).map(({ actor }) =>
    actor.update({ "system.notes": foundry.utils.randomID() })));`,
  combatants: `await Promise.all(game.combat.combatants.contents.slice(0, 40).map((one) =>
    one.setFlag("core", "note", foundry.utils.randomID())));`,
};

const timed = (page: Page, work: string) => (): Promise<number> =>
  page.evaluate(`(async () => {
    const start = performance.now();
    ${work}
    await practiceTable.quiet();
    return performance.now() - start;
  })()`);

async function load(page: Page, url = page.url()): Promise<number> {
  await page.goto(url);
  await page.waitForFunction("globalThis.practiceTable");
  return page.evaluate("practiceTable.booted.then(() => performance.now())");
}

async function compare(label: string, rounds: number, contenders: (() => Promise<number>)[], atMost: number) {
  const [small = 0, large = 0] = await byTurns(rounds, contenders);
  report(`Table: ${label}`, large / small, `${large.toFixed(0)} ms against ${small.toFixed(0)} ms`, { atMost });
}

async function measure(browser: Browser, serve: (seed: object) => Promise<Table>): Promise<void> {
  const open = async (seed: object) => {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, reducedMotion: "reduce" });
    page.setDefaultTimeout(120_000);
    await load(page, (await serve(seed)).url);
    return page;
  };
  const [short, long] = [await open(chatty(2000)), await open(chatty(20_000))];
  await compare("loading 20,000 cards over 2,000", 3, [() => load(short), () => load(long)], 10);
  const posts = [short, long].map((page) => timed(page, WORK.post));
  await compare("posting, changing and deleting a card among 20,000 over 2,000", 7, posts, 1.5);
  const batches = [500, 5000].map((size) => timed(short, WORK.batch(size)));
  await compare("the same for a batch of 5,000 over 500", 3, batches, 12);

  const fights = [await open(brawl(40)), await open(brawl(200))];
  for (const kind of ["actors", "combatants"] as const) {
    const updates = fights.map((page) => timed(page, WORK[kind]));
    await compare(`40 parallel updates to ${kind}, among 200 tokens over 40`, 7, updates, 3);
  }
}

export async function onTable(): Promise<void> {
  const browser = await chromium.launch({ executablePath: ensureBrowser(), args: BROWSER_FLAGS });
  const folder = mkdtempSync(join(tmpdir(), "leyfall-bench-"));
  const tables: Table[] = [];
  const options = { system: fromRoot("test", "table", "system"), client: fromRoot("lib", "table") };
  try {
    await measure(browser, async (seed) => {
      const table = await startTable({ ...options, seed, worldFile: join(folder, `${tables.length}.json`) });
      tables.push(table);
      return table;
    });
  } finally {
    await browser.close();
    for (const table of tables) await table.close();
    rmSync(folder, { recursive: true });
  }
}
