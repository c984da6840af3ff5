import { knownAs, nameOf } from "../../documents/names.ts";
import { controls } from "../../documents/world.ts";
import { actorAt } from "../../platform/documents.ts";
import { t } from "../../platform/localize.ts";
import { viewedScene } from "../../platform/scene.ts";
import { isMachine, machineAround } from "../../rules/machines/crew.ts";
import { act } from "../action/act.ts";
import type { Panel } from "../feature.ts";

/** The most machines listed, since a world may hold dozens. Others are boarded by targeting or dragging. */
const MOST_LISTED = 4;

function hasOneSeat({ plain }: Actor.Implementation): boolean {
  return isMachine(plain) && plain.system.seats.gunner + plain.system.seats.passenger === 0;
}

/** Boards at once, unless there is a seat to choose. For someone who is aboard, this changes their seat. */
export function board(person: Actor.Implementation, machine: Actor.Implementation): Promise<void> {
  return act(person, { kind: "board", targets: [{ id: machine.plain.id }] }, hasOneSeat(machine));
}

export async function openSheetOf(uuid: string): Promise<void> {
  const sheet = actorAt(uuid)?.sheet;
  if (sheet instanceof foundry.applications.api.ApplicationV2) await sheet.render({ force: true });
}

function mayOpen(actor: Actor.Implementation): boolean {
  return controls(game.user, actor.uuid) || actor.testUserPermission(game.user, "LIMITED");
}

/** A machine or one of its crew, as another's sheet shows it to this user. */
export function linkTo(actor: Actor.Implementation) {
  const [{ uuid }, known] = [actor, knownAs(actor)];
  return { uuid, name: nameOf(uuid), img: known?.img, opens: known !== undefined && mayOpen(actor) };
}

/** Machines on the scene come first. A GM, who can see every machine in the world, is offered only those. */
function boardableMachines(): Actor.Implementation[] {
  const tokens = viewedScene()?.tokens.filter(({ hidden }) => game.user.isGM || !hidden) ?? [];
  const elsewhere = game.user.isGM ? [] : game.actors.filter(({ id }) => !tokens.some(({ actorId }) => actorId === id));
  const known = [...tokens.flatMap(({ actor }) => actor ?? []), ...elsewhere];
  const open = [...new Set(known)].filter((actor) => {
    if (actor.type !== "machine" || actor.statuses.has("dead") || !mayOpen(actor) || !knownAs(actor)) return false;
    const { plain } = actor;
    return isMachine(plain) && !plain.system.locked;
  });
  return open.slice(0, MOST_LISTED);
}

export const BOARDING_PANEL: Panel = {
  id: "boarding",
  types: ["character", "npc"],
  place: "fight",
  template: "machines/boarding",
  context(document, fighter) {
    if (!fighter || document.pack) return undefined;
    const inside = machineAround(fighter, (id) => actorAt(id)?.plain);
    const machine = inside && actorAt(inside.id);
    if (machine) {
      const seat = t(`Machine.Aboard.${fighter.system.aboard.seat}`);
      return { aboard: { ...linkTo(machine), seat, changes: document.isOwner && !hasOneSeat(machine) } };
    }
    const machines = document.isOwner ? boardableMachines() : [];
    const buttons = machines.map(({ uuid }) => ({ uuid, label: t("Machine.Board", { name: nameOf(uuid) }) }));
    return buttons.length ? { buttons } : undefined;
  },
  actions: {
    board(document, { dataset }) {
      const [person, machine] = [actorAt(document.uuid), actorAt(dataset.uuid ?? "")];
      return person && machine && board(person, machine);
    },
    open: (_document, { dataset }) => openSheetOf(dataset.uuid ?? ""),
  },
};
