// These run the built command line, so `npm run build` comes first.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { installSystem } from "../../src/cli/install.ts";

const CLI = fileURLToPath(new URL("../../lib/cli.js", import.meta.url));
const PROBE = fileURLToPath(new URL("../table/system", import.meta.url));
const TABLE = ["table", "--system", PROBE, "--port", "0"];
vi.setConfig({ testTimeout: 30_000 });

let home;
beforeEach(() => void (home = mkdtempSync(join(tmpdir(), "leyfall-"))));
afterEach(() => rmSync(home, { recursive: true }));

const sandbox = () => ({
  cwd: home,
  encoding: "utf8",
  timeout: 25_000,
  env: { HOME: home, USERPROFILE: home, LOCALAPPDATA: home },
});
const leyfall = (...args) => spawnSync(process.execPath, [CLI, ...args], sandbox());

function put(path, text) {
  mkdirSync(dirname(join(home, path)), { recursive: true });
  writeFileSync(join(home, path), text);
}

test("--help lists the commands, and a command's options", () => {
  expect(leyfall("--help").stdout).toMatch(/table .*\n {2}install /);
  expect(leyfall("table", "--help").stdout).toContain("--foundry 13|14");
  expect(leyfall("help", "read").stdout).toContain("--kind KIND");
});

test.each([
  [["tabel"], 'There is no command "tabel"'],
  [["table", "--prot", "1"], "Unknown option '--prot'"],
  [["table", "--port", "high"], '--port takes a number from 0 to 65535, not "high"'],
  [["table", "--foundry", "12"], '--foundry takes 13 or 14, not "12"'],
  [["table", "--system", "nowhere"], "it has no system.json"],
  [["table", "--system", PROBE, "--module", "nowhere"], "it has no module.json"],
  [["simulate", "a.json", "--seed", "-1"], "Option '--seed' argument is ambiguous.\nUsage"],
  [["read", join(CLI, "inside")], "There is no file"],
  [["install", "My", "Data"], "in quotes"],
])("%j fails with its cause and no stack", (args, message) => {
  const { status, stderr } = leyfall(...args);
  expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
  expect(stderr).not.toContain("    at ");
});

/** Runs `check` while a table is up, and then stops the table with a signal. */
async function withTable(args, check, signal = "SIGTERM") {
  const child = spawn(process.execPath, [CLI, ...TABLE, ...args], sandbox());
  const exited = once(child, "exit");
  try {
    let output = "";
    child.stdout.on("data", (chunk) => (output += chunk));
    await expect.poll(() => output, { timeout: 20_000 }).toContain("Ctrl+C");
    await check(new URL(/http\S+/.exec(output)[0]));
  } finally {
    child.kill(signal);
    await exited;
  }
}

test("table prints a URL that serves the page, and a second one names the busy port", () =>
  withTable([], async (url) => {
    expect((await fetch(new URL("table/client.js", url))).status).toBe(200);
    expect(existsSync(join(home, ".table/probe.json"))).toBe(true);
    expect(leyfall("table", "--system", PROBE, "--port", url.port).stderr).toContain(`Port ${url.port} is in use`);
  }));

describe.skipIf(process.platform === "win32")("one table to a world", () => {
  test("a second is refused, by any path to the file", async () => {
    symlinkSync("saves/world.json", join(home, "link.json"));
    symlinkSync("saves", join(home, "linked"));
    await withTable(["--world", "link.json"], async () => {
      for (const path of ["saves/world.json", join(home, "link.json"), "linked/../linked/world.json"]) {
        const { status, stderr } = leyfall(...TABLE, "--world", path);
        expect([status, stderr]).toEqual([1, expect.stringContaining("another table is using it")]);
      }
      await withTable(["--world", "saves/other.json"], () => {});
    });
    expect(readdirSync(join(home, "saves"))).toEqual(["other.json", "world.json"]);
  });

  test("a killed table's world opens again, as it was written", async () => {
    put("world.json", '{"actors":[]}');
    await withTable(["--world", "world.json"], () => {}, "SIGKILL");
    await withTable(["--world", "world.json"], () => {});
    expect([readdirSync(home), readFileSync(join(home, "world.json"), "utf8")]).toEqual([
      ["world.json"],
      '{"actors":[]}',
    ]);
  });
});

describe.runIf(process.platform === "linux")("a path that cannot be used", () => {
  function expectRefusal({ status, stdout, stderr }, message) {
    expect([status, stdout, stderr]).toEqual([1, "", expect.stringMatching(message)]);
    expect(stderr).not.toMatch(/\bE[A-Z]{4,}\b| {4}at /);
  }

  test.each([
    [[...TABLE, "--world", "folder"], /folder: it is a folder, not a file/],
    [[...TABLE, "--world", "file/world.json"], /file is a file, not a folder/],
    [[...TABLE, "--world", "file/deep/world.json"], /file is a file, not a folder/],
    [[...TABLE, "--world", "loop"], /go round in a circle/],
    [[...TABLE, "--world", "blocked.json"], /blocked.json.saving is a folder/],
    [[...TABLE, "--world", "/proc/leyfall/world.json"], /Cannot open the world \/proc/],
    [[...TABLE, "--world", "x".repeat(300)], /name is too long/],
    [[...TABLE, "--module", "folder"], /module.json: it is a folder, not a file/],
    [["table", "--system", "folder"], /system.json: it is a folder, not a file/],
    [["table", "--system", "file"], /it has no system.json/],
    [["install", "file/vtt"], /file is a file, not a folder/],
    [["install", "folder"], /Data is a file, not a folder/],
    [["install", "/proc/leyfall"], /Cannot install in \/proc/],
    [["read", "folder"], /is a folder/],
    [["read", "loop"], /go round in a circle/],
    [["simulate", "file/fight.json"], /There is no file/],
  ])("is named in words (%#)", (args, message) => {
    for (const file of ["file", "folder/Data", "folder/system.json/x", "folder/module.json/x"]) put(file, "");
    put("blocked.json", "{}");
    mkdirSync(join(home, "blocked.json.saving"));
    symlinkSync("loop", join(home, "loop"));
    expectRefusal(leyfall(...args), message);
  });

  // Root may use any file, so it runs these as "nobody", provided that user can reach Node and this checkout.
  const UNPRIVILEGED = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};
  test.runIf(spawnSync(process.execPath, [CLI, "--help"], UNPRIVILEGED).status === 0).each([
    [["table", "--system", "probe", "--port", "0", "--world", "shut/new.json"], /permission to use .*shut/],
    [["table", "--system", "probe", "--port", "0", "--world", "shut/world.json"], /permission to use .*shut/],
    [["table", "--system", "probe", "--port", "0", "--world", "fixed.json"], /permission to use .*fixed.json/],
    [["install", "shut"], /permission to use .*shut/],
    [["read", "private.txt"], /permission to use private.txt/],
    [["simulate", "private.txt"], /permission to use private.txt/],
  ])("is refused for want of permission (%#)", (args, message) => {
    for (const file of ["shut/world.json", "fixed.json", "private.txt"]) put(file, "{}");
    put("probe/system.json", '{ "id": "probe" }');
    const modes = { ".": 0o777, "shut/world.json": 0o666, shut: 0o555, "fixed.json": 0o444, "private.txt": 0 };
    for (const [path, mode] of Object.entries(modes)) chmodSync(join(home, path), mode);
    const result = spawnSync(process.execPath, [CLI, ...args], { ...sandbox(), ...UNPRIVILEGED });
    chmodSync(join(home, "shut"), 0o755);
    expectRefusal(result, message);
  });
});

describe("install", () => {
  const installed = (...path) => join(home, "vtt/Data/systems", ...path);
  const putOld = () => {
    put("vtt/Data/systems/leyfall/system.json", '{ "id": "leyfall" }');
    put("vtt/Data/systems/leyfall/old.js", "old");
  };

  test.each(["vtt", "vtt/Data", "vtt/Data/systems"])("into %s replaces its own folder and nothing else", (given) => {
    putOld();
    put("vtt/Data/systems/other/system.json", "other");
    expect(leyfall("install", given).status).toBe(0);
    expect(readdirSync(installed())).toEqual(["leyfall", "other"]);
    expect(existsSync(installed("leyfall/old.js"))).toBe(false);
    expect(JSON.parse(readFileSync(installed("leyfall/system.json"), "utf8")).esmodules).toHaveLength(1);
  });

  test.runIf(process.platform === "linux")("finds a moved data folder, or says where it looked", () => {
    expect(leyfall("install").stderr).toContain(join(home, ".local/share/FoundryVTT"));
    put(".local/share/FoundryVTT/Config/options.json", JSON.stringify({ dataPath: join(home, "vtt") }));
    putOld();
    expect(leyfall("install").stdout).toContain(installed("leyfall"));
  });

  test("says when the folder is not one that Foundry has used", () => {
    expect(leyfall("install", "vtt").stdout).toContain("had no Data folder");
    expect(leyfall("install", "vtt").stdout).not.toContain("had no Data folder");
  });

  test("leaves the old version whole when copying fails", () => {
    putOld();
    expect(() => installSystem(join(home, "missing"), join(home, "vtt"))).toThrow("Nothing was changed");
    expect([readdirSync(installed()), readdirSync(installed("leyfall"))]).toEqual([
      ["leyfall"],
      ["old.js", "system.json"],
    ]);
  });

  test("does not replace a folder that is not an installed copy", () => {
    put("vtt/Data/systems/leyfall/notes.txt", "mine");
    expect(() => installSystem(PROBE, join(home, "vtt"))).toThrow("left alone");
    expect(readdirSync(installed("leyfall"))).toEqual(["notes.txt"]);
  });
});
