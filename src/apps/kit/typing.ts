import { closestTo } from "./events.ts";

export type TextBox = HTMLInputElement | HTMLTextAreaElement;

export const TEXT_BOX = ":is(textarea, input:not([type=checkbox], [type=radio]))[name]";

/** The boxes with an edit under way, each with whether its last key took something back. */
const edits = new WeakMap<Element, { erased: boolean }>();

/** Whether the user has typed in a box, and has neither committed nor abandoned that. */
export function hasEdit(box: Element): boolean {
  return edits.has(box);
}

/**
 * The browser fires no `change` for a box that ends as it began, though the stored value may have moved meanwhile.
 * Typing the old value again means that value. Rubbing out what was typed means no change.
 */
function finish(box: TextBox): void {
  const edit = edits.get(box);
  edits.delete(box);
  if (!edit || box.value === box.defaultValue) return;
  if (edit.erased) box.value = box.defaultValue;
  else box.dispatchEvent(new Event("change", { bubbles: true }));
}

/** Chromium also reports a change on leaving a box whose edit was abandoned, if the stored value has moved. */
function commit(box: TextBox, event: Event): void {
  if (!edits.delete(box) && event.isTrusted && box.value === box.defaultValue) event.stopPropagation();
}

function abandon(box: TextBox, event: Event): void {
  if (!edits.delete(box) || (box.value === box.defaultValue && !box.validity.badInput)) return;
  box.value = box.defaultValue;
  box.select();
  // The same Escape may close a popover, but not the window.
  if (box.closest("[popover]")) return;
  event.stopPropagation();
  event.preventDefault();
}

function follow(event: Event & Partial<Pick<KeyboardEvent, "key"> & Pick<InputEvent, "inputType" | "isComposing">>) {
  const box = closestTo<TextBox>(event, TEXT_BOX);
  if (!box) return;
  const { type, key, inputType = "", isComposing } = event;
  if (type === "input") edits.set(box, { erased: /^(delete|history)/.test(inputType) });
  else if (type === "change") commit(box, event);
  else if (type === "focusout") finish(box);
  else if (isComposing) return;
  else if (type === "keydown" && key === "Escape") abandon(box, event);
  else if (type === "keyup" && key === "Enter" && box.localName === "input") finish(box);
}

/** Keeps track of edits in a window's boxes. Calling it again adds nothing. */
export function watchTyping(content: HTMLElement): void {
  for (const type of ["input", "change", "focusout", "keydown", "keyup"]) content.addEventListener(type, follow, true);
}

/** Notes a box's selection, and returns a function that puts it back once the box has been redrawn. */
export function holdSelection(box: TextBox): () => void {
  const { value, selectionStart: start, selectionEnd: end, selectionDirection } = box;
  return () => {
    const changed = box.value !== value;
    // A number box does not tell what is selected. Selecting it all means that no key is added to an unseen figure.
    if (changed && (start === null || (start === 0 && end === value.length))) box.select();
    else if (start !== null && (box.selectionStart !== start || box.selectionEnd !== end))
      box.setSelectionRange(start, end, selectionDirection ?? undefined);
  };
}
