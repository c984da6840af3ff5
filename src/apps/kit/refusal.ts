import { localize, t } from "../../platform/localize.ts";
import type { Localizable } from "../../rules/message.ts";
import type { Control } from "./read.ts";

/** Resets an input to the value that it was drawn with. */
export function restore(control: Control): void {
  if ("options" in control) for (const option of control.options) option.selected = option.defaultSelected;
  else control.value = control.defaultValue;
  if ("checked" in control) control.checked = control.defaultChecked;
}

export function clearRefusals(control: Element): void {
  const window = control.closest(".application");
  for (const note of window?.querySelectorAll(".lf-refusal") ?? []) note.remove();
  for (const marked of window?.querySelectorAll("[aria-invalid]") ?? []) marked.removeAttribute("aria-invalid");
}

/** Refuses what was typed: restores the old value, and shows the cause beside the input. */
export function refuse(control: Control, cause: Localizable): void {
  restore(control);
  control.setAttribute("aria-invalid", "true");
  const note = control.ownerDocument.createElement("p");
  Object.assign(note, { className: "lf-note lf-danger lf-refusal", role: "alert" });
  note.textContent = t("Input.Refused", { cause: localize(cause) });
  (control.closest("[data-refusals], .lf-field") ?? control).after(note);
}
