import { refuseRetry } from "../../chat/refusals.ts";
import { submit } from "../../chat/send.ts";
import { nameOf } from "../../documents/names.ts";
import { pickPoint } from "../../platform/areas.ts";
import { inform, notifyOnError, warn } from "../../platform/notifications.ts";
import { showsOdds } from "../../platform/settings.ts";
import { templatePath } from "../../platform/system.ts";
import { t } from "../../platform/localize.ts";
import type { CommandPreview } from "../feature.ts";
import { FEATURES } from "../features.ts";
import { dialogView } from "./dialog-view.ts";
import type { CommandForm } from "./command-form.ts";
import { oddsTables } from "./odds.ts";

const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;

/** Inputs that describe where the targets are. They are reset when the targets change. */
const TARGET_INPUTS = ["distance", "spray", "width"];

/** The dialog for every command. It previews the command, and draws the inputs that the rules read. */
export class ActionDialog extends HandlebarsApplicationMixin(ApplicationV2) {
  static override DEFAULT_OPTIONS = {
    tag: "form",
    classes: ["leyfall", "lf-action"],
    position: { width: 380, top: 56 },
    form: { handler: ActionDialog.#roll },
    actions: { place: ActionDialog.#togglePoint },
  };

  static override PARTS = {
    fields: { template: templatePath("action/fields"), templates: [templatePath("action/field")], scrollable: [""] },
    summary: { template: templatePath("action/summary") },
    // Never redrawn, so that leaving an input by clicking Roll does not lose the click.
    footer: { template: templatePath("action/footer") },
    // The odds go below Roll, so that the button does not move from under the pointer when they arrive.
    odds: { template: templatePath("simulator/odds") },
  };

  readonly #form: CommandForm;
  readonly #unfolded = new Set<string>();
  readonly #closing = new AbortController();
  #oddsJob: AbortController | undefined;
  #previewed: CommandPreview;
  #sent = false;

  constructor(form: CommandForm) {
    super({ id: `leyfall-action-${form.key}` });
    this.#form = form;
    this.#previewed = form.preview();
  }

  /** Opens a command's dialog, and closes any other action dialog. */
  static async open(form: CommandForm): Promise<void> {
    const { instances } = foundry.applications;
    const same = instances.get(`leyfall-action-${form.key}`);
    for (const app of instances.values()) if (app instanceof ActionDialog && app !== same) void app.close();
    await (same ?? new ActionDialog(form)).render({ force: true });
  }

  override get title(): string {
    const { actor, asked } = this.#form;
    const what = actor?.items.get(asked.item ?? "")?.name ?? t(`Command.${asked.kind}`);
    return actor ? t("Dialog.Title", { name: nameOf(actor.uuid), what }) : what;
  }

  protected override async _prepareContext(): Promise<object> {
    this.#previewed = this.#form.preview();
    const { id, icon, targeted = false } = this.#form.rule;
    const rolls = this.#previewed.preview.rolls || id === "attack";
    const button = rolls
      ? { icon: "fa-solid fa-dice-d20", label: t("Dialog.Roll") }
      : { icon, label: t(`Command.${id}`) };
    return { ...dialogView(this.#previewed, targeted, this.#unfolded), button, rootId: this.id };
  }

  protected override async _onFirstRender(): Promise<void> {
    this.element.addEventListener("input", (event) => this.#storeInput(event));
    this.element.addEventListener("toggle", (event) => this.#rememberFold(event), true);
    const hook = Hooks.on("targetToken", (user) => {
      if (user !== game.user) return;
      for (const id of TARGET_INPUTS) Reflect.deleteProperty(this.#form.typed, id);
      this.#redraw();
    });
    this.#closing.signal.addEventListener("abort", () => Hooks.off("targetToken", hook));
    this.#closeOnDeletion();
    this.element.querySelector<HTMLElement>("[type=submit]")?.focus();
  }

  protected override async _onRender(): Promise<void> {
    const previewed = this.#previewed;
    const advice = this.element.querySelector(".lf-advice");
    void this.#showOdds(previewed);
    if (previewed.preview.refusal) return;
    void Promise.all(FEATURES.map((feature) => feature.advise?.(previewed))).then((notes) => {
      if (advice && previewed === this.#previewed) advice.innerHTML = notes.join("");
    });
  }

  protected override _onClose(): void {
    this.#closing.abort();
    this.#oddsJob?.abort();
  }

  /** Shows the odds. The old ones stay, dimmed, until the new ones are ready. */
  async #showOdds(previewed: CommandPreview): Promise<void> {
    this.#oddsJob?.abort();
    const { signal } = (this.#oddsJob = new AbortController());
    const container = this.element.querySelector(".lf-odds-place");
    if (!container) return;
    container.ariaBusy = "true";
    const hasOdds = this.#form.rule.targeted && showsOdds() && !previewed.preview.refusal;
    for await (const table of hasOdds ? oddsTables(previewed, signal) : [""]) {
      if (signal.aborted) return;
      container.innerHTML = table;
      container.ariaBusy = "false";
    }
  }

  #closeOnDeletion(): void {
    const { actor, asked } = this.#form;
    const subjects = [actor, actor?.token, actor?.items.get(asked.item ?? "")].map((each) => each?.uuid);
    for (const name of ["deleteActor", "deleteToken", "deleteItem"] as const) {
      const hook = Hooks.on(name, ({ uuid }: { uuid: string }) => void (subjects.includes(uuid) && this.close()));
      this.#closing.signal.addEventListener("abort", () => Hooks.off(name, hook));
    }
  }

  #redraw(parts = ["fields", "summary"]): void {
    if (this.rendered && !this.#sent) void this.render({ parts });
  }

  #storeInput({ target }: Event): void {
    // Only the form's own inputs fire this event.
    const { name, type, value, checked } = target as HTMLInputElement;
    this.#form.typed[name] =
      type === "checkbox" ? checked : type === "number" ? (value === "" ? 0 : Number(value)) : value;
    // A box that is being typed in is left alone.
    this.#redraw(type === "number" || type === "text" ? ["summary"] : undefined);
  }

  #rememberFold({ target }: Event): void {
    // Only a `<details>` element fires this event.
    const { open, dataset } = target as HTMLDetailsElement;
    this.#unfolded[open ? "add" : "delete"](dataset.fold ?? "");
  }

  static async #togglePoint(this: ActionDialog, _event: Event, button: HTMLElement): Promise<void> {
    const id = button.dataset.field ?? "";
    if (!Reflect.has(this.#form.typed, id)) {
      inform({ key: "Dialog.ClickTheScene" });
      const point = await pickPoint(this.#closing.signal);
      if (point) this.#form.typed[id] = point;
    } else Reflect.deleteProperty(this.#form.typed, id);
    this.#redraw();
  }

  static async #roll(this: ActionDialog): Promise<void> {
    if (this.#sent) return;
    const { command, preview } = this.#form.preview();
    if (preview.refusal) {
      warn(preview.refusal);
      return this.#redraw();
    }
    this.#sent = true;
    void this.close();
    await this.#form.remember(preview.fields);
    await notifyOnError(() => {
      refuseRetry(command);
      return submit(command);
    });
  }
}
