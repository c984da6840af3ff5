import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { USERS } from "../support/table.ts";
import { openProbe } from "./probe.js";

const lines = (page) => page.locator(".chat-log .message-content").allTextContents();
const line = (page, text) => page.locator(".chat-message").filter({ has: page.getByText(text, { exact: true }) });

describe("a message's menu", () => {
  let table, gm, author, other;
  const stored = (content) => table.world.messages.find((one) => one.content === content);
  const entries = async (page, text) => {
    await line(page, text).click({ button: "right" });
    return page.getByRole("menuitem").allTextContents();
  };
  beforeAll(async () => {
    const messages = [
      { content: "secret", whisper: [USERS.gm] },
      { content: "blind", whisper: [USERS.gm], blind: true },
      { content: "open" },
    ].map((message, timestamp) => ({ ...message, timestamp, author: USERS.player1 }));
    table = await openProbe({ world: { messages } });
    [gm, author, other] = [await table.join(), await table.join("Player 1"), await table.join("Player 2")];
  });
  afterAll(() => table?.close());

  test("is for a GM, and for an author who can read the message", async () => {
    expect(await entries(gm, "open")).toEqual(["Make Private"]);
    expect(await entries(gm, "secret")).toEqual(["Reveal to Everyone"]);
    await gm.keyboard.press("Escape");
    expect(await gm.getByRole("menu").count()).toBe(0);
    expect(await entries(other, "open")).toEqual([]);
    expect(await entries(author, "Player 1 privately rolled some dice")).toEqual([]);
  });

  test("reveals a blind message in its place", async () => {
    await entries(gm, "blind");
    await gm.getByRole("menuitem", { name: "Reveal to Everyone" }).click();
    await table.settled();
    expect(stored("blind")).toMatchObject({ whisper: [], blind: false });
    expect(await lines(other)).toEqual(["blind", "open"]);
  });

  test("makes a message private, by keyboard", async () => {
    await line(author, "open").press("ContextMenu");
    await author.getByRole("menuitem", { name: "Make Private" }).press("Enter");
    await table.settled();
    expect(stored("open")).toMatchObject({ whisper: [USERS.gm], blind: false });
    expect(await lines(other)).toEqual(["blind"]);
  });
});
