import type { Command } from "../../engine/command.ts";
import { numbersOption, toggleOption } from "../../engine/options.ts";
import type { Play } from "../../engine/play.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { nonZero, phrase, term, total, who } from "../../message.ts";
import { statOf } from "../../fighter.ts";

export const reactions = toggleOption({ id: "reactions", group: "reactions" }, false);

/** The possible reactions, best first. They differ by whether the party seeks trust or intimidates. */
const RESULTS = {
  trust: ["helpful", "civil", "wary", "menacing", "attacks"],
  intimidate: ["yields", "backsOff", "wary", "menacing", "attacks"],
};

/** One way to approach strangers. `limits` holds the highest total that gives each reaction but the last. */
function conduct(id: string, uses: keyof typeof RESULTS, limits: number[]) {
  const optionInfo = { id: `reactions-${id}`, group: "reactions", ours: true, shown: reactions.of };
  const columns = RESULTS[uses].slice(0, -1).map((result) => `Reaction.${result}`);
  return {
    id,
    uses,
    label: phrase(`Conduct.${id}`),
    table: numbersOption(optionInfo, columns, limits, { order: "level" }),
  };
}

const CONDUCTS = [
  conduct("friendly", "trust", [5, 11, 15, 18]),
  conduct("indifferent", "trust", [3, 8, 14, 17]),
  conduct("threatening", "intimidate", [2, 6, 10, 15]),
  conduct("hostile", "intimidate", [1, 4, 7, 11]),
];

/** Low is favourable, so a bonus is taken off the roll. */
function rollReaction(play: Play, command: Command): undefined {
  const speaker = play.fighter(command.actor);
  const { uses, table, label } = play.form.select("conduct", CONDUCTS, { buttons: true, remember: true });
  const favour = play.form.number("reactionModifier", 0, { min: -20, max: 20 });
  const terms = nonZero([
    play.roll("reaction", speaker, "2D10"),
    term(`Term.Sway.${uses}`, -Math.trunc(statOf(speaker, "trust") / 10)),
    term("Stat.provoke", Math.trunc(statOf(speaker, "provoke") / 10)),
    term("Term.Situation", -favour),
  ]);
  const index = table.of(play.book.options).findIndex((limit) => total(terms) <= limit);
  play.show({ key: "Line.Reaction", data: { who: who(speaker), conduct: label, total: total(terms) }, terms });
  play.conclude(`Outcome.Reaction.${RESULTS[uses].at(index)}`);
}

export const reactionRules: RuleSet = {
  id: "reactions",
  when: reactions.of,
  options: [reactions, ...CONDUCTS.map(({ table }) => table)],
  commands: [
    {
      id: "reaction",
      icon: "fa-solid fa-handshake",
      gmOnly: true,
      offered: (fighter, item) => !item && fighter.type !== "machine" && [{ minor: true }],
      open: rollReaction,
    },
  ],
};
