/** Finds what is wrong on screen: English outside the language file, markup taken for HTML, and clipping. */
import { violationsIn } from "./screen.ts";
import { setTheme } from "./table.ts";

/** A user's text at its worst: markup, a placeholder, and too long a word. It has no word that passes for English. */
export const HOSTILE = `<u class="bad">{x}</u> & '${"Ш".repeat(40)}`;

/** Puts an accent on every letter of the system's words, and watches for a user's markup becoming an element. */
export function prepareInspection(page) {
  return page.evaluate(async () => {
    const [plain, accented] = ["abcdefghijklmnopqrstuvwxyz", "áḃçđéḟğĥíĵķĺṁñóṗɋŕšţúṽŵẋýž"];
    const accent = (letter) => {
      const lower = accented[plain.indexOf(letter.toLowerCase())];
      return letter < "a" ? lower.toUpperCase() : lower;
    };
    (function translate(branch) {
      for (const [key, value] of Object.entries(branch)) {
        if (typeof value !== "string") translate(value);
        else branch[key] = value.replace(/\{\w+\}|[a-z]/gi, (found) => (found.length > 1 ? found : accent(found)));
      }
    })([game.i18n.translations.LEYFALL, game.i18n.translations.TYPES]);

    await Promise.all([ui.actors, ui.items, ui.combat].map((tab) => tab.render()));

    // What documents say is content, which no language file covers.
    const packs = await Promise.all(game.packs.filter(({ visible }) => visible).map((pack) => pack.getDocuments()));
    globalThis.content = new Set();
    JSON.stringify(
      [...packs.flat(), ...game.scenes, ...game.users].map((each) => each.toObject()),
      (key, value) => {
        if (/^(name|family|subject|description|notes|equipment)$/.test(key)) {
          for (const text of [value].flat())
            if (typeof text === "string") globalThis.content.add(text.replace(/<.*?>/g, ""));
        }
        return value;
      },
    );

    globalThis.injected = new Set();
    new MutationObserver(() => {
      for (const bad of document.querySelectorAll("u.bad"))
        globalThis.injected.add(bad.parentElement.outerHTML.slice(0, 160));
    }).observe(document.body, { subtree: true, childList: true });
  });
}

/** Runs in the page. */
function faultsOnScreen([selector, hostile, allowed]) {
  const HOSTS = ".window-header button, prose-mirror > button, .dialog .form-footer";
  // The host puts "[Token]" in a window's title.
  const known = [hostile, "[Token]", ...allowed, ...globalThis.content]
    .filter(Boolean)
    .sort((a, b) => b.length - a.length);
  const isEnglish = (text) => /[a-z]{2}/i.test(text.replace(/\d*d\d+(x\d+)?/gi, ""));
  const faults = [...globalThis.injected].map((html) => `markup: ${html}`);
  globalThis.injected.clear();
  const roots = [...document.querySelectorAll(selector)];
  if (!roots.length) faults.push("nothing is there");

  for (const element of roots.flatMap((root) => [root, ...root.querySelectorAll("*")])) {
    if (element.closest(HOSTS)) continue;
    const { tip, terms, tooltip, tooltipText, tooltipHtml } = element.dataset;
    const html = tooltipHtml ?? (tooltip && game.i18n.localize(tooltip));
    if (html?.includes("<u")) faults.push(`markup in a tooltip: ${html}`);
    const texts = [
      ...[...element.childNodes]
        .filter((node) => node instanceof Text && !element.matches("textarea"))
        .map(({ data }) => data),
      ...["title", "aria-label", "placeholder", "alt", "label"].map((name) => element.getAttribute(name)),
      ...JSON.parse(terms || "[]").flatMap(({ label, value }) => [label, value]),
      ...[tip, tooltipText, html],
    ];
    for (const text of texts.filter((text) => text && isEnglish(text))) {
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

const themes = new WeakMap();

/** Every fault in the elements that match a selector, in both themes. `allowed` is text that the test typed. */
export async function faultsIn(page, selector, allowed = []) {
  const faults = await page.evaluate(faultsOnScreen, [selector, HOSTILE, allowed]);
  faults.push(...(await violationsIn(page, selector)));
  themes.set(page, themes.get(page) === "light" ? "dark" : "light");
  await setTheme(page, themes.get(page));
  return [...faults, ...(await violationsIn(page, selector, ["color-contrast"]))];
}
