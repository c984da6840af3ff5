/** The figures that need a browser, on the practice table. Every time is by the page's own clock. */
import { chromium, type Browser, type Page } from "playwright-core";
import { startTable, type Table } from "../../table/server/index.ts";
import { BROWSER_FLAGS, ensureBrowser } from "../find-browser.ts";
import { fromRoot } from "../paths.ts";
import { byTurns, median, report } from "./report.ts";
import { ACTIONS, call, measure } from "./round-trips.ts";
import { crowded, horde, ITEM_COUNTS, skirmish, stocked } from "./worlds.ts";

/** Allows for the noise of timing several processes. */
const NO_SLOWER = 1.25;

const millis = (first: number, second: number) => `${first.toFixed(0)} ms against ${second.toFixed(0)} ms`;

class Bench {
  readonly #tables: Table[] = [];

  constructor(private readonly browser: Browser) {}

  /** A table on a world, with the GM and the first player at it. */
  async open(seed: object): Promise<{ table: Table; gm: Page; player: Page }> {
    const table = await startTable({ system: fromRoot("dist"), client: fromRoot("lib", "table"), seed });
    this.#tables.push(table);
    return { table, gm: await this.#join(table, 0), player: await this.#join(table, 1) };
  }

  async clear(): Promise<void> {
    for (const context of this.browser.contexts()) await context.close();
    for (const table of this.#tables.splice(0)) await table.close();
  }

  async #join({ url, world }: Table, seat: number): Promise<Page> {
    const page = await this.browser.newPage({ viewport: { width: 1440, height: 900 }, reducedMotion: "reduce" });
    page.setDefaultTimeout(120_000);
    await page.goto(`${url}?user=${world.users[seat]?._id}`);
    await page.waitForFunction("globalThis.practiceTable");
    await page.evaluate("practiceTable.booted");
    await page.addScriptTag({ path: fromRoot("scripts", "bench", "page.js") });
    return page;
  }
}

async function sheets(bench: Bench): Promise<void> {
  const { gm } = await bench.open(await stocked());
  const draw = (count: number) => () => call(gm, "drawSheet", String(count));
  const [light = 0, heavy = 0] = await byTurns(9, ITEM_COUNTS.map(draw));
  report("Preparing and drawing a sheet: 500 items over 50", heavy / light, millis(heavy, light), { atMost: 12 });
}

async function attacks(bench: Bench): Promise<void> {
  const small = await bench.open(skirmish());
  const attack =
    ({ gm, player }: typeof small) =>
    async () => {
      const time = await call(player, "attack");
      await call(gm, "undo");
      await call(player, "rest");
      return time;
    };
  await attack(small)();
  const card = small.table.world.messages[0] ?? {};
  // The log draws the last 100 cards, and laying those out takes time in a world of any size.
  const tables = [small, await bench.open(crowded(2, 100, card)), await bench.open(crowded(1000, 2000, card))];
  for (const { gm } of tables) await call(gm, "startCombat");
  const [fresh = 0, few = 0, many = 0] = await byTurns(31, tables.map(attack));
  const among = "An attack: 1,000 actors and 2,000 cards over";
  report(`${among} 2 and 100`, many / few, millis(many, few), { atMost: NO_SLOWER });
  report(`${among} a new world`, many / fresh, millis(many, fresh));
}

async function dialog(bench: Bench): Promise<void> {
  const { player } = await bench.open(skirmish());
  const tries: { first: number; stall: number }[] = [];
  for (let modifier = 0; modifier < 7; modifier++) tries.push(await call(player, "openDialog", modifier));
  report("Attack dialog: ms from the click to a rifle's odds", median(tries.map(({ first }) => first)), "");
  report("Attack dialog: longest stall while refining them, in ms", median(tries.map(({ stall }) => stall)), "");
}

async function roundTrips(bench: Bench): Promise<void> {
  const { table, ...pages } = await bench.open(horde());
  await call(pages.gm, "startCombat");
  for (const action of ACTIONS) {
    const { trips, writes, redraws } = await measure(table, pages, action);
    const detail = `writes: ${writes}; redraws of the tracker: ${redraws}`;
    report(`Round trips in a fight of 40: ${action.name}`, trips, detail, { atMost: action.most });
  }
}

export async function inBrowser(): Promise<void> {
  const browser = await chromium.launch({ executablePath: ensureBrowser(), args: BROWSER_FLAGS });
  console.log(`Chromium ${browser.version()}`);
  const bench = new Bench(browser);
  try {
    for (const part of [sheets, attacks, dialog, roundTrips]) await part(bench).finally(() => bench.clear());
  } finally {
    await browser.close();
  }
}
