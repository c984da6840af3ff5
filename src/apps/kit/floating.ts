import { closestTo } from "./events.ts";

const MARGIN = 4;
const HOVER_DELAY_MS = 250;

/** Puts a popover under its anchor, or over it, and keeps it on the screen. */
export function placeBeside(box: HTMLElement, anchor: Element, prefersAbove = false): void {
  const { left, top, bottom } = anchor.getBoundingClientRect();
  const { innerWidth, innerHeight } = anchor.ownerDocument.defaultView ?? window;
  const [above, below] = [top - box.offsetHeight - MARGIN, bottom + MARGIN];
  const goesAbove = prefersAbove ? above > 0 : below + box.offsetHeight > innerHeight;
  box.style.left = `${Math.max(MARGIN, Math.min(left, innerWidth - box.offsetWidth - MARGIN))}px`;
  box.style.top = `${Math.max(MARGIN, goesAbove ? above : below)}px`;
}

export function addPopover(root: HTMLElement, className: string, popover: "auto" | "manual"): HTMLElement {
  return root.appendChild(Object.assign(root.ownerDocument.createElement("div"), { className, popover }));
}

/** Places each popover by the button that opens it, and lets Escape close it without closing the window too. */
export function bindPopovers(root: HTMLElement): void {
  const place = (event: Event) => {
    const box = closestTo(event, "[popover][id]");
    const opener = box && root.querySelector(`[popovertarget="${CSS.escape(box.id)}"]`);
    if (!box || !opener) return;
    requestAnimationFrame(() => {
      placeBeside(box, opener);
      if (box.matches(":popover-open")) box.querySelector("input")?.select();
    });
  };
  root.addEventListener("beforetoggle", place, true);
  const dismiss = (event: KeyboardEvent) => {
    const open = root.querySelector<HTMLElement>(".lf-pop:popover-open");
    if (event.key !== "Escape" || !open) return;
    event.stopPropagation();
    event.preventDefault();
    open.hidePopover();
  };
  // Not in the capture phase: a box must drop its edit first, or closing its popover would commit that.
  root.addEventListener("keydown", dismiss);
}

function fillTip(tip: HTMLElement, { tip: text = "", terms }: DOMStringMap): void {
  const make = (tag: string, textContent = "") => Object.assign(tip.ownerDocument.createElement(tag), { textContent });
  const rows: { label: string; value: string; total?: boolean }[] = JSON.parse(terms || "[]");
  const list = Object.assign(make("dl"), { className: "lf-terms" });
  for (const { label, value, total } of rows) {
    const pair = [make("dt", label), make("dd", value)];
    for (const half of pair) half.classList.toggle("lf-total", total === true);
    list.append(...pair);
  }
  tip.replaceChildren(...(text ? [make("p", text)] : []), ...(rows.length ? [list] : []));
}

/** Shows `data-tip` (text) and `data-terms` (JSON) on hover and on focus. Foundry's tooltips show on hover only. */
export function bindTips(root: HTMLElement): void {
  const tip = addPopover(root, "lf-tip", "manual");
  Object.assign(tip, { id: `${root.getAttribute("id")}-tip`, role: "tooltip" });
  let [shownFor, timer]: [HTMLElement | null, number] = [null, 0];
  const hide = () => {
    clearTimeout(timer);
    shownFor?.removeAttribute("aria-describedby");
    shownFor = null;
    if (tip.isConnected) tip.togglePopover(false);
  };
  const show = (anchor: HTMLElement) => {
    if (!anchor.isConnected || root.querySelector(`.lf-pop:popover-open:not(:has(:hover, :focus))`)) return;
    anchor.setAttribute("aria-describedby", tip.id);
    fillTip(tip, anchor.dataset);
    tip.showPopover();
    placeBeside(tip, anchor, true);
  };
  const follow = (event: Event, delay: number) => {
    const anchor = closestTo(event, "[data-tip]:not([data-tip='']), [data-terms]:not([data-terms=''])");
    if (anchor === shownFor) return;
    hide();
    shownFor = anchor;
    if (anchor) timer = window.setTimeout(() => show(anchor), delay);
  };
  root.addEventListener("pointerover", (event) => follow(event, HOVER_DELAY_MS));
  root.addEventListener("focusin", (event) => closestTo(event, ":focus-visible") && follow(event, 0));
  for (const type of ["pointerleave", "pointerdown", "focusout", "keydown"]) root.addEventListener(type, hide);
}
