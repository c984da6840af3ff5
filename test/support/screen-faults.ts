/** Finds faults on screen: text that is not from the language file, a user's text rendered as HTML, and overflow. */
import type { Page } from "playwright-core";
import type { LanguageEntry } from "./english.ts";
import { violationsIn } from "./screen.ts";
import { setTheme } from "./table.ts";

/** A name with markup, a placeholder and a very long word. The word is Cyrillic, so it is not reported as English. */
export const AWKWARD_NAME = `<u class="bad">{x}</u> & '${"Ш".repeat(40)}`;

/**
 * Call this before `faultsIn`. It puts an accent on every letter of Leyfall's translations, so that any plain English
 * left on screen must be hard-coded. It also starts watching for a user's markup becoming an element.
 */
export function prepareInspection(page: Page) {
  return page.evaluate(async () => {
    const [plain, accented] = ["abcdefghijklmnopqrstuvwxyz", "áḃçđéḟğĥíĵķĺṁñóṗɋŕšţúṽŵẋýž"];
    const accent = (letter: string) => {
      const lower = accented.charAt(plain.indexOf(letter.toLowerCase()));
      return letter < "a" ? lower.toUpperCase() : lower;
    };
    function translate(branch: LanguageEntry | undefined) {
      if (typeof branch !== "object") throw new Error("Leyfall's translations are not loaded.");
      for (const [key, value] of Object.entries(branch)) {
        if (typeof value !== "string") translate(value);
        else branch[key] = value.replace(/\{\w+\}|[a-z]/gi, (found) => (found.length > 1 ? found : accent(found)));
      }
    }
    for (const name of ["LEYFALL", "TYPES"]) translate(game.i18n.translations[name]);

    await Promise.all([ui.actors, ui.items, ui.combat].map((tab) => tab.render()));

    // Documents' names and descriptions are never translated, so they are collected to be ignored.
    const packs = await Promise.all(game.packs.filter(({ visible }) => visible).map((pack) => pack.getDocuments()));
    globalThis.documentTexts = new Set();
    JSON.stringify(
      [...packs.flat(), ...game.scenes, ...game.users].map((each) => each.toObject()),
      (key, value) => {
        if (/^(name|family|subject|description|notes|equipment)$/.test(key)) {
          for (const text of [value].flat())
            if (typeof text === "string") globalThis.documentTexts.add(text.replace(/<.*?>/g, ""));
        }
        return value;
      },
    );

    globalThis.injected = new Set();
    new MutationObserver(() => {
      for (const bad of document.querySelectorAll("u.bad"))
        globalThis.injected.add((bad.parentElement ?? bad).outerHTML.slice(0, 160));
    }).observe(document.body, { subtree: true, childList: true });
  });
}

/** Runs in the page, so it can use nothing else from this file. */
function faultsOnScreen({ selector, allowed }: { selector: string; allowed: string[] }): string[] {
  const FOUNDRY_CONTROLS = ".window-header button, prose-mirror > button, .dialog .form-footer";
  // Foundry puts "[Token]" in a window's title.
  const known = ["[Token]", ...allowed, ...globalThis.documentTexts]
    .filter(Boolean)
    .sort((a, b) => b.length - a.length);
  const isEnglish = (text: string) => /[a-z]{2}/i.test(text.replace(/\d*d\d+(x\d+)?/gi, ""));
  const faults = [...globalThis.injected].map((html) => `markup: ${html}`);
  globalThis.injected.clear();
  const roots = [...document.querySelectorAll<HTMLElement>(selector)];
  if (!roots.length) faults.push("nothing is there");

  for (const element of roots.flatMap((root) => [root, ...root.querySelectorAll<HTMLElement>("*")])) {
    if (element.closest(FOUNDRY_CONTROLS)) continue;
    const { tip, terms, tooltip, tooltipText, tooltipHtml } = element.dataset;
    const html = tooltipHtml ?? (tooltip && game.i18n.localize(tooltip));
    if (html?.includes("<u")) faults.push(`markup in a tooltip: ${html}`);
    const texts: (string | null | undefined)[] = [
      ...[...element.childNodes]
        .filter((node): node is Text => node instanceof Text && !element.matches("textarea"))
        .map(({ data }) => data),
      ...["title", "aria-label", "placeholder", "alt", "label"].map((name) => element.getAttribute(name)),
      ...JSON.parse(terms || "[]").flatMap(({ label, value }: Record<string, string>) => [label, value]),
      ...[tip, tooltipText, html],
    ];
    for (const text of texts) {
      if (!text || !isEnglish(text)) continue;
      const rest = known.reduce((left, piece) => left.replaceAll(piece, " "), text).trim();
      const isExcerpt = rest.length > 30 && known.some((piece) => piece.includes(text.trim()));
      if (isEnglish(rest) && !isExcerpt) faults.push(`untranslated: ${rest.replace(/\s+/g, " ").slice(0, 100)}`);
    }
    const isFrame = element.matches(
      ".window-content, .lf-page, .lf-scroll, .lf-panel, .lf-card, .lf-pool, .lf-tracker",
    );
    if (isFrame && element.scrollWidth > element.clientWidth + 1)
      faults.push(`too wide: ${element.outerHTML.slice(0, 100)}`);
  }
  for (const root of roots.filter((root) => root.matches(".application"))) {
    const { right, bottom } = root.getBoundingClientRect();
    if (right > innerWidth || bottom > innerHeight) faults.push("off the screen");
  }
  return [...new Set(faults)];
}

const themes = new WeakMap<Page, "light" | "dark">();

/** Every fault in the elements that match a selector, in both themes. `allowed` is text that the test typed. */
export async function faultsIn(page: Page, selector: string, allowed: string[] = []) {
  const faults = await page.evaluate(faultsOnScreen, { selector, allowed: [AWKWARD_NAME, ...allowed] });
  faults.push(...(await violationsIn(page, selector)));
  const theme = themes.get(page) === "light" ? "dark" : "light";
  themes.set(page, theme);
  await setTheme(page, theme);
  return [...faults, ...(await violationsIn(page, selector, ["color-contrast"]))];
}
