import type { Data } from "../../shared/objects.ts";
import { ApplicationV2 } from "../apps/application.ts";
import { type Child, redraw } from "../apps/dom.ts";
import { throttled } from "../core/activity.ts";
import { internal, ui } from "../core/state.ts";

/** A piece of the table's own interface, drawn by hand. It is an application so that render hooks fire. */
export class Panel extends ApplicationV2 {
  /** The document types whose changes redraw the panel. */
  protected watches: string[] = [];

  protected draw(): Child[] | Promise<Child[]> {
    return [];
  }
  /** Whether the panel is still up to date after a watched document has changed, and so needs no redraw. */
  protected isCurrent(): boolean {
    return false;
  }
  override async _renderHTML(): Promise<Child[]> {
    return this.draw();
  }
  override _replaceHTML(children: Child[], content: HTMLElement): void {
    const scrolled = content.querySelector(".scrollable")?.scrollTop ?? 0;
    redraw(content, ...children);
    content.querySelector(".scrollable")?.scrollTo(0, scrolled);
  }
  override async _onFirstRender(): Promise<void> {
    if (!this.watches.length) return;
    const renderSoon = throttled(() => this.isCurrent() || this.render());
    internal.watchers.add((documents, options) => {
      if (options.render !== false && documents.some((one) => this.watches.includes(one.documentName))) renderSoon();
    });
  }
}

export class AbstractSidebarTab extends Panel {
  static tabName = "";
  static override DEFAULT_OPTIONS: Data = {
    tag: "section",
    classes: ["sidebar-tab"],
    window: { frame: false, positioned: false },
  };

  get tabName(): string {
    return String(Reflect.get(this.constructor, "tabName"));
  }
  override get id(): string {
    return this.tabName;
  }
  get active(): boolean {
    return ui.sidebar?.tabGroups.primary === this.tabName;
  }
  activate(): void {
    ui.sidebar?.changeTab(this.tabName);
  }
  override _insertElement(element: HTMLElement): void {
    super._insertElement(element);
    element.dataset.tab = this.tabName;
    element.classList.toggle("active", this.active);
  }
}
