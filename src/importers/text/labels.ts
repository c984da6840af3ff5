import { letters, vocabulary } from "../slice.ts";
import { ATTRIBUTE_NAMES } from "../values/attributes.ts";
import { STAT_SPELLINGS } from "../values/pools.ts";

const withAffixes = (words: string, before: string, behind = "") =>
  words
    .split(",")
    .flatMap((word) => before.split(",").flatMap((prefix) => behind.split(",").map((suffix) => prefix + word + suffix)))
    .join(",");

/** Labels followed by one value. Only letters count, so "O.C.C." and "occ" are one spelling. */
const FIELDS = {
  ...STAT_SPELLINGS,
  name: "name, character name, full name, npc name, character, weapon name, spell name, item name",
  otherName: "true name, real name, nickname, alias, aliases, code name, aka",
  player: "player, player name, players name, played by",
  race: "race, rcc, species, racial character class, race/rcc",
  occupation: "occ, pcc, class, occupation, character class, occ/rcc, rcc/occ, occ/pcc, occupational character class",
  alignment: "alignment, alignments, align, typical alignment",
  level: `${withAffixes("level,lvl", ",xp,exp,experience,current,character,average,average experience,occ")}, level of experience, average level of experience`,
  experience: "xp, exp, experience, xp points, exp points, experience points, current xp",
  attribute: [
    ...ATTRIBUTE_NAMES.keys(),
    withAffixes("ps,strength", "robotic,robot,supernatural,augmented,bionic"),
    "speed attribute",
  ]
    .filter((word) => word !== "speed")
    .join(","),
  speed: "speed, speeds, maximum speed, max speed, top speed",
  groundSpeed:
    "running, running speed, driving, ground speed, land speed, driving on the ground, speed running, ground, land",
  airSpeed: "flying, flying speed, flight, flight speed, air speed, speed flying",
  waterSpeed: "water speed, swimming speed, underwater, water, underwater speed",
  hpSdc: "hp/sdc, hit points/sdc, hit points and sdc, hp and sdc",
  sdcHp: "sdc/hp, sdc/hit points, sdc and hit points, sdc and hp",
  actions: `${withAffixes("attacks,actions,attacks/actions", ",number of,no of,of,total,melee,hth,hand to hand", "per melee,per melee round,per round,melee")}, ${withAffixes("attacks,actions", "number of,no of,of,total,hth")}, actions, melee actions, apm, melees, att, atts, atks`,
  style:
    withAffixes("hand to hand,hth,h2h", "", ",type,style,skill,combat,combat skill") +
    ", combat training, fighting style, combat style",
  bonus: `${withAffixes("strike,parry,dodge,initiative,init,roll,disarm,entangle,pull,pull punch,perception,auto dodge,automatic dodge,parry/dodge,strike/parry,strike/parry/dodge,parry and dodge,roll with punch,roll with impact,roll w punch,roll w impact,roll with punch/fall,roll with punch/fall/impact,restrain punch", ",to,bonus to", ",bonus")}, roll w/ punch/fall/impact, roll w/ punch/fall, ddg, damage bonus, bonus to damage, to damage, dmg bonus`,
  damage: "damage, dmg, dam, damage per shot, damage per blast, sdc damage, damage sdc, weapon damage",
  megaDamage: "mega-damage, md, md damage, damage md, mdc damage",
  range: withAffixes("range,rng", ",effective,maximum,max,maximum effective,max effective,eff", ",throwing,thrown"),
  payload:
    "payload, ammo, ammunition, shots, capacity, clip, magazine, feed, duration of charge, ammo capacity, charges, magazine size, clip size, magazine capacity, shots per clip",
  rateOfFire: "rate of fire, rof",
  blastRadius: "blast radius, radius, area of effect",
  weaponUse: "wp for use, wp required, required wp",
  duration: "duration",
  savingThrow: "saving throw, save",
  baseSkill: "base skill, base, base percentage, percentage",
  weight: "weight, wt",
  cost: "cost, price, black market cost, black market price, market cost, market price, cs cost, cost to buy, purchase price, retail price",
  model: "model, model type, model number, vehicle type",
  crew: "crew",
};

/** Labels that head a list or a passage. */
const SECTIONS = {
  attributes:
    "attributes, stats, attribute, the eight attributes, typical attributes, average attributes, attributes of note, physical attributes, statistics",
  requirements:
    withAffixes("requirements,requirement,req,reqs,minimums", ",attribute,minimum attribute,occ") +
    ", minimum attributes",
  modifiers: withAffixes("bonuses,modifiers,bonus,adjustments", "attribute,racial attribute,stat"),
  combat: `${withAffixes("bonuses", ",combat,occ,rcc,racial,other,special,total,hth,hand to hand,natural,additional")}, bonus, special bonus, occ bonus, combat, combat stats, combat data, combat abilities, combat skills, combat info, combat information, saving throws, saves, saving throw bonuses, save bonuses`,
  attacks:
    "attacks, attack, natural attacks, natural weapons, special attacks, melee attacks, hand to hand damage, hth damage, attack damage",
  skills: `${withAffixes("skills", ",occ,rcc,occ related,rcc related,related,secondary,other,known,notable,mos,elective,scholastic,natural,common,racial,typical,primary,physical", ",of note")}, skill list, skills known`,
  proficiencies: "weapon proficiencies, wps, weapon skills, proficiencies",
  weapons:
    "weapons, weapon, weapons of note, armament, armaments, favorite weapons, favorite weapon, weapons carried, sidearm, primary weapon, secondary weapon, modern weapons, ancient weapons, melee weapons, ranged weapons",
  weaponSystems: "weapon systems, weapons systems, weapon system",
  armor: withAffixes("armor,armour", ",body,personal", ",worn,type"),
  equipment: `${withAffixes("equipment,gear", ",standard,other,special,personal,carried,weapons and,weapons,armor and,weapons armor and", ",of note")}, possessions, inventory, weapons and armor, weapons armor, armor and weapons, equipment and weapons, magic items`,
  locations:
    withAffixes("mdc,mega-damage,sdc", "", "by location,by locations,per location,locations") +
    ", location mdc, location sdc, mdc breakdown, locations, hit locations, armor by location",
  spells:
    "magic, magic knowledge, spells, spell knowledge, spells known, known spells, magic powers, magic abilities, invocations, spell list",
  psionics: "psionics, psionic powers, psionic abilities, psychic powers, psi powers",
  abilities: withAffixes("abilities", ",natural,special,occ,rcc,racial,special occ,special rcc"),
  general:
    "general information, general, statistical data, basic information, personal information, vital statistics, personal data, quick stats, vitals",
  remark:
    "age, sex, gender, height, ht, size, width, length, eyes, hair, money, credits, disposition, personality, appearance, description, background, history, bio, biography, notes, note, gm note, habitat, allies, enemies, life span, lifespan, average life span, vulnerabilities, weaknesses, insanity, insanities, cybernetics, bionics, chi, origin, rank, experience table, xp table, experience chart, experience levels, invoke trust/intimidate, trust/intimidate, charm/impress, next level xp, next level, value, tactics, quote, languages",
  machineRemark: "power system, power source, cargo, flying range",
  itemRemark:
    "primary purpose, secondary purpose, purpose, mobility, manufacturer, availability, missile type, caliber, cartridge, penalties, prowl penalty, movement penalty",
};

export type Label = keyof typeof FIELDS | keyof typeof SECTIONS;

const LABELS = vocabulary<Label>({ ...FIELDS, ...SECTIONS });

export const lookUp = (text: string): Label | undefined =>
  /\d(?!h)/i.test(text) ? undefined : LABELS.get(letters(text));

export const takesOneValue = (label: Label): boolean => label in FIELDS;

/** Labels whose value is a list in which a colon may be part of a name. */
export const LISTS = new Set<Label | undefined>([
  "skills",
  "proficiencies",
  "weapons",
  "armor",
  "equipment",
  "spells",
  "psionics",
  "locations",
  "weaponUse",
]);

/** Labels that are often the last word of a longer one: "Claw Damage", "Critical Strike". */
export const WEAK = new Set<Label | undefined>([
  "damage",
  "bonus",
  "name",
  "attacks",
  "baseSkill",
  "savingThrow",
  "groundSpeed",
  "airSpeed",
  "waterSpeed",
  "spells",
  "psionics",
  "armor",
  "weapons",
  "blastRadius",
  "model",
  "general",
  "payload",
]);
