import type { Attack } from "../../attack/attack-context.ts";
import { isWielded } from "../../close-combat/wielding.ts";
import type { Command } from "../../engine/command.ts";
import { numberOption, type RuleOptions } from "../../engine/options.ts";
import type { Choice } from "../../engine/answers.ts";
import type { Play } from "../../engine/play.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { RuleError } from "../../errors.ts";
import { phrase, type Term } from "../../message.ts";
import { isItem, itemById, itemsOf, statOf, type ActorSystem, type Fighter, type ItemData } from "../../fighter.ts";
import { proficiencyFor } from "../../skills/proficiency.ts";
import { isRolled } from "../../skills/skill-roll.ts";
import { growsByPoints, specialties } from "./options.ts";

type Specialty = ActorSystem["specialties"][number];
type Payment = Choice & { paid: Specialty["paid"]; from?: ItemData<"skill"> };

const optionInfo = { group: "mercurySkills", ours: true, shown: specialties.of };
const specialtyPrice = numberOption({ id: "specialtyPrice", ...optionInfo }, 5, 1, 100);
const iqPerSpecialty = numberOption({ id: "iqPerSpecialty", ...optionInfo }, 2, 1, 20);

const BONUS = { percent: 10, d20: 2 };
const LONGEST_NAME = 60;

function specialtiesIn(fighter: Fighter, item: ItemData | undefined): Specialty[] {
  return fighter.system.specialties.filter((each) => each.item === item?.id);
}

/** A specialty whose skill has been deleted no longer counts against the free ones. */
export function freeSpecialtiesLeft(fighter: Fighter, options: RuleOptions): number {
  const taken = fighter.system.specialties.filter(({ item, paid }) => paid === "free" && itemById(fighter, item));
  return Math.max(0, Math.floor((statOf(fighter, "iq") - 10) / iqPerSpecialty.of(options)) - taken.length);
}

function labelOf({ name }: Specialty) {
  return phrase("Term.Specialty", { name });
}

/** Asks whether the task falls within one of the skill's specialties. */
export function specialtyTerms(play: Play, fighter: Fighter, skill: ItemData): Term[] {
  const known = specialties.of(play.book.options) ? specialtiesIn(fighter, skill) : [];
  if (!known.length) return [];
  const choices = [{ id: "", label: phrase("Field.None") }, ...known.map(({ name }) => ({ id: name, label: name }))];
  const { id } = play.form.select("specialty", choices);
  return known.filter(({ name }) => name === id).map((each) => ({ label: labelOf(each), value: BONUS.percent }));
}

/** A proficiency's specialty is a model of weapon, found by its name. */
function addWeaponSpecialty({ attacker, blows }: Attack): void {
  for (const blow of blows) {
    const weapon = itemById(attacker, blow.item);
    if (!isWielded(weapon)) continue;
    const known = specialtiesIn(attacker, proficiencyFor(attacker, weapon));
    const specialty = known.find(({ name }) => weapon.name.toLowerCase().includes(name.toLowerCase()));
    if (specialty) blow.terms.push({ label: labelOf(specialty), value: BONUS.d20 });
  }
}

function takesSpecialties(item: ItemData | undefined): boolean {
  return isItem(item, "proficiency") || isRolled(item);
}

/** A skill pays with its own points. A proficiency earns none, so any skill's will do. */
function paymentsFor({ book: { options } }: Play, fighter: Fighter, item: ItemData): Payment[] {
  const [count, price] = [freeSpecialtiesLeft(fighter, options), specialtyPrice.of(options)];
  const payers = isItem(item, "skill") ? [item] : itemsOf(fighter, "skill").filter((s) => s.system.practice.points > 0);
  const byPoints = (growsByPoints(options) ? payers : []).map((from): Payment => {
    const data = { price, name: from.name, points: from.system.practice.points };
    const blocked = data.points < price && { blocked: phrase("Refusal.TooFewSkillPoints", data) };
    return { id: `points:${from.id}`, paid: "points", from, label: phrase("Payment.points", data), ...blocked };
  });
  const blocked = !count && { blocked: phrase("Refusal.NoFreeSpecialty") };
  return [
    { id: "free", paid: "free", label: phrase("Payment.free", { count }), ...blocked },
    ...byPoints,
    { id: "granted", paid: "granted", label: phrase("Payment.granted") },
  ];
}

function specialise(play: Play, command: Command): undefined {
  const fighter = play.fighter(command.actor);
  const item = itemById(fighter, command.item);
  if (!item) throw new RuleError("Refusal.NoItem");
  if (!takesSpecialties(item)) throw new RuleError("Refusal.NoSpecialties", { name: item.name });
  const weapon = fighter.items.filter(isWielded).find((each) => proficiencyFor(fighter, each) === item);
  const name = play.form.text(isItem(item, "skill") ? "specialtyName" : "weaponName", weapon?.name).trim();
  const { paid, from, label } = play.form.select("payment", paymentsFor(play, fighter, item));
  if (!name || name.length > LONGEST_NAME) throw new RuleError("Refusal.SpecialtyName", { most: LONGEST_NAME });
  if (specialtiesIn(fighter, item).some((known) => known.name.toLowerCase() === name.toLowerCase()))
    throw new RuleError("Refusal.SpecialtyKnown", { name });
  if (from) from.system.practice.points -= specialtyPrice.of(play.book.options);
  fighter.system.specialties.push({ item: item.id, name, paid });
  play.report.title = item.name;
  play.conclude(paid === "granted" ? "Outcome.SpecialtyGranted" : "Outcome.Specialises", { name });
  if (from) play.say("Line.SpecialtyPaid", { payment: label });
}

function dropSpecialty(play: Play, command: Command): undefined {
  const fighter = play.fighter(command.actor);
  const known = specialtiesIn(fighter, itemById(fighter, command.item));
  if (!known.length) throw new RuleError("Refusal.NothingToGiveUp");
  const choices = known.map((specialty) => ({ id: specialty.name, label: specialty.name, specialty }));
  const { specialty } = play.form.select("specialty", choices);
  fighter.system.specialties = fighter.system.specialties.filter((each) => each !== specialty);
  play.conclude("Outcome.SpecialtyDropped", { name: specialty.name });
}

export const specialtyRules: RuleSet = {
  id: "specialties",
  when: specialties.of,
  options: [specialties, iqPerSpecialty, specialtyPrice],
  attack: [{ id: "specialty", stage: "modifiers", run: addWeaponSpecialty }],
  commands: [
    {
      id: "specialise",
      icon: "fa-solid fa-star",
      offered: (_fighter, item) => takesSpecialties(item) && [{ minor: true }],
      open: specialise,
    },
    {
      id: "dropSpecialty",
      icon: "fa-regular fa-star",
      offered: (fighter, item) => specialtiesIn(fighter, item).length > 0 && [{ minor: true }],
      open: dropSpecialty,
    },
  ],
};
