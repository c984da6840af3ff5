import { numbersOption, numberOption, toggleOption, type Option, type RuleOptions } from "../../engine/options.ts";
import { DAMAGE_TYPES, type DamageType } from "./fields.ts";
import { damageTraits } from "./options.ts";

const optionInfo = { group: "damageTypes", ours: true, shown: damageTraits.of };
const COLUMNS = DAMAGE_TYPES.map((type) => `DamageType.${type}`);

// Projectile, pulse, ion, plasma, particle, laser, HI-laser, magnetic, sonic.
export const typeStrike = numbersOption({ id: "typeStrike", ...optionInfo }, COLUMNS, [0, 0, 1, -1, 0, 2, 2, -1, 0]);
// prettier-ignore
export const typeDamage = numbersOption({ id: "typeDamage", ...optionInfo }, COLUMNS, [100, 100, 75, 125, 100, 75, 75, 100, 100], { min: 0 });
// prettier-ignore
export const typeRange = numbersOption({ id: "typeRange", ...optionInfo }, COLUMNS, [100, 100, 100, 60, 100, 100, 100, 100, 50], { min: 1 });
// prettier-ignore
export const typeDrain = numbersOption({ id: "typeDrain", ...optionInfo }, COLUMNS, [0, 0, 0, 1, 1, 0, 1, 0, 0], { min: 0 });

export function valueForType(option: Option<number[]>, type: DamageType, options: RuleOptions): number {
  return Math.round(option.of(options)[DAMAGE_TYPES.indexOf(type)] ?? 0);
}

export const pulseOnFlesh = numberOption({ id: "pulseOnFlesh", ...optionInfo }, 150, 100, 1000);
export const ionOnElectronics = numberOption({ id: "ionOnElectronics", ...optionInfo }, 200, 100, 1000);
export const piercingPotential = numberOption({ id: "piercingPotential", ...optionInfo }, 125, 100, 1000);
export const beamsInSmoke = numberOption({ id: "beamsInSmoke", ...optionInfo }, 50, 0, 100);
export const particleKnockback = numberOption({ id: "particleKnockback", ...optionInfo }, 50, 0, 100);
export const backwashFeet = numberOption({ id: "backwashFeet", ...optionInfo }, 10, 0, 1000);
export const backwashShare = numberOption({ id: "backwashShare", ...optionInfo }, 25, 0, 100);
export const burnDie = numberOption({ id: "burnDie", ...optionInfo }, 6, 1, 100);
export const burnMelees = numberOption({ id: "burnMelees", ...optionInfo }, 2, 0, 20);
export const compoundStress = toggleOption({ id: "compoundStress", ...optionInfo, ours: false }, false);

export const TYPE_OPTIONS = [
  damageTraits,
  typeStrike,
  typeDamage,
  typeRange,
  typeDrain,
  pulseOnFlesh,
  ionOnElectronics,
  piercingPotential,
  beamsInSmoke,
  particleKnockback,
  backwashFeet,
  backwashShare,
  burnDie,
  burnMelees,
  compoundStress,
];
