import { submit } from "../../chat/send.ts";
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

/** Inputs that describe where the targets are, and so start afresh when the targets change. */
const ABOUT_TARGETS = ["distance", "spray", "width"];

/** The one dialog for every command. It draws whatever inputs the rules read when they try it. */
export class ActionDialog extends HandlebarsApplicationMixin(ApplicationV2) {
  static override DEFAULT_OPTIONS = {
    tag: "form",
    classes: ["leyfall", "lf-action"],
    position: { width: 380, top: 56 },
    form: { handler: ActionDialog.#roll },
    actions: { place: ActionDialog.#place },
  };

  static override PARTS = {
    fields: { template: templatePath("action/fields"), templates: [templatePath("action/field")], scrollable: [""] },
    summary: { template: templatePath("action/summary") },
    // Never redrawn, so that leaving an input by clicking Roll does not lose the click.
    footer: { template: templatePath("action/footer") },
    // Below Roll, which must not move from under the pointer when the odds arrive.
    odds: { template: templatePath("simulator/odds") },
  };

  readonly #draft: CommandForm;
  readonly #unfolded = new Set<string>();
  readonly #closing = new AbortController();
  #weighing: AbortController | undefined;
  #trial: CommandPreview;
  #sent = false;

  constructor(draft: CommandForm) {
    super({ id: `leyfall-action-${draft.key}` });
    this.#draft = draft;
    this.#trial = draft.preview();
  }

  /** One is open at a time. */
  static async open(draft: CommandForm): Promise<void> {
    const { instances } = foundry.applications;
    const same = instances.get(`leyfall-action-${draft.key}`);
    for (const app of instances.values()) if (app instanceof ActionDialog && app !== same) void app.close();
    await (same ?? new ActionDialog(draft)).render({ force: true });
  }

  override get title(): string {
    const { actor, asked } = this.#draft;
    const what = actor?.items.get(asked.item ?? "")?.name ?? t(`Command.${asked.kind}`);
    return actor ? t("Dialog.Title", { name: actor.name, what }) : what;
  }

  protected override async _prepareContext(): Promise<object> {
    this.#trial = this.#draft.preview();
    const { id, icon, targeted = false } = this.#draft.rule;
    const rolls = this.#trial.preview.rolls || id === "attack";
    const button = rolls
      ? { icon: "fa-solid fa-dice-d20", label: t("Dialog.Roll") }
      : { icon, label: t(`Command.${id}`) };
    return { ...dialogView(this.#trial, targeted, this.#unfolded), button, rootId: this.id };
  }

  protected override async _onFirstRender(): Promise<void> {
    this.element.addEventListener("input", (event) => this.#take(event));
    this.element.addEventListener("toggle", (event) => this.#noteFold(event), true);
    const hook = Hooks.on("targetToken", (user) => {
      if (user !== game.user) return;
      for (const id of ABOUT_TARGETS) Reflect.deleteProperty(this.#draft.typed, id);
      this.#redraw();
    });
    this.#closing.signal.addEventListener("abort", () => Hooks.off("targetToken", hook));
    this.#closeOnDeletion();
    this.element.querySelector<HTMLElement>("[type=submit]")?.focus();
  }

  protected override async _onRender(): Promise<void> {
    const trial = this.#trial;
    const advice = this.element.querySelector(".lf-advice");
    void this.#showOdds(trial);
    if (trial.preview.refusal) return;
    void Promise.all(FEATURES.map((feature) => feature.advise?.(trial))).then((notes) => {
      if (advice && trial === this.#trial) advice.innerHTML = notes.join("");
    });
  }

  protected override _onClose(): void {
    this.#closing.abort();
    this.#weighing?.abort();
  }

  /** The old figures stay, dimmed, until the new ones are ready. */
  async #showOdds(trial: CommandPreview): Promise<void> {
    this.#weighing?.abort();
    const { signal } = (this.#weighing = new AbortController());
    const place = this.element.querySelector(".lf-odds-place");
    if (!place) return;
    place.ariaBusy = "true";
    const wanted = this.#draft.rule.targeted && showsOdds() && !trial.preview.refusal;
    for await (const table of wanted ? oddsTables(trial, signal) : [""]) {
      if (signal.aborted) return;
      place.innerHTML = table;
      place.ariaBusy = "false";
    }
  }

  #closeOnDeletion(): void {
    const { actor, asked } = this.#draft;
    const subjects = [actor, actor?.token, actor?.items.get(asked.item ?? "")].map((each) => each?.uuid);
    for (const name of ["deleteActor", "deleteToken", "deleteItem"] as const) {
      const hook = Hooks.on(name, ({ uuid }: { uuid: string }) => void (subjects.includes(uuid) && this.close()));
      this.#closing.signal.addEventListener("abort", () => Hooks.off(name, hook));
    }
  }

  #redraw(parts = ["fields", "summary"]): void {
    if (this.rendered && !this.#sent) void this.render({ parts });
  }

  #take({ target }: Event): void {
    // Only the form's own inputs fire this event.
    const { name, type, value, checked } = target as HTMLInputElement;
    this.#draft.typed[name] =
      type === "checkbox" ? checked : type === "number" ? (value === "" ? 0 : Number(value)) : value;
    // A box that is being typed in is left alone.
    this.#redraw(type === "number" || type === "text" ? ["summary"] : undefined);
  }

  #noteFold({ target }: Event): void {
    // Only a fold fires a toggle.
    const { open, dataset } = target as HTMLDetailsElement;
    this.#unfolded[open ? "add" : "delete"](dataset.fold ?? "");
  }

  static async #place(this: ActionDialog, _event: Event, button: HTMLElement): Promise<void> {
    const id = button.dataset.field ?? "";
    if (!Reflect.has(this.#draft.typed, id)) {
      inform({ key: "Dialog.ClickTheScene" });
      const point = await pickPoint(this.#closing.signal);
      if (point) this.#draft.typed[id] = point;
    } else Reflect.deleteProperty(this.#draft.typed, id);
    this.#redraw();
  }

  static async #roll(this: ActionDialog): Promise<void> {
    if (this.#sent) return;
    const { command, preview } = this.#draft.preview();
    if (preview.refusal) {
      warn(preview.refusal);
      return this.#redraw();
    }
    this.#sent = true;
    void this.close();
    await this.#draft.remember(preview.fields);
    await notifyOnError(() => submit(command));
  }
}
