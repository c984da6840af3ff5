import { isLentTo } from "../../documents/loans.ts";
import { controls } from "../../documents/world.ts";
import { templatePath } from "../../platform/system.ts";
import { LeyfallActorSheet } from "../actor/actor-sheet.ts";
import { runAction, workings } from "../shared/shell.ts";

export class LeyfallMachineSheet extends LeyfallActorSheet {
  static override DEFAULT_OPTIONS = {
    classes: ["lf-machine"],
    position: { width: 780, height: 720 },
  };

  static override PARTS = {
    header: { template: templatePath("machines/header") },
    tabs: { template: templatePath("sheets/tabs") },
    fight: { template: templatePath("machines/fight") },
    details: { template: templatePath("machines/details") },
    gear: { template: templatePath("sheets/gear") },
    notes: { template: templatePath("sheets/notes") },
  };

  static override TABS = {
    primary: {
      tabs: ["fight", "details", "gear", "notes"].map((id) => ({ id })),
      initial: "fight",
      labelPrefix: "LEYFALL.Tab",
    },
  };

  protected override poolParts = ["header", "fight"];

  override get isEditable(): boolean {
    return super.isEditable && !isLentTo(game.user, this.document);
  }

  protected override contexts() {
    return import("./context.ts");
  }

  protected override _onClickAction(event: PointerEvent, target: HTMLElement): void {
    runAction(workings?.MACHINE_ACTIONS, this, event, target);
  }

  protected override async _onRender(...args: Parameters<foundry.applications.sheets.ActorSheetV2["_onRender"]>) {
    await super._onRender(...args);
    if (!controls(game.user, this.document.uuid)) return;
    const buttons = this.element.querySelectorAll("[data-action=act], [data-action=menu]");
    for (const button of buttons) button.removeAttribute("disabled");
  }

  protected override async _onDropActor(_event: DragEvent, person: Actor.Implementation): Promise<null> {
    await workings?.board(person, this.document);
    return null;
  }
}
