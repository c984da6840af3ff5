import { dodgeOffer, runDodge } from "../../close-combat/defences.ts";
import { toggleOption } from "../../engine/options.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { term } from "../../message.ts";
import { dodgeShots, isAimedAtOne } from "../../shooting/defences.ts";

export const dodgeByRange = toggleOption({ id: "dodgeByRange", group: "calledShots" }, false);

const CLOSE = 10;
const PENALTIES = { close: -10, beyond: -5 };

export const dodgingRules: RuleSet = {
  id: "dodgeByRange",
  when: (options) => dodgeByRange.of(options) && dodgeShots.of(options),
  options: [dodgeByRange],
  defences: [
    {
      id: "dodgeShot",
      override: true,
      evasive: true,
      offers(landing, defender) {
        const penalty = term("Term.AgainstShot", landing.blow.feet > CLOSE ? PENALTIES.beyond : PENALTIES.close);
        return isAimedAtOne(landing) ? [dodgeOffer(landing, defender, [penalty])] : [];
      },
      run: (landing, defender, defence) => runDodge(landing, defender, defence),
    },
  ],
};
