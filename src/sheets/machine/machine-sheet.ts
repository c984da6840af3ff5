import { act } from "../../apps/action/act.ts";
import { board, openSheetOf } from "../../apps/machines/board.ts";
import { controls } from "../../documents/world.ts";
import { actorAt } from "../../platform/documents.ts";
import { notifyOnError } from "../../platform/notifications.ts";
import { currentRulebook } from "../../platform/settings.ts";
import { templatePath } from "../../platform/system.ts";
import { helplessCondition } from "../../rules/character/conditions.ts";
import { showMenu } from "../actor/actions.ts";
import { LeyfallActorSheet } from "../actor/actor-sheet.ts";
import { commandOf, type Sheet } from "../shared/sheet.ts";

type Owner = Actor.Implementation;

/** Wraps an action so that the crew may use it, as well as the machine's owners. */
function forCrew(action: (machine: Owner, target: HTMLElement, event: PointerEvent) => unknown) {
  return function (this: Sheet<Owner>, event: PointerEvent, target: HTMLElement): void {
    if (controls(game.user, this.document.uuid)) void notifyOnError(() => action(this.document, target, event));
  };
}

function uuidAt(target: HTMLElement): string {
  return target.closest<HTMLElement>("[data-uuid]")?.dataset.uuid ?? "";
}

export class LeyfallMachineSheet extends LeyfallActorSheet {
  static override DEFAULT_OPTIONS = {
    classes: ["lf-machine"],
    position: { width: 780, height: 720 },
    actions: {
      act: forCrew((machine, target, event) => act(machine, commandOf(target), event.shiftKey)),
      menu: forCrew(showMenu),
      openCrew: (_event: PointerEvent, target: HTMLElement) => void openSheetOf(uuidAt(target)),
      leave(_event: PointerEvent, target: HTMLElement): void {
        const person = actorAt(uuidAt(target));
        const carried = person && game.user.isGM && helplessCondition(currentRulebook(), person.fighter);
        if (person) void act(person, { kind: carried ? "lf-takeOut" : "leave" });
      },
    },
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

  protected override contexts() {
    return import("./context.ts");
  }

  protected override async _onRender(...args: Parameters<foundry.applications.sheets.ActorSheetV2["_onRender"]>) {
    await super._onRender(...args);
    if (!controls(game.user, this.document.uuid)) return;
    const buttons = this.element.querySelectorAll("[data-action=act], [data-action=menu]");
    for (const button of buttons) button.removeAttribute("disabled");
  }

  protected override async _onDropActor(_event: DragEvent, person: Owner): Promise<null> {
    await board(person, this.document);
    return null;
  }
}
