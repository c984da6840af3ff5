import { linkTo } from "../../apps/machines/board.ts";
import { controls } from "../../documents/world.ts";
import { actorAt } from "../../platform/documents.ts";
import { t } from "../../platform/localize.ts";
import { currentRulebook } from "../../platform/settings.ts";
import { helplessCondition } from "../../rules/character/conditions.ts";
import type { RuleOptions } from "../../rules/engine/options.ts";
import { safetySwitches, seatCount } from "../../rules/machines/boarding.ts";
import { occupants, type Machine } from "../../rules/machines/crew.ts";
import { SEATS, type Seat } from "../../rules/machines/fields.ts";

function vacancy(machine: Machine, seat: Seat, free: number): string | undefined {
  if (free <= 0) return undefined;
  const { stockPilot, level } = machine.system;
  if (seat === "pilot" && stockPilot.present) return t("Machine.StockPilot", { level });
  return free === 1 ? t("Machine.EmptySeat") : t("Machine.EmptySeats", { count: free });
}

/** The command that gets someone out. The helpless cannot climb, so the GM takes them out. */
export function wayOut(person: Actor.Implementation) {
  return game.user.isGM && helplessCondition(currentRulebook(), person.plain) ? "lf-takeOut" : "leave";
}

/** A row for each occupant, and one for the free seats of each kind. */
export function seatRows(machine: Machine) {
  return SEATS.flatMap((seat) => {
    const label = t(`Machine.Seat.${seat}`);
    const aboard = occupants(machine, (id) => actorAt(id)?.plain, seat).flatMap(({ id }) => actorAt(id) ?? []);
    const empty = vacancy(machine, seat, seatCount(machine, seat) - aboard.length);
    const rows = aboard.map((person) => {
      const link = linkTo(person);
      const kind = wayOut(person);
      const leave = controls(game.user, link.uuid) && {
        text: t(`Command.${kind}`),
        label: t(kind === "leave" ? "Machine.Leave" : "Machine.TakeOut", { name: link.name }),
      };
      return { key: link.uuid, label, ...link, leave };
    });
    return [...rows, ...(empty ? [{ key: seat, label, empty }] : [])];
  });
}

export function switchRows(machine: Machine, options: RuleOptions) {
  return safetySwitches(machine, options).map((id) => ({
    id,
    on: machine.system.safety[id],
    label: t(`Data.machine.safety.${id}.label`),
    hint: t(`Data.machine.safety.${id}.hint`),
    given: JSON.stringify({ switch: id }),
  }));
}
