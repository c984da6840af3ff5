/** How a token looks on the board, and the row of controls for the ones selected. */
import { button, type Child, h, icon } from "../apps/dom.ts";
import { DISPLAY } from "../core/constants.ts";
import { canvas, CONFIG, game } from "../core/state.ts";
import { host } from "../data/host.ts";
import { TokenDocument } from "../documents/token.ts";
import type { Token } from "./token.ts";

/** The class that shows a name or bars always, only on hover, or never. */
function displayClass(mode: number, token: Token): string {
  const allowed =
    [DISPLAY.HOVER, DISPLAY.ALWAYS].some((one) => one === mode) || (mode !== DISPLAY.NONE && token.isOwner);
  if (!allowed || (mode === DISPLAY.CONTROL && !token.controlled)) return "";
  return mode === DISPLAY.HOVER || mode === DISPLAY.OWNER_HOVER ? "on-hover" : "always";
}

function bar(token: Token, name: string): Child {
  const { value = 0, max } = token.document.getBarAttribute(name) ?? {};
  const shown = displayClass(token.document.displayBars, token);
  const filled = `--filled: ${Math.min(100, Math.max(0, (100 * value) / (max || 1)))}%`;
  return (
    Boolean(max && shown) &&
    h("span", { class: `bar ${name} ${shown}`, style: filled, "data-value": value, "data-max": max })
  );
}

export function tokenContents(token: Token): Child[] {
  const effects = (token.actor?.appliedEffects ?? []).filter(
    (effect) => effect.img && (host.generation >= 14 && effect.showIcon !== 1 ? effect.showIcon : effect.isTemporary),
  );
  const named = displayClass(token.document.displayName, token);
  return [
    h("img", { class: "token-art", src: token.document.texture.src, alt: "", draggable: "false" }),
    h("span", { class: "token-statuses" }, ...effects.map((effect) => h("img", { src: effect.img, alt: effect.name }))),
    bar(token, "bar1"),
    bar(token, "bar2"),
    named && h("span", { class: `token-label ${named}` }, token.name),
    token.isTargeted && h("span", { class: "target-mark" }, icon("crosshairs")),
  ];
}

export const tokenLabel = (token: Token): string =>
  `${token.isOwner || displayClass(token.document.displayName, token) ? token.name : "Token"}${token.isTargeted ? " (targeted)" : ""}`;

export function tokenControls(token: Token): Child[] {
  const { actor, document, isOwner } = token;
  const control = (key: string, label: string, iconName: string, onclick: () => unknown, pressed?: boolean) =>
    button(
      label,
      {
        "data-key": key,
        "data-action": key,
        "aria-pressed": pressed === undefined ? undefined : String(pressed),
        onclick,
      },
      iconName,
    );
  const group = token.controlled ? canvas.tokens.controlled.map((one) => one.document) : [document];
  const toggleCombat = () => (token.inCombat ? document.toggleCombatant() : TokenDocument.createCombatants(group));
  const statuses = CONFIG.statusEffects
    .filter((status) => status.hud !== false)
    .map(({ id, name }) =>
      h("option", { value: id }, `${actor?.statuses.has(id) ? "✓ " : ""}${game.i18n.localize(name)}`),
    );
  const toggleStatus = ({ target }: Event) =>
    target instanceof HTMLSelectElement && actor?.toggleStatusEffect(target.value);
  return [
    h("strong", {}, tokenLabel(token)),
    control(
      "target",
      "Target",
      "crosshairs",
      () => token.setTarget(!token.isTargeted, { releaseOthers: false }),
      token.isTargeted,
    ),
    actor?.visible && control("sheet", "Sheet", "user", () => actor.sheet?.render(true)),
    (game.user.isGM || (isOwner && game.combats.viewed && !token.inCombat)) &&
      control("combat", "In combat", "shield-halved", toggleCombat, token.inCombat),
    isOwner &&
      actor &&
      h(
        "select",
        { "data-key": "status", "aria-label": "Toggle a status", onchange: toggleStatus },
        h("option", { selected: true, disabled: true }, "Status…"),
        ...statuses,
      ),
    game.user.isGM &&
      control("hide", "Hidden", "eye-slash", () => document.update({ hidden: !document.hidden }), document.hidden),
    game.user.isGM && control("delete", "Remove", "trash", () => document.delete()),
  ];
}
