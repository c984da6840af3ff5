import type { Command } from "../engine/command.ts";
import type { RuleOptions } from "../engine/options.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { RuleError } from "../errors.ts";
import { who } from "../message.ts";
import { itemsOf, type ActorData } from "../fighter.ts";
import { experienceTable } from "./options.ts";

/** The experience needed for the next level, by the class's table or the usual one. Undefined past the table's end. */
export function nextLevelAt(actor: ActorData, options: RuleOptions): number | undefined {
  const next = actor.system.level + 1;
  const own = Object.values(itemsOf(actor, "class")[0]?.system.experience ?? {});
  return own.length ? own.find(({ level }) => level === next)?.points : experienceTable.of(options)[next - 2];
}

export function hasEarnedLevel(actor: ActorData<"character">, options: RuleOptions): boolean {
  return actor.system.experience >= (nextLevelAt(actor, options) ?? Infinity);
}

function award(play: Play, command: Command): undefined {
  const points = play.form.number("experience", 100, { min: -1_000_000 });
  const ids = command.actor ? [command.actor] : command.targets.map(({ id }) => id);
  const earners = ids.map((id) => play.fighter(id)).filter((fighter) => fighter.type === "character");
  if (!earners.length) throw new RuleError("Refusal.NoEarners");
  const shared = earners.length > 1 && play.form.toggle("shareExperience", false, { remember: true });
  const reason = play.form.text("experienceFor").trim();
  const each = shared ? Math.trunc(points / earners.length) : points;
  if (reason) play.report.title = reason;
  play.conclude(earners.length > 1 ? "Outcome.ExperienceEach" : "Outcome.Experience", { points: each });
  for (const earner of earners) {
    const { system } = earner;
    system.experience = Math.max(0, system.experience + each);
    play.say("Line.Experience", { who: who(earner), total: system.experience });
    if (hasEarnedLevel(earner, play.book.options)) {
      play.conclude("Outcome.LevelEarned", { who: who(earner), level: system.level + 1 });
    }
  }
  return undefined;
}

export const experienceRules: RuleSet = {
  id: "experience",
  commands: [
    {
      id: "experience",
      icon: "fa-solid fa-star",
      gmOnly: true,
      offered: (fighter, item) => !item && fighter.type === "character" && [{ minor: true }],
      open: award,
    },
  ],
};
