import type { LeyfallApi } from "leyfall/api";
import type { Attack, Command, Play, RuleSet } from "leyfall/rules";

declare module "leyfall/rules" {
  interface States {
    /** `used` counts the second winds since the fighter last rested. */
    "second-wind": { used: number };
  }
}

const MELEES_IN_AN_HOUR = 240;

export function secondWind(rules: LeyfallApi["rules"]): RuleSet {
  const option = rules.toggleOption({ id: "secondWind", group: "secondWind" });

  /** Regains 2D6 S.D.C., less 2 for each earlier second wind. */
  function catchBreath(play: Play, command: Command): undefined {
    const fighter = play.fighter(command.actor);
    if (rules.hasCondition(fighter, "winded"))
      throw new rules.RuleError("SecondWind.Winded", { who: rules.who(fighter) });
    rules.spendActions(play, fighter, 1);
    const state = rules.stateOf(fighter, "second-wind");
    const terms = [play.roll("secondWind", fighter, "2D6")];
    if (state.used) terms.push(rules.term("SecondWind.Tired", -2 * state.used));
    const rolled = terms.reduce((sum, { value }) => sum + value, 0);
    const points = Math.max(0, Math.min(rolled, rules.statOf(fighter, "sdc") - fighter.system.sdc.value));
    fighter.system.sdc.value += points;
    state.used += 1;
    rules.addCondition(play, fighter, "winded");
    play.show({ key: "SecondWind.Roll", data: { rolled }, terms });
    play.conclude("SecondWind.Regains", { points });
  }

  /** `rollStrike` rolls a d20 under Core and percentile dice under Mercury, where 01 to 05 counts as a natural 20. */
  function strikeWinded({ play, attacker, blows }: Attack, rollStrike: () => void): void {
    // When a machine attacks, it is the pilot or gunner who may be winded.
    const person = rules.operatorOf(play, attacker);
    if (!rules.hasCondition(person, "winded")) return rollStrike();
    for (const blow of blows) blow.terms.push(rules.term("Condition.winded", -2));
    rollStrike();
    if (!blows.some(({ natural }) => natural === 20)) return;
    rules.removeCondition(play, person, "winded");
    play.conclude("SecondWind.Rallies");
  }

  return {
    id: "second-wind",
    options: [option],
    when: option.of,
    state: { used: 0 },
    conditions: [{ id: "winded", icon: "systems/leyfall/icons/heart-beats.svg", brief: true }],
    commands: [
      {
        id: "secondWind",
        icon: "fa-solid fa-lungs",
        quick: true,
        offered: (fighter, item) => !item && fighter.system.sdc.value < rules.statOf(fighter, "sdc"),
        open: catchBreath,
      },
    ],
    attack: [{ id: "windedStrike", stage: "roll", wrap: "strikeRoll", run: strikeWinded }],
    upkeep: [
      {
        id: "secondWindsReturn",
        stage: "timers",
        run({ fighter, melees }) {
          if (melees >= MELEES_IN_AN_HOUR) rules.stateOf(fighter, "second-wind").used = 0;
        },
      },
    ],
  };
}
