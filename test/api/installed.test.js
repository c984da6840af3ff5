// What `npm pack` makes, outside the checkout, with only its declared dependencies beside it.
import { execSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { bin, dependencies, exports } from "../../package.json";

const root = fileURLToPath(new URL("../..", import.meta.url));
const home = mkdtempSync(join(tmpdir(), "leyfall-"));
const installed = join(home, "node_modules", "leyfall");
const cli = join(installed, bin.leyfall);
const node = (...args) => spawnSync(process.execPath, args, { cwd: home, encoding: "utf8" });

beforeAll(() => {
  // Packing the checkout itself would run `prepare`, which rebuilds what other tests are reading.
  const source = join(home, "source");
  for (const name of ["dist", "examples", "lib", "package.json"])
    cpSync(join(root, name), join(source, name), { recursive: true });
  execSync("npm pkg delete scripts", { cwd: source });
  const [{ files }] = JSON.parse(execSync("npm pack --dry-run --json", { cwd: source, encoding: "utf8" }));
  for (const { path } of files) cpSync(join(source, path), join(installed, path));
  for (const name of Object.keys(dependencies)) {
    const link = join(home, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(root, "node_modules", name), link, "junction");
  }
}, 60_000);
afterAll(() => rmSync(home, { recursive: true }));

test("leyfall/rules loads, and its types are there", () => {
  const code = 'import { splitBurst } from "leyfall/rules"; console.log(String(splitBurst(19)))';
  expect(node("--input-type=module", "--eval", code).stdout).toBe("10,5,4\n");
  expect(Object.values(exports).filter(({ types }) => !existsSync(join(installed, types)))).toEqual([]);
});

test("install copies the system with its compendia", () => {
  mkdirSync(join(home, "foundry", "Data"), { recursive: true });
  expect(node(cli, "install", "foundry").status).toBe(0);
  expect(existsSync(join(home, "foundry/Data/systems/leyfall/packs/skills/CURRENT"))).toBe(true);
});

test("read reads a stat block", () => {
  writeFileSync(join(home, "guard.txt"), "Gate Guard\nHit Points: 24\nS.D.C.: 30\n");
  expect(JSON.parse(node(cli, "read", "guard.txt", "--json").stdout).entries).toMatchObject([{ hp: 24, sdc: 30 }]);
});

test("simulate runs a scenario", () => {
  const { status, stdout } = node(cli, "simulate", join(installed, "examples/toll-bridge.json"), "--fights", "5");
  expect([status, stdout]).toEqual([0, expect.stringContaining("Mara Voss")]);
});

test("table serves the system", async () => {
  const table = spawn(process.execPath, [cli, "table", "--port", "0"], { cwd: home });
  try {
    let printed = "";
    table.stdout.on("data", (chunk) => (printed += chunk));
    const [url] = await vi.waitUntil(() => /http:\/\/[\d.:]+/.exec(printed), { timeout: 30_000 });
    expect((await (await fetch(`${url}/systems/leyfall/system.json`)).json()).id).toBe("leyfall");
  } finally {
    table.kill();
    await once(table, "close");
  }
});
