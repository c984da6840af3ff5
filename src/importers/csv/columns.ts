import { letters, vocabulary } from "../slice.ts";

/** Each column, with the headings it is known by. The first is the one written. */
export const HEADINGS = {
  kind: "Kind, Item Kind",
  name: "Name, Weapon, Weapon Name, Armor, Armour, Armor Name, Armour Name, Skill, Skill Name, Power, Power Name, Spell, Spell Name, Psionic, Item, Item Name, Character, NPC, Monster",
  damage: "Damage, Dmg, Mega-Damage, MD, MD Damage, SDC Damage, Damage Dice",
  scale: "Scale, Damage Scale, Damage Type, MD/SDC, SDC/MD",
  range: "Range (ft), Range, Effective Range, Maximum Effective Range, Max Range, Maximum Range, Rng",
  rangeText: "Range Text",
  blastRadius: "Blast Radius (ft), Radius, Blast",
  payload: "Payload, Shots, Ammo, Ammunition, Capacity, Clip, Magazine",
  volley: "Volley",
  rateOfFire: "Rate of Fire, ROF",
  roundsPerMinute: "Rounds per Minute, RPM",
  weaponType: "Weapon Type",
  actionCost: "Action Cost",
  strikeBonus: "Strike Bonus, Strike",
  mount: "Mount",
  natural: "Natural",
  proficiency: "Proficiency, WP, Weapon Proficiency",
  profiles: "Profiles",
  mdc: "MDC, Main Body, Main Body MDC",
  sdc: "SDC",
  armorRating: "Armor Rating, Armour Rating, AR",
  locations: "Locations, MDC by Location",
  locationCounts: "Location Counts",
  category: "Category, Skill Category",
  base: "Base, Base Skill, Base Percent, Base Percentage, Starting",
  perLevel: "Per Level, Step, Per Lvl, Increase, Gain per Level",
  bonus: "Bonus",
  percent: "Percent, Total, Percentage",
  powerType: "Power Type",
  level: "Level, Lvl, Spell Level",
  ppe: "PPE, PPE Cost",
  isp: "ISP, ISP Cost",
  duration: "Duration",
  savingThrow: "Saving Throw, Save",
  model: "Model",
  weight: "Weight (lb), Wt",
  cost: "Cost, Price, Credits, Black Market Cost",
  description: "Description, Effect",
  notes: "Notes, Note, Comments, Remarks",
  hp: "HP, Hit Points",
  actions: "Attacks, Attacks per Melee, Actions, APM",
  iq: "IQ",
  me: "ME",
  ma: "MA",
  ps: "PS",
  pp: "PP",
  pe: "PE",
  pb: "PB",
  spd: "Spd",
};

/** The heading that marks a table as an export of stored items. */
export const EXPORT_TYPE = "item.type";

export type Column = keyof typeof HEADINGS;

const withoutUnit = (heading: string) => heading.replace(/[([][^()[\]]{0,20}[)\]]/g, "");

const COLUMNS = vocabulary<Column>(
  // The mapping keeps the keys.
  Object.fromEntries(
    Object.entries(HEADINGS).map(([column, headings]) => [column, withoutUnit(headings)]),
  ) as typeof HEADINGS,
);
const TRAILING_UNIT = /(?:[ _]in)?[ _](ft|feet|m|met(?:er|re)s|km|miles|yards|lbs?|pounds|kg|cr|credits)\.?$/i;

export interface Heading {
  text: string;
  column: Column | undefined;
  /** The unit named in the heading: "Range (m)". */
  unit: string;
}

export function toHeading(text: string): Heading {
  // A data path such as "system.range" is never matched to a known column.
  if (text.length > 60 || /\d|^[a-z]{3,}\.[a-z]{2}/.test(text)) return { text, column: undefined, unit: "" };
  const unit = /[([]([^()[\]]{1,20})[)\]]/.exec(text)?.[1] ?? TRAILING_UNIT.exec(text)?.[1] ?? "";
  const words = withoutUnit(text).trim();
  return {
    text,
    column: COLUMNS.get(letters(words)) ?? COLUMNS.get(letters(words.replace(TRAILING_UNIT, ""))),
    unit: unit.replace(/\.$/, ""),
  };
}

/** Spreadsheets run a cell that starts with one of these, unless an apostrophe comes first. */
const FORMULA = /^'*[=+\-@\t\r]/;

export const escapeCell = (text: string): string => (FORMULA.test(text) && !/^-\d+$/.test(text) ? `'${text}` : text);
export const unescapeCell = (text: string): string =>
  text.startsWith("'") && FORMULA.test(text) ? text.slice(1) : text;
