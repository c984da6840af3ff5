import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { WebSocket } from "ws";
import { startTable } from "../../table/server/index.ts";
import { readWorld } from "../../table/server/world-file.ts";

const folder = mkdtempSync(join(tmpdir(), "table-"));
const system = join(folder, "system");
const options = { system, client: fileURLToPath(new URL("../../table/public", import.meta.url)) };

beforeAll(() => cpSync(fileURLToPath(new URL("system", import.meta.url)), system, { recursive: true }));
afterAll(() => rmSync(folder, { recursive: true }));

async function connect(table, more) {
  const socket = new WebSocket(`${table.url.replace("http", "ws")}socket`, more);
  await once(socket, "message");
  return socket;
}

async function ask(socket, operation) {
  socket.send(JSON.stringify({ id: 1, kind: "operation", operation: { parentUuid: null, options: {}, ...operation } }));
  return JSON.parse((await once(socket, "message"))[0]);
}

describe("guards", () => {
  let table;
  const status = async (path, headers) =>
    (await once(get(table.url, { path, headers }), "response"))[0].resume().statusCode;
  beforeAll(async () => {
    writeFileSync(join(folder, "outside.txt"), "private");
    writeFileSync(join(system, ".hidden"), "private");
    symlinkSync(join(folder, "outside.txt"), join(system, "link.txt"));
    table = await startTable(options);
  });
  afterAll(() => table.close());

  test("serves the system's files", async () => {
    expect([await status("/"), await status("/systems/probe/system.json")]).toEqual([200, 200]);
  });

  test.each(["../outside.txt", "%2e%2e/outside.txt", "..%5coutside.txt", "link.txt", ".hidden", "%00", "%", ""])(
    "does not serve %j",
    async (path) => {
      expect(await status(`/systems/probe/${path}`)).toBe(404);
    },
  );

  test.each([{ origin: "http://other.invalid" }, { host: "other.invalid" }, { "sec-fetch-site": "cross-site" }])(
    "refuses a request with %j",
    async (headers) => {
      expect(await status("/systems/probe/system.json", headers)).toBe(403);
      await expect(connect(table, { headers })).rejects.toThrow("403");
    },
  );

  test("refuses a bad operation whole, and goes on", async () => {
    const socket = await connect(table);
    const data = [{ _id: "aaaaaaaaaaaaaaaa" }, { _id: "bad" }];
    expect((await ask(socket, { action: "create", type: "Actor", data })).error).toContain("16 letters");
    expect((await ask(socket, { action: "create", type: "constructor", data })).error).toContain("holds no");
    expect((await ask(socket, { action: "burn" })).error).toContain("malformed");
    expect(table.world.actors).toEqual([]);
  });
});

describe("the world file", () => {
  const worldFile = join(folder, "world.json");

  test("is made from the seed, and keeps changes", async () => {
    const table = await startTable({ ...options, worldFile, seed: { actors: [{ name: "Seed" }] } });
    await ask(await connect(table), {
      action: "create",
      type: "Actor",
      data: [{ _id: "aaaaaaaaaaaaaaaa", name: "New" }],
    });
    await table.close();
    expect(readWorld(worldFile).actors.map((actor) => actor.name)).toEqual(["Seed", "New"]);
  });

  test("keeps each change to the chat log, in order, across saves", async () => {
    const file = join(folder, "chat.json");
    const [a, b, c, d] = [..."abcd"].map((letter) => ({ _id: letter.repeat(16), content: `${letter}\né` }));
    const table = await startTable({ ...options, worldFile: file, seed: { messages: [a, b, c] } });
    const socket = await connect(table);
    const saved = () => readWorld(file).messages.map(({ content }) => content);
    const change = (action, ...data) => ask(socket, { action, type: "ChatMessage", data });
    await change("update", { _id: b._id, content: "B" });
    await expect.poll(saved).toEqual(["a\né", "B", "c\né"]);
    await change("delete", { _id: a._id });
    await change("create", d, { _id: b._id, content: "again" });
    await expect.poll(saved).toEqual(["c\né", "d\né", "again"]);
    expect((await change("update", { _id: a._id })).error).toContain("does not exist");
    await table.close();
    expect(readFileSync(file, "utf8")).toBe(`${JSON.stringify(table.world, null, 2)}\n`);
  });

  test.each(["utf8", "utf16le"])("may have a byte order mark in %s", (encoding) => {
    writeFileSync(worldFile, '\ufeff{ "actors": [{ "name": "Zoë" }] }', encoding);
    expect(readWorld(worldFile).actors[0].name).toBe("Zoë");
  });

  test.each([
    ['{\n"actors": [],\n}', "not valid JSON on line 3"],
    ["", "not valid JSON"],
    ["[]", "one JSON object"],
    ['{ "actor": [] }', '"actor" is not one of'],
    ['{ "actors": {} }', '"actors" must be a list'],
    ['{ "actors": [{ "items": [{ "_id": "x" }] }] }', 'actors[0].items[0] has the _id "x"'],
    ['{ "users": [{ "name": "Solo" }] }', "no user is a GM"],
  ])("holding %j is refused and left alone", async (text, message) => {
    writeFileSync(worldFile, text);
    await expect(startTable({ ...options, worldFile })).rejects.toThrow(message);
    expect(readFileSync(worldFile, "utf8")).toBe(text);
  });

  test("is whole after the process is killed while writing", { timeout: 30_000 }, async () => {
    const writer = `
      import { replaceFile } from ${JSON.stringify(new URL("../../table/server/world-file.ts", import.meta.url))};
      const pieces = [Buffer.from(JSON.stringify({ actors: [{ name: "x".repeat(2e6) }] }))];
      for (let n = 0; ; n++) { await replaceFile(process.argv[1], pieces); if (!n) console.log("writing"); }`;
    const child = spawn(process.execPath, ["--import", "tsx", "--input-type=module", "-e", writer, worldFile]);
    try {
      await once(child.stdout, "data");
      // A reader sees what a kill at that moment would leave.
      for (let look = 0; look < 30; look++) expect(readWorld(worldFile).actors[0].name).toHaveLength(2e6);
      await sleep(5);
    } finally {
      child.kill("SIGKILL");
    }
    await once(child, "exit");
    expect(readWorld(worldFile).actors[0].name).toHaveLength(2e6);
  });
});
