import { asData, asText, type Data, dataList } from "../../shared/objects.ts";
import { game } from "../core/state.ts";
import { ApplicationV2 } from "./application.ts";
import { cleanHTML, fragment, h } from "./dom.ts";
import { FormDataExtended } from "./form-data.ts";

const call = (callback: unknown, ...args: unknown[]): unknown =>
  typeof callback === "function" ? callback(...args) : undefined;

export class DialogV2 extends ApplicationV2 {
  static override DEFAULT_OPTIONS: Data = {
    id: "dialog-{id}",
    classes: ["dialog"],
    tag: "dialog",
    form: { closeOnSubmit: true },
  };

  constructor(options: Data = {}) {
    super(options);
    if (!dataList(options.buttons).length) throw new Error("You must define at least one entry in options.buttons");
  }

  /** String content is sanitised. An element is not, but only its markup is kept, so its listeners are lost. */
  override async _renderHTML(): Promise<HTMLElement> {
    const { content } = this.options;
    const entries = dataList(this.options.buttons);
    const preferred = entries.find((entry) => entry.default) ?? entries[0];
    const buttons = entries.map((entry) => {
      const attributes = {
        type: entry.type ?? "submit",
        "data-action": entry.action,
        class: entry.class,
        disabled: entry.disabled,
      };
      const glyph = Boolean(entry.icon) && h("i", { class: entry.icon, "aria-hidden": "true" });
      return h(
        "button",
        { ...attributes, autofocus: entry === preferred },
        glyph,
        h("span", {}, game.i18n.localize(asText(entry.label))),
      );
    });
    const body = fragment(content instanceof HTMLElement ? content.innerHTML : cleanHTML(asText(content)));
    const onsubmit = (event: SubmitEvent) => event.submitter && this._onSubmit(event.submitter, event);
    return h(
      "form",
      { class: "dialog-form standard-form", autocomplete: "off", onsubmit },
      h("div", { class: "dialog-content standard-form" }, body),
      h("div", { class: "form-footer" }, ...buttons),
    );
  }
  override _replaceHTML(result: HTMLElement, content: HTMLElement): void {
    content.replaceChildren(result);
  }
  override _insertElement(element: HTMLDialogElement): void {
    super._insertElement(element);
    element.addEventListener("close", () => void this.close());
    if (this.options.modal) element.showModal();
    else element.show();
  }
  override _onClickAction(event: Event, target: HTMLElement): void {
    if (target.matches(".form-footer button")) void this._onSubmit(target, event);
  }

  async _onSubmit(target: HTMLElement, event: Event): Promise<this> {
    event.preventDefault();
    const entry = dataList(this.options.buttons).find(({ action }) => action === target.dataset.action);
    await call(this.options.submit, (await call(entry?.callback, event, target, this)) ?? entry?.action, this);
    return this.options.form.closeOnSubmit ? this.close({ submitted: true }) : this;
  }

  /** Resolves with the button's result, or with `null` when the dialog is dismissed. */
  static wait({ rejectClose = false, close, render, submit, ...options }: Data = {}): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const dialog = new this({
        ...options,
        submit: async (result: unknown) => (await call(submit, result, dialog), resolve(result)),
      });
      dialog.addEventListener("render", (event) => call(render, event, dialog));
      dialog.addEventListener("close", (event) => {
        const result = call(close, event, dialog);
        if (rejectClose) reject(new Error("Dialog was dismissed without pressing a button."));
        else resolve(result ?? null);
      });
      dialog.render({ force: true }).catch(reject);
    });
  }
  static confirm({ yes, no, buttons, ...options }: Data = {}): Promise<unknown> {
    const answers = [
      { action: "yes", label: "Yes", icon: "fa-solid fa-check", callback: () => true, ...asData(yes) },
      { action: "no", label: "No", icon: "fa-solid fa-xmark", default: true, callback: () => false, ...asData(no) },
    ];
    return this.wait({ position: { width: 400 }, ...options, buttons: [...answers, ...dataList(buttons)] });
  }
  static prompt({ ok, buttons, ...options }: Data = {}): Promise<unknown> {
    const confirm = { action: "ok", label: "Confirm", icon: "fa-solid fa-check", default: true, ...asData(ok) };
    return this.wait({ position: { width: 400 }, ...options, buttons: [confirm, ...dataList(buttons)] });
  }
  static input({ ok, ...options }: Data = {}): Promise<unknown> {
    const callback = (_event: Event, { form }: HTMLButtonElement) => form && new FormDataExtended(form).object;
    return this.prompt({ ...options, ok: { callback, ...asData(ok) } });
  }
}
