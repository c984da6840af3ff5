import { helplessCondition, removeCondition } from "../character/conditions.ts";
import type { Command } from "../engine/command.ts";
import type { Choice } from "../engine/answers.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { RuleError } from "../errors.ts";
import { phrase, total, who } from "../message.ts";
import { hasCondition, itemsOf } from "../fighter.ts";
import { ratingTerms, skillOf } from "../skills/rating.ts";
import { rollUnder } from "../skills/skill-roll.ts";
import { occupantsOf, commandedMachine } from "./boarding.ts";
import { isMachine, type Machine } from "./crew.ts";
import type { MachineKind } from "./fields.ts";
import { isDestroyed, MAIN_BODY, partsOf } from "./locations.ts";
import { fieldRepair } from "./options.ts";

const ROBOT_SKILLS = ["robotMechanics", "robotElectronics", "mechanicalEngineer"];
const SKILLS: Record<MachineKind, string[]> = {
  powerArmor: ROBOT_SKILLS,
  robot: ROBOT_SKILLS,
  vehicle: ["automotiveMechanics", "aircraftMechanics", "basicMechanics", "mechanicalEngineer"],
  spacecraft: ["spaceshipMechanics", "mechanicalEngineer"],
};

interface Job extends Choice {
  /** It can be done away from a workshop. */
  inField: boolean;
  /** `share` is the most that it restores, as a percent of a part's listed points. */
  mend(share: number): void;
}

function partJobs(play: Play, machine: Machine): Job[] {
  const damaged = partsOf(machine).filter(
    ({ id, pool, max }) => pool.value < max || (id === MAIN_BODY && hasCondition(machine, "dead")),
  );
  return damaged.map((part) => ({
    id: `part:${part.id}`,
    label: part.name,
    inField: !isDestroyed(part),
    mend(share) {
      const gained = Math.max(0, Math.min(part.max - part.pool.value, Math.ceil((part.max * share) / 100)));
      part.pool.value = share === 100 ? part.max : part.pool.value + gained;
      if (part.id === MAIN_BODY) removeCondition(play, machine, "dead");
      play.show({
        key: "Line.PartRegains",
        data: { location: part.name, left: part.pool.value },
        privateTo: machine.id,
      });
    },
  }));
}

function malfunctionJobs({ system }: Machine): Job[] {
  const faults = new Set([...system.malfunctions, ...(system.weaponsFailIn ? ["weapons"] : [])]);
  return [...faults].map((fault) => ({
    id: `fault:${fault}`,
    label: phrase(`Machine.Internal.${fault}`),
    inField: true,
    mend() {
      system.malfunctions = system.malfunctions.filter((each) => each !== fault);
      if (fault === "weapons") system.weaponsFailIn = 0;
    },
  }));
}

function weaponJobs(machine: Machine): Job[] {
  return itemsOf(machine, "gun").flatMap(({ id, name, system: { mount, ammo } }): Job[] => {
    const replace = { id: `replace:${id}`, label: phrase("Machine.Job.replace", { name }), inField: false };
    const rearm = { id: `rearm:${id}`, label: phrase("Machine.Job.rearm", { name }), inField: false };
    const cold = { destroyed: false, offlineFor: 0, run: 0, hotRounds: 0 };
    return [
      ...(mount.destroyed || mount.offlineFor ? [{ ...replace, mend: () => void Object.assign(mount, cold) }] : []),
      ...(ammo.value < ammo.max ? [{ ...rearm, mend: () => void (ammo.value = ammo.max) }] : []),
    ];
  });
}

/** The best of those aboard or targeted makes the roll. */
function rollRepair(play: Play, command: Command, machine: Machine): boolean {
  const people = [...occupantsOf(play, machine), ...command.targets.flatMap(({ id }) => play.find(id) ?? [])];
  const able = people.filter((person) => !helplessCondition(play.book, person));
  const mechanics = able.flatMap((person) =>
    SKILLS[machine.system.kind].flatMap((key) => {
      const skill = skillOf(person, key);
      return skill ? [{ person, skill, terms: ratingTerms(play.book, person, skill) }] : [];
    }),
  );
  const [best] = mechanics.sort((first, second) => total(second.terms) - total(first.terms));
  if (!best) throw new RuleError("Refusal.NoMechanic");
  return rollUnder(play, "repair", best.person, best.skill.name, best.terms).passed;
}

function repair(play: Play, command: Command): undefined {
  const machine = commandedMachine(play, command);
  const jobs = [...partJobs(play, machine), ...malfunctionJobs(machine), ...weaponJobs(machine)];
  if (!jobs.length) throw new RuleError("Refusal.NothingToService", { who: who(machine) });
  const everything: Job = {
    id: "all",
    label: phrase("Machine.Job.all"),
    inField: false,
    mend: (share) => jobs.forEach((each) => each.mend(share)),
  };
  const job = play.form.select("job", [everything, ...jobs]);
  const inWorkshop = !job.inField || play.form.toggle("workshop");
  const mended = inWorkshop || rollRepair(play, command, machine);
  if (mended) job.mend(inWorkshop ? 100 : fieldRepair.of(play.book.options));
  const result = inWorkshop ? "workshop" : mended ? "field" : "failed";
  play.conclude(`Outcome.MachineRepair.${result}`, { job: job.label });
}

export const repairRules: RuleSet = {
  id: "machineRepairs",
  commands: [
    {
      id: "service",
      icon: "fa-solid fa-screwdriver-wrench",
      targeted: true,
      offered: (fighter, item) => !item && isMachine(fighter),
      open: repair,
    },
  ],
};
