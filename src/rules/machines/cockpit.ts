import type { Derivation } from "../engine/derive.ts";
import { COMBAT_BONUSES } from "../stats.ts";
import type { Command } from "../engine/command.ts";
import { choicesOf } from "../engine/form.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { phrase } from "../message.ts";
import { statOf, type ActorData, type Fighter } from "../fighter.ts";
import { machineAround } from "./crew.ts";
import { cockpitLife } from "./options.ts";
import { termsToSave } from "../saves/saves.ts";

const WASTING = ["ps", "pp", "spd"] as const;
const DAYS = { week: 7, wasting: 21, recovery: 14 };
const INSANITY_SAVE = 12;
const OBSESSION = { combat: -1, skills: -12 };

function isWasted({ system }: ActorData): boolean {
  return WASTING.some((attribute) => system.cockpit.wasted[attribute] > 0);
}

function addWasting({ fighter, add }: Derivation): void {
  for (const attribute of WASTING) {
    const lost = Math.min(fighter.system.cockpit.wasted[attribute], Math.max(0, statOf(fighter, attribute) - 1));
    add(attribute, phrase("Term.CockpitWasting"), -lost);
  }
}

function addObsession({ fighter, world, add }: Derivation): void {
  if (!fighter.system.cockpit.obsessed || machineAround(fighter, (id) => world.actor(id))) return;
  const label = phrase("Term.Obsession");
  for (const bonus of COMBAT_BONUSES) if (bonus !== "actions") add(bonus, label, OBSESSION.combat);
  add("skills", label, OBSESSION.skills);
}

/** The pilot saves against obsession for each week inside. After three weeks, P.S., P.P. and Spd drop, once. */
function stayInside(play: Play, pilot: Fighter, days: number): void {
  const { cockpit } = pilot.system;
  const weeksPassed = () => Math.max(0, Math.floor((cockpit.days - 1) / DAYS.week));
  const before = weeksPassed();
  Object.assign(cockpit, { days: Math.min(100_000, cockpit.days + days), exercised: 0 });
  play.conclude("Outcome.DaysInside", { count: cockpit.days });
  for (let week = before; week < weeksPassed() && !cockpit.obsessed; week++) {
    const { total } = play.check("obsession", pilot, termsToSave(play, pilot, { save: "insanity" }), {
      needs: INSANITY_SAVE,
    });
    cockpit.obsessed = total < INSANITY_SAVE;
    if (cockpit.obsessed) play.conclude("Outcome.Obsessed");
  }
  if (cockpit.days <= DAYS.wasting || isWasted(pilot)) return;
  for (const attribute of WASTING) cockpit.wasted[attribute] = play.roll("wasting", pilot, "1D4").value;
  play.conclude("Outcome.Wastes", cockpit.wasted);
}

function exercise(play: Play, pilot: Fighter, days: number): void {
  const { cockpit } = pilot.system;
  Object.assign(cockpit, { days: 0, exercised: isWasted(pilot) ? cockpit.exercised + days : 0 });
  if (!isWasted(pilot)) return play.conclude("Outcome.StretchesLegs");
  if (cockpit.exercised < DAYS.recovery) {
    return play.conclude("Outcome.Exercises", { count: DAYS.recovery - cockpit.exercised });
  }
  Object.assign(cockpit, { exercised: 0, wasted: { ps: 0, pp: 0, spd: 0 } });
  play.conclude("Outcome.FitAgain");
}

function passTime(play: Play, command: Command): undefined {
  const pilot = play.fighter(command.actor);
  const { cockpit } = pilot.system;
  const ways = ["inside", "exercise", ...(cockpit.obsessed ? ["cure"] : [])];
  const { id } = play.form.select("spent", choicesOf("Machine.Spent", ways), { buttons: true });
  if (id === "cure") {
    cockpit.obsessed = false;
    return void play.conclude("Outcome.ObsessionEnds");
  }
  const days = play.form.number("days", DAYS.week, { min: 1, max: 365 });
  if (id === "inside") stayInside(play, pilot, days);
  else exercise(play, pilot, days);
}

export const cockpitRules: RuleSet = {
  id: "cockpit",
  when: cockpitLife.of,
  derive: [
    { id: "cockpitWasting", stage: "limits", run: addWasting },
    { id: "obsession", stage: "totals", run: addObsession },
  ],
  commands: [
    {
      id: "cockpitTime",
      icon: "fa-solid fa-calendar-days",
      offered(fighter, item) {
        const { aboard, cockpit } = fighter.system;
        const relevant = aboard.machine !== "" || cockpit.days > 0 || cockpit.obsessed || isWasted(fighter);
        return !item && relevant && [{ minor: true }];
      },
      open: passTime,
    },
  ],
};
