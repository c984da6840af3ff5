import { act } from "../../apps/action/act.ts";
import { ignoreSecondClick } from "../../apps/kit/double-click.ts";
import { openSheetOf } from "../../apps/machines/board.ts";
import { controls } from "../../documents/world.ts";
import { actorAt } from "../../platform/documents.ts";
import { notifyOnError } from "../../platform/notifications.ts";
import { ACTOR_ACTIONS, showMenu } from "../actor/actions.ts";
import { commandOf, type Sheet } from "../shared/sheet.ts";
import { wayOut } from "./crew-view.ts";

type Owner = Actor.Implementation;

/** Wraps an action so that the crew may use it, as well as the machine's owners. */
function forCrew(action: (machine: Owner, target: HTMLElement, event: PointerEvent) => unknown) {
  return function (this: Sheet<Owner>, event: PointerEvent, target: HTMLElement): void {
    ignoreSecondClick(event);
    if (controls(game.user, this.document.uuid)) void notifyOnError(() => action(this.document, target, event));
  };
}

function uuidAt(target: HTMLElement): string {
  return target.closest<HTMLElement>("[data-uuid]")?.dataset.uuid ?? "";
}

export const MACHINE_ACTIONS = {
  ...ACTOR_ACTIONS,
  act: forCrew((machine, target, event) => act(machine, commandOf(target), event.shiftKey)),
  menu: forCrew(showMenu),
  openCrew: (_event: PointerEvent, target: HTMLElement) => void openSheetOf(uuidAt(target)),
  leave(_event: PointerEvent, target: HTMLElement): void {
    const person = actorAt(uuidAt(target));
    if (person) void act(person, { kind: wayOut(person) });
  },
};
