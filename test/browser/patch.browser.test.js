import { chromium } from "playwright-core";
import { build } from "vite";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { BROWSER_FLAGS, ensureBrowser } from "../../scripts/find-browser.ts";

let browser, page;
beforeAll(async () => {
  const lib = { entry: "src/apps/kit/patch.ts", formats: ["iife"], name: "patcher" };
  const [{ output }] = await build({ configFile: false, logLevel: "warn", build: { write: false, lib } });
  browser = await chromium.launch({ executablePath: ensureBrowser(), args: BROWSER_FLAGS });
  page = await browser.newPage();
  await page.addScriptTag({ content: output[0].code });
});
beforeEach(() => page.evaluate(() => document.body.replaceChildren()));
afterAll(() => browser.close());

const draw = (html) =>
  page.evaluate((html) => {
    const part = Object.assign(document.createElement("div"), { innerHTML: html });
    part.dataset.applicationPart = "main";
    document.body.append(...Object.values(globalThis.patcher.patchParts({ main: part }, document.body)));
  }, html);
const read = (selector, property) => page.$eval(selector, (element, property) => element[property], property);
const notes = (...keys) => keys.map((key) => `<p data-key="${key}">${key}</p>`).join("\n");

/** What stands before the element under test, in one drawing after another. */
const NEIGHBOURS = [notes("a"), notes("a", "b", "c"), notes("d", "c"), notes("c", "d"), ""];

test.each([
  ["input", '<input name="note" value="old">'],
  ["textarea", '<textarea name="note">old</textarea>'],
])("a half-typed %s keeps its text, caret and focus, and is not saved early", async (tag, box) => {
  await draw(`\n${box.replace("old", "")}\n`);
  await draw(`\n${box}\n`);
  await page.fill(tag, "half typed");
  await page.$eval(tag, (input) => {
    input.setSelectionRange(2, 4);
    input.onblur = input.onchange = () => (input.left = true);
  });
  for (const before of NEIGHBOURS) await draw(`\n${before}\n${box}\n`);
  const state = await page.$eval(":focus", (input) => [
    input.value,
    input.selectionStart,
    input.selectionEnd,
    input.left,
  ]);
  expect(state).toEqual(["half typed", 2, 4, undefined]);
});

test("a control that has been left takes the stored value, and drops an edit that was refused", async () => {
  const inputs = (hp) => `<input name="hp" value="${hp}"><input name="sdc" value="1"><input type="checkbox" name="on">`;
  await draw(inputs(5));
  await page.fill("[name=hp]", "7");
  await page.fill("[name=sdc]", "x");
  await page.check("[name=on]");
  await draw(inputs(9));
  expect(await read("[name=sdc]", "value")).toBe("1");
  expect(await read("[name=on]", "checked")).toBe(false);
  expect(await read("[name=hp]", "value")).toBe("9");
});

describe.each([
  ["number box", (value) => `<input type="number" step="any" name="box" value="${value}">`],
  ["text box", (value) => `<input type="text" name="box" value="${value}">`],
  ["textarea", (value) => `<textarea name="box">${value}</textarea>`],
])("a %s that holds 40, all selected", (kind, box) => {
  /** A number is a redraw with that stored value. A string is a key. */
  async function play(steps) {
    await draw(`${box(40)}<button></button>`);
    await page.$eval("[name=box]", (input) => {
      input.changes = [];
      input.onchange = () => input.changes.push(input.value);
      input.focus();
      input.select();
    });
    for (const step of steps) {
      if (typeof step === "number") await draw(`${box(step)}<button></button>`);
      else await page.keyboard.press(step);
    }
    return [await read("[name=box]", "value"), await read("[name=box]", "changes")];
  }

  test.each([
    ["keeps what is being typed", ["3", 37, "0", "Tab"], "30", ["30"]],
    ["keeps it through several redraws", ["3", 37, 35, 35, "0", 31, "Tab"], "30", ["30"]],
    ["keeps a lone minus sign", ["-", 37, "5", "Tab"], "-5", ["-5"]],
    ["keeps a trailing point", ["2", ".", 37, "5", "Tab"], "2.5", ["2.5"]],
    ["keeps the caret inside an edit", ["1", "3", "ArrowLeft", 37, "2", "Tab"], "123", ["123"]],
    ["stays empty once cleared", ["Delete", 37, "5", "Tab"], "5", ["5"]],
    ["follows the stored value, and typing still replaces it", [137, "3", "0", "Tab"], "30", ["30"]],
    ["follows it, and commits nothing when left", [37, "Tab"], "37", []],
    ["commits the old value typed again", ["4", 37, "0", "Tab"], "40", ["40"]],
    ["commits the old value typed before the redraw", ["4", "0", 37, "Tab"], "40", ["40"]],
    ["commits the old value typed after the redraw", [37, "4", "0", "Tab"], "40", ["40"]],
    ["commits the new value", ["3", 37, "7", "Tab"], "37", ["37"]],
    ["commits nothing when the edit was rubbed out", ["End", "5", "Backspace", 37, "Tab"], "37", []],
    ["goes to the stored value on Escape", ["3", 37, "Escape", "Tab"], "37", []],
    ["follows again after Escape", ["3", 37, "Escape", 35, "9", "Tab"], "9", ["9"]],
  ])("%s", async (_title, steps, shown, changes) => {
    expect(await play(steps)).toEqual([shown, changes]);
  });

  test.skipIf(kind === "textarea").each([
    ["commits once on Enter, and then follows again", ["3", "0", "Enter", 30, 25, "Tab"], "25", ["30"]],
    ["commits the old value once on Enter", ["4", 37, "0", "Enter", 40, "Tab"], "40", ["40"]],
  ])("%s", async (_title, steps, shown, changes) => {
    expect(await play(steps)).toEqual([shown, changes]);
  });

  test.skipIf(kind === "number box")("keeps a caret where it was as it follows", async () => {
    expect(await play(["Home", "ArrowRight", 37, "0", "Tab"])).toEqual(["307", ["307"]]);
  });
});

test("controls without a name keep what was entered", async () => {
  const controls = "<textarea></textarea><select><option>a</option><option>b</option></select><input>";
  await draw(controls);
  await page.fill("textarea", "pasted");
  await page.selectOption("select", "b");
  await page.focus("input");
  for (const before of NEIGHBOURS) await draw(before + controls);
  expect([await read("textarea", "value"), await read("select", "value")]).toEqual(["pasted", "b"]);
});

test("a list shows the drawn choice as its options come and go", async () => {
  const shown = [];
  for (const options of ["", "<option>a<option>b", "<option>a<option>b<option selected>c", "<option>b<option>c"]) {
    await draw(`<select name="kind">${options}</select>`);
    shown.push(await read("select", "value"));
  }
  expect(shown).toEqual(["", "a", "c", "b"]);
});

test("folds, popovers and scrolling stay as the user left them", async () => {
  const rest = `<details id="shut"></details> <details id="open" open></details> <div popover>Pick</div>
    <ul style="height: 50px; overflow: auto"><li style="height: 500px"></li></ul>`;
  await draw(`\n${rest}`);
  await page.evaluate(() => {
    for (const fold of document.querySelectorAll("details")) fold.open = !fold.open;
    document.querySelector("[popover]").showPopover();
    document.querySelector("[popover]").style.top = "7px";
    document.querySelector("ul").scrollTop = 120;
  });
  for (const before of NEIGHBOURS) await draw(`\n${before}\n${rest}`);
  expect([await read("#shut", "open"), await read("#open", "open")]).toEqual([true, false]);
  expect(await page.getAttribute(":popover-open", "style")).toBe("top: 7px;");
  expect(await read("ul", "scrollTop")).toBe(120);
});

test("a click that began before a redraw arrives", async () => {
  const button = '<button style="position: fixed; top: 200px">Roll</button>';
  await draw(`\n${button}`);
  await page.$eval("button", (element) => (element.onclick = () => (element.clicked = true)));
  await page.hover("button");
  await page.mouse.down();
  for (const before of NEIGHBOURS) await draw(`\n${before}\n${button}`);
  await page.mouse.up();
  expect(await read("button", "clicked")).toBe(true);
});

test("lists that share keys come out as they were drawn", async () => {
  await draw("");
  for (const [index, list] of [...NEIGHBOURS, ...NEIGHBOURS.toReversed()].entries()) {
    const html = `<div>${list}</div> text ${index} <div>${NEIGHBOURS[index % 3]}${list}</div>`;
    await draw(html);
    expect(await read("[data-application-part]", "innerHTML")).toBe(html);
  }
});
