import { helplessCondition } from "../character/conditions.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { RuleError } from "../errors.ts";
import { who } from "../message.ts";
import { unseat } from "./boarding.ts";
import { machineAround } from "./crew.ts";

/** The dead and helpless cannot leave a machine by themselves, so the GM takes them out. */
export const takeOutRules: RuleSet = {
  id: "lf-takeOut",
  commands: [
    {
      id: "lf-takeOut",
      icon: "fa-solid fa-right-from-bracket",
      gmOnly: true,
      quick: true,
      offered: (fighter, item, book) =>
        !item && fighter.system.aboard.machine !== "" && helplessCondition(book, fighter) !== undefined,
      open(play, command) {
        const person = play.fighter(command.actor);
        if (!person.system.aboard.machine) throw new RuleError("Refusal.NotAboard", { who: who(person) });
        const machine = machineAround(person, (id) => play.find(id));
        unseat(play, machine, person);
        play.conclude("Outcome.TakenOut");
        return undefined;
      },
    },
  ],
};
