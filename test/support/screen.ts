/** Checks on what a window shows. */
import { createRequire } from "node:module";

const fromPackage = (name) => createRequire(createRequire(import.meta.url).resolve(name));
const AXE = fromPackage("@axe-core/playwright").resolve("axe-core/axe.min.js");

/** What axe finds wrong in the elements that match a selector: by all its rules, or `only` some. */
export async function violationsIn(page, selector, only = undefined) {
  // Loading axe costs more than running it, so a page keeps it.
  if (!(await page.evaluate(() => "axe" in globalThis))) await page.addScriptTag({ path: AXE });
  const run = async ([selector, runOnly]) => {
    const { violations } = await globalThis.axe.run(selector, {
      resultTypes: ["violations"],
      ...(runOnly && { runOnly }),
    });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`);
  };
  return page.evaluate(run, [selector, only]);
}

/** Types into an input and leaves it, as a user does. */
export async function type(input, text) {
  await input.fill(String(text));
  await input.press("Tab");
}

export const textOf = async (locator) => (await locator.innerText()).replace(/\s+/g, " ").trim();

/** Translation keys and field paths that are on show in place of words. */
export async function rawKeysIn(locator) {
  const texts = await locator
    .locator(":is(label, th, legend, caption, option, h2, p, button):not(:has(*))")
    .allTextContents();
  return texts.map((text) => text.trim()).filter((text) => /^[A-Za-z]\w+(\.[\w-]{2,})+$|^[a-z]+[A-Z]\w*$/.test(text));
}
