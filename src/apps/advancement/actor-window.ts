import { notifyOnError } from "../../platform/notifications.ts";
import { currentRulebook } from "../../platform/settings.ts";
import { templatePath } from "../../platform/system.ts";
import type { BuildContext } from "../../rules/advancement/advance.ts";
import { ignoreSecondClick } from "../kit/double-click.ts";
import type { Library } from "./library.ts";
import { Picker } from "./picker.ts";

const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;

type Handler = (target: HTMLElement) => unknown;

const LONGEST_CLICK_MS = 600;

export function templateParts(template: string, ...partials: string[]) {
  const path = (name: string) => templatePath(`advancement/${name}`);
  return { body: { template: path(template), templates: partials.map(path), scrollable: [".lf-main", ".lf-picks"] } };
}

/** A window for one actor and the item library. It redraws as the actor changes, and makes one change at a time. */
export abstract class ActorWindow extends HandlebarsApplicationMixin(ApplicationV2) {
  static override DEFAULT_OPTIONS = { classes: ["leyfall", "lf-advancement"], window: { resizable: true } };

  protected readonly picker = new Picker();
  #queue: Promise<unknown> = Promise.resolve();
  #clickEnded: Promise<unknown> = Promise.resolve();
  #closed = false;

  constructor(
    readonly actor: Actor.Implementation,
    protected readonly library: Library,
    id: string,
  ) {
    super({ id });
  }

  /** What each `data-action` does. */
  protected abstract handlers(): Record<string, Handler>;

  protected get buildContext(): BuildContext {
    return { book: currentRulebook(), catalogue: this.library.catalogue };
  }

  /** Runs changes one after another, so that quick clicks neither lose a change nor make it twice. */
  protected enqueue(change: () => unknown): void {
    const turn = this.#queue.then(() => !this.#closed && this.actor.isOwner && notifyOnError(change));
    this.#queue = turn.catch((error: unknown) => console.error(error));
  }

  protected override _onClickAction(event: PointerEvent, target: HTMLElement): void {
    ignoreSecondClick(event);
    const { action = "" } = target.dataset;
    const entry = this.library.catalogue.find(
      ({ id }) => id === target.closest<HTMLElement>("[data-entry]")?.dataset.entry,
    );
    if (action === "read") void (entry && this.library.readableCopyOf(entry))?.sheet?.render(true);
    else this.enqueue(() => this.handlers()[action]?.(target));
  }

  protected override async _onFirstRender(context: never, options: never): Promise<void> {
    await super._onFirstRender(context, options);
    // A held key would go on to press the button that replaces this one.
    this.element.addEventListener("keydown", (event) => {
      if (event.repeat && event.key === "Enter") event.preventDefault();
    });
    this.element.addEventListener("pointerdown", ({ target }) => {
      if (!(target instanceof Element) || !target.closest("button")) return;
      this.#clickEnded = new Promise((resolve) => {
        this.element.addEventListener("click", resolve, { once: true });
        setTimeout(resolve, LONGEST_CLICK_MS);
      });
    });
  }

  /** Waits for a click to end. Pressing a button saves the focused input, and that redraw would lose the click. */
  protected override async _renderHTML(context: never, options: never) {
    await this.#clickEnded;
    return super._renderHTML(context, options);
  }

  protected override async _onRender(context: never, options: never): Promise<void> {
    await super._onRender(context, options);
    this.actor.apps[this.id] = this;
    this.picker.bind(this.element);
  }

  protected override _onClose(options: never): void {
    super._onClose(options);
    this.#closed = true;
    Reflect.deleteProperty(this.actor.apps, this.id);
  }
}
