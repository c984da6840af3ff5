import type { Attack } from "../attack/attack-context.ts";
import { hasTag } from "../attack/tags.ts";
import { choiceOption, type When } from "../engine/options.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { RuleError } from "../errors.ts";
import { who } from "../message.ts";
import type { Fighter } from "../fighter.ts";
import { operatorOf } from "../machines/crew.ts";
import { addMark, hasMark, markValue, removeMark } from "../marks.ts";
import { bandOf } from "../numbers.ts";
import { isMage, isMagic, type Power } from "./caster.ts";
import { powerBeingCast } from "./concentration.ts";

export const castingRate = choiceOption({ id: "castingRate", group: "powers" }, ["tiered", "onePerRound"]);
export const isTiered: When = (options) => castingRate.of(options) === "tiered";

/** One use of a power. */
export interface PowerUse {
  play: Play;
  caster: Fighter;
  power: Power;
  /** Throws a refusal, unless the user chose in the dialog to ignore limits. */
  refuse(key: string, data?: RuleError["data"]): void;
}

/** How long a power takes: actions now, and whole melees before it can be released. */
export interface Timing {
  actions: number;
  melees: number;
}

/** Works out a power's timing, given the melees that its trance or ceremony takes, and counts it against the melee. */
export type CastingRule = (use: PowerUse, preparation: number) => Timing;

const CASTING_MELEES = [
  { from: 7, melees: 1 },
  { from: 11, melees: 2 },
];

/** The whole melees that a spell of some level takes; none for a quick one. */
export function castingMelees(level: number): number {
  return bandOf(CASTING_MELEES, level)?.melees ?? 0;
}

/** The second quick spell of a melee needs an action of rest after the first, and pays for it if it has had none. */
function quickSpellActions(caster: Fighter): number {
  const spent = caster.melee?.now.spent ?? 0;
  const gatheredAt = markValue(caster, "gatheredAt");
  if (gatheredAt !== undefined) return spent < gatheredAt ? 2 : 1;
  addMark(caster, "gatheredAt", spent + 2);
  return 1;
}

/** The melees that a spell takes, by its level or its ceremony. Casting in silence doubles them. */
function spellTime({ play, power }: PowerUse, preparation: number): { silent: boolean; melees: number } {
  const silent = play.form.toggle("silent");
  if (silent) play.say("Line.Silent");
  return { silent, melees: Math.max(castingMelees(power.system.level), preparation) * (silent ? 2 : 1) };
}

export const tieredCasting: CastingRule = (use, preparation) => {
  const { caster, power, refuse } = use;
  const data = { who: who(caster) };
  if (!isMagic(power)) {
    if (hasMark(caster, "magic")) refuse("Refusal.MagicMelee", data);
    addMark(caster, "conventional");
    return { actions: 1, melees: preparation };
  }
  const { silent, melees } = spellTime(use, preparation);
  const wholeMelee = silent || melees > 0;
  const second = hasMark(caster, "spellCast");
  if (hasMark(caster, "conventional")) refuse("Refusal.ConventionalMelee", data);
  if (hasMark(caster, "spellsSpent")) refuse("Refusal.NoMoreSpells", data);
  else if (second && wholeMelee) refuse("Refusal.NeedsWholeMelee", { ...data, name: power.name });
  addMark(caster, "magic");
  addMark(caster, wholeMelee || second ? "spellsSpent" : "spellCast");
  return { actions: wholeMelee ? 1 : quickSpellActions(caster), melees };
};

/** One power is begun in a melee and one takes effect, so a slow spell can follow straight on from the last. */
export const onePerRoundCasting: CastingRule = (use, preparation) => {
  const { caster, power, refuse } = use;
  const melees = isMagic(power) ? spellTime(use, preparation).melees : preparation;
  if (hasMark(caster, "powerUsed") || (!melees && hasMark(caster, "powerReleased")))
    refuse("Refusal.OnePower", { who: who(caster) });
  addMark(caster, "powerUsed");
  return { actions: 1, melees };
};

export function countRelease({ play, caster }: PowerUse): void {
  if (!isTiered(play.book.options)) addMark(caster, "powerReleased");
}

/** A fighter who has declared magic cannot attack that melee, except by abandoning a slow spell or the declaration. */
function refuseAttackInMagicMelee({ play, attacker, blow, counter }: Attack): void {
  if (hasTag(blow, "power") || !attacker.melee) return;
  const person = operatorOf(play, attacker);
  if (hasMark(attacker, "magic") && !counter) {
    const free = powerBeingCast(person) !== undefined || play.form.toggle("breakDeclaration");
    if (!free) throw new RuleError("Refusal.MagicMelee", { who: who(attacker) });
    removeMark(attacker, "magic");
  }
  if (isMage(person)) addMark(attacker, "conventional");
}

function mayDeclare(fighter: Fighter): boolean {
  const undecided = !hasMark(fighter, "magic") && !hasMark(fighter, "conventional");
  return fighter.melee !== undefined && undecided && isMage(fighter) && !powerBeingCast(fighter);
}

export const declarationRules: RuleSet = {
  id: "declaration",
  when: isTiered,
  options: [castingRate],
  attack: [{ id: "declaration", stage: "limits", run: refuseAttackInMagicMelee }],
  commands: [
    {
      id: "declareMagic",
      icon: "fa-solid fa-hat-wizard",
      quick: true,
      offered: (fighter, item) => !item && mayDeclare(fighter),
      open(play, command) {
        const caster = play.fighter(command.actor);
        if (!mayDeclare(caster)) throw new RuleError("Refusal.NothingToDeclare", { who: who(caster) });
        addMark(caster, "magic");
        play.conclude("Outcome.DeclaresMagic");
        return undefined;
      },
    },
  ],
};
