import type { Builder } from "../builder.ts";
import type { Weapon, WeaponType } from "../draft.ts";
import { after, bare, cut, firstMatch, letters, matched, type Slice } from "../slice.ts";
import { clausesAround, findHits, readDamage } from "./damage.ts";
import { COUNT, DECIMAL, FEET, findMeasure, findNumber, pattern, toNumber } from "./numbers.ts";

export const NATURAL =
  /\b(?:bite|bites|nip|claws?|talons?|punch(?:es)?|kick|tail|gore|horns?|tusks?|stomp|head ?butt|slap|backhand|peck|swipe|sting(?:er)?|tentacles?|fists?|ram|body (?:block|flip|slam)|tackle|trample|crush|beak|pincers?|elbow|knee|pounce|breath|spit)\b/i;

const TYPES: [WeaponType, RegExp][] = [
  [
    "melee",
    /vibro|sword|knife|blade|dagger|\baxe|spear|staff|club|mace|hammer|whip|baton|sab(?:er|re)|bayonet|machete|katana|lance\b|flail/i,
  ],
  ["missile", /missile|rocket|torpedo/i],
  ["grenade", /grenade|\bbomb|fusion block/i],
  ["railgun", /rail[ -]?gun|rail (?:cannon|carbine|rifle|pistol)|boom gun|gauss/i],
  ["particle", /particle|p-beam/i],
  ["plasma", /plasma/i],
  ["ion", /\bion\b/i],
  ["laser", /laser/i],
  ["bow", /bow\b/i],
  ["energy", /energy|blaster|pulse|beam|breath|flame|\bspit/i],
  ["ballistic", /\d ?mm\b|\.\d\d\b|calib|shotgun|revolver|machine[ -]?gun|auto[ -]?cannon|\bsmg\b|slug|gauge/i],
];
const MENTIONED = pattern(
  TYPES.slice(1, -2)
    .map(([, words]) => words.source)
    .join("|"),
);
const GUN = /rifle|pistol|gun\b|cannon|carbine|launcher/i;

/** The type that a weapon's name suggests, or failing that its stats. */
export function guessWeaponType(weapon: Weapon, context = ""): WeaponType | undefined {
  // A combination weapon is typed by its first name, since that part's stats come first.
  const name = weapon.name?.replace(/(?<=rifle|pistol|gun) (?:&|and|with) .*/i, "") ?? "";
  const isGun = GUN.test(name);
  const types = isGun || (weapon.range ?? 0) > 200 ? TYPES.slice(1) : TYPES;
  const named =
    firstMatch(types, name) ??
    firstMatch(TYPES.slice(1, -2), MENTIONED.exec(context.slice(weapon.name?.length))?.[0] ?? "");
  if (named) return named;
  if (weapon.volley) return "missile";
  if (isGun) return weapon.scale === "md" ? "energy" : "ballistic";
  return weapon.range === undefined && weapon.payload === undefined && weapon.damage !== undefined
    ? "melee"
    : undefined;
}

/** The location whose name shares most words with the weapon's. A limb's name alone is no match. */
export function guessMount(weapon: Weapon, locations: string[]): string | undefined {
  const words = (text: string) =>
    text
      .split(/[ /-]/)
      .map((word) => letters(word).replace(/s$/, ""))
      .filter((word) => word.length > 2);
  const wanted = new Set(words(weapon.name ?? ""));
  let best: { name: string; shared: number } | undefined;
  for (const name of locations.slice(0, 100)) {
    const own = words(name);
    const shared = own.filter((word) => wanted.has(word)).length;
    if (shared >= Math.min(2, own.length) && shared > (best?.shared ?? 0)) best = { name, shared };
  }
  return best?.name;
}

const BARE_FIGURE = pattern(String.raw`^(${DECIMAL})\.?$`);

export function readRange(builder: Builder, weapon: Weapon, value: Slice): void {
  const found = findMeasure(value, FEET) ?? findNumber(value, BARE_FIGURE);
  if (found)
    builder.put(
      weapon,
      "range",
      found.value,
      found,
      /per level/i.test(value.text.slice(0, found.at - value.at + found.text.length + 12)),
    );
}

const AMMUNITION = String.raw`(?:shots?|blasts?|rounds?|rds?|charges?|(?:mini-?)?missiles?|grenades?|bolts?|arrows?|shells?|rockets?)\b`;
const SHOTS = pattern(
  String.raw`(?:payload|ammo|clip)(?: of|:)? (${COUNT})(?: ${AMMUNITION})?|(${COUNT})[ -]${AMMUNITION}(?![ -](?:burst|pulse|per (?:burst|melee|minute)))`,
);
const LEADING_COUNT = pattern(String.raw`^(?:[a-z]{1,12} ){0,2}?(${COUNT})(?!%)(?:[ -]${AMMUNITION})?`);
const TOTAL = pattern(String.raw`(${COUNT})(?: ${AMMUNITION})? (?:in )?total|total(?: of|:)? (${COUNT})`);
const BURSTS = pattern(String.raw`^(${COUNT}) bursts\b`);
const ROUNDS_IN_ALL = pattern(String.raw`(${COUNT}) rounds\b(?! (?:per|each))`);
const ANY_COUNT = pattern(`(${COUNT})`);
const UNLIMITED = /(?:effectively |virtually )?(?:unlimited|infinite)/i;

export const findShots = (slice: Slice) => findNumber(slice, SHOTS);

export function readPayload(builder: Builder, weapon: Weapon, value: Slice): void {
  const unlimited = UNLIMITED.exec(value.text);
  const leading = findNumber(value, LEADING_COUNT);
  const bursts = findNumber(value, BURSTS);
  const rounds = weapon.profiles?.find((profile) => (profile.rounds ?? 1) > 1)?.rounds;
  if (bursts && rounds && !findShots(value)) return builder.put(weapon, "payload", bursts.value * rounds, bursts, true);
  const stated =
    findNumber(value, TOTAL) ??
    (bursts && findNumber(value, ROUNDS_IN_ALL)) ??
    (leading?.text.search(pattern(COUNT)) === 0 && !/^one\b/i.test(leading.text) ? leading : findShots(value));
  const found = stated ?? findNumber(value, ANY_COUNT);
  if (unlimited && (!found || unlimited.index < found.at - value.at)) {
    builder.put(weapon, "unlimitedPayload", true, matched(value, unlimited));
  } else if (found) builder.put(weapon, "payload", found.value, found, !stated);
}

const VOLLEYS = pattern(
  String.raw`volleys?(?: of|:)? (?:up to )?${COUNT}(?:(?:,? or |,? and |, ?|-| to )(?:all )?${COUNT}){0,8}`,
);
const EACH_COUNT = pattern(COUNT, "g");
const PER_MINUTE = pattern(String.raw`(${COUNT}) ?(?:rpm|(?:rounds|shots|rds)(?: per |/| a )min)`);

function readVolley(builder: Builder, weapon: Weapon, slice: Slice): void {
  const match = VOLLEYS.exec(slice.text);
  if (!match) return;
  const sizes = [...match[0].matchAll(EACH_COUNT)].map(([size]) => toNumber(size));
  if (sizes.length) builder.put(weapon, "volley", Math.max(...sizes), matched(slice, match));
}

export function readRateOfFire(builder: Builder, weapon: Weapon, value: Slice): void {
  readVolley(builder, weapon, value);
  const rate = findNumber(value, PER_MINUTE);
  if (rate) builder.put(weapon, "roundsPerMinute", rate.value, rate);
  if (bare(value).text) builder.put(weapon, "rateOfFire", bare(value).text, value);
}

const RADIUS = /^(?: \w+)? (?:radius|area|blast)/i;

/** Reads "to a 12 foot radius" or "blast radius of 12 feet". */
export function readBlast(builder: Builder, weapon: Weapon, damage: Slice): void {
  // A later mode's blast, such as that of a grenade launcher under the barrel, is not the weapon's.
  const from = clausesAround(damage, findHits(damage))[0] ?? damage;
  const found = findMeasure(builder.remaining(from), FEET);
  if (!found) return;
  const start = found.at - from.at;
  const isBlast =
    RADIUS.test(from.text.slice(start + found.text.length)) ||
    /radius(?: of|:| is)? $/i.test(from.text.slice(Math.max(0, start - 12), start));
  if (isBlast) builder.put(weapon, "blastRadius", found.value, found);
}

const STRIKE = /\+ ?(\d{1,2}) (?:to )?strike(?! (?:on|with|when|for)\b)/i;

export function readStrikeBonus(builder: Builder, weapon: Weapon, slice: Slice): void {
  const found = findNumber(slice, STRIKE);
  if (found) builder.put(weapon, "strikeBonus", found.value, found);
}

const RANGE_WORD = /\b(?:range|rng)(?: of|:| is)? (\d[\d,]{0,6})(?![\d,]*[ -]?[a-z'’])/i;

/** Reads the stats of a weapon described in a run: "3D6 M.D., range 1,200 ft, 20 shots". */
export function readWeaponStats(builder: Builder, weapon: Weapon, slice: Slice): void {
  // A comma may be followed by the payload, which is not the size of a burst.
  const tail =
    /(?:[,;]| -) (?:range|rng|payload|ammo|\d[\d,]{0,6} ?(?:ft|feet|'|m\b|shots|rounds(?! per| burst)))/i.exec(
      slice.text,
    );
  const lastDice = slice.text.search(/\dd\d(?!.{0,400}\dd\d)/i);
  readDamage(builder, weapon, tail && tail.index > lastDice ? cut(slice, 0, tail.index) : slice);
  readBlast(builder, weapon, slice);
  const rest = builder.remaining(slice);
  const distance = findMeasure(cut(rest, Math.max(0, rest.text.search(/\b(?:range|rng)(?: of|:| is)? \d/i))), FEET);
  const range = distance && !RADIUS.test(after(rest, distance).text) ? distance : findNumber(rest, RANGE_WORD);
  if (range) builder.put(weapon, "range", range.value, range);
  readVolley(builder, weapon, slice);
  const shots = findShots(builder.remaining(slice));
  const unlimited = UNLIMITED.exec(slice.text);
  if (shots) builder.put(weapon, "payload", shots.value, shots);
  else if (unlimited) builder.put(weapon, "unlimitedPayload", true, matched(slice, unlimited));
  readStrikeBonus(builder, weapon, slice);
}
