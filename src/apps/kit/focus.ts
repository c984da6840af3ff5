import { closestTo } from "./events.ts";

/** A control that had the focus, with selectors to find it and its window, card or sidebar tab after a redraw. */
interface FocusRecord {
  control: HTMLElement;
  selector: string;
  container: string;
}

const CONTAINERS = "[data-message-id], .application[id], section[id]";
const IDENTIFYING_ATTRIBUTES = [
  "id",
  "name",
  "data-action",
  "data-do",
  "data-kind",
  "data-item",
  "data-card",
  "data-choice",
  "data-move",
  "data-tool",
];

/** The last focused control in each container, latest last. Empty while the user is using the pointer. */
let focusHistory: FocusRecord[] = [];
let byKeyboard = false;

function selectorFor(element: Element, names: string[]): string {
  const present = names.filter((name) => element.hasAttribute(name));
  return present.map((name) => `[${name}="${CSS.escape(element.getAttribute(name) ?? "")}"]`).join("");
}

function isUsable(control: HTMLElement): boolean {
  return control.isConnected && !control.matches(":disabled") && control.checkVisibility();
}

function focusAgain({ control, selector, container }: FocusRecord): boolean {
  const root = document.querySelector<HTMLElement>(container);
  if (!root?.checkVisibility()) return false;
  const matches = selector ? [...root.querySelectorAll<HTMLElement>(selector)].filter(isUsable) : [];
  // If several controls match, such as each row's Delete, picking one would be a guess.
  const found = isUsable(control) ? control : matches.length === 1 ? matches[0] : undefined;
  if (!found && !root.hasAttribute("tabindex")) root.tabIndex = -1;
  (found ?? root).focus({ preventScroll: !found });
  return true;
}

function recover(): void {
  const [active, last] = [document.activeElement, focusHistory.at(-1)];
  if (!last) return;
  const isLost = (active === last.control || active?.matches(last.container)) && !isUsable(last.control);
  if (active === document.body || isLost) focusHistory.findLast(focusAgain);
}

/**
 * A redraw or a closing window drops the focus at the top of the page. For someone at the keyboard, this puts it back:
 * on the same control, else on its window or card, else where they were before.
 */
export function keepFocus(): void {
  const observer = new MutationObserver(recover);
  const forget = () => {
    focusHistory = [];
    observer.disconnect();
  };
  const recordFocus = (event: Event) => {
    const [control, root] = [closestTo(event, "*"), closestTo(event, CONTAINERS)];
    if (!byKeyboard || !control || control === root) return;
    if (!root || !control.closest(".leyfall")) return forget();
    const container = selectorFor(root, ["data-message-id", "id"]);
    focusHistory = [
      ...focusHistory.filter((record) => record.container !== container),
      { control, selector: selectorFor(control, IDENTIFYING_ATTRIBUTES), container },
    ];
    observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["disabled"] });
  };
  document.addEventListener("focusin", recordFocus);
  document.addEventListener("keydown", () => (byKeyboard = true), true);
  document.addEventListener(
    "pointerdown",
    () => {
      byKeyboard = false;
      forget();
    },
    true,
  );
}
