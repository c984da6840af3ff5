/** What rows that hold only sometimes do to strikes and defences. */
import {
  during,
  gainIn,
  hasSituationalRows,
  readTicks,
  ticksFor,
  waysOf,
  weaponNames,
} from "../effects/situational.ts";
import type { Setting } from "../effects/situational.ts";
import type { Play } from "../engine/play.ts";
import { itemById, itemsOf, type Fighter, type Occasion } from "../fighter.ts";
import { isFromAttribute, total, type Term } from "../message.ts";
import { allKinds, kindsOfStrike } from "../protection/kinds.ts";
import { THRESHOLDS, type Stat } from "../stats.ts";
import type { Attack } from "./attack-context.ts";
import type { Defence } from "./landing-context.ts";
import type { Strike } from "./strike.ts";
import { hasTag } from "./tags.ts";

/** The words that a row can be against, when a strike is coming in. */
export function wordsFor(blow: Strike): string[] {
  const kinds = allKinds({ kinds: kindsOfStrike(blow), tags: blow.tags, scale: blow.scale });
  return [...kinds, ...blow.tags, blow.ranged ? "ranged" : "melee"];
}

/** A target as it is against one strike. */
export function facing(setting: Setting, target: Fighter, blow: Strike): Fighter {
  return hasSituationalRows(target) ? during(setting, target, { against: wordsFor(blow) }) : target;
}

/** The words that a row can be against, when its owner attacks someone. */
function natureOf(target: Fighter | undefined): string[] {
  if (!target) return [];
  const origins = [...itemsOf(target, "race"), ...itemsOf(target, "class")];
  return [target.type, ...origins.map(({ name }) => name), ...target.derived.traits];
}

export function weaponsIn({ attacker, item }: Attack, blow: Strike): string[] {
  const weapon = itemById(attacker, blow.item) ?? item;
  if (weapon) return weaponNames(attacker, weapon);
  return typeof blow.name === "string" ? [blow.name] : ["unarmed", blow.mode];
}

/** The stats that a strike has already counted. A power's bolt counts none. */
function statsRead({ play, shot }: Attack, blow: Strike): Stat[] {
  if (shot) return [shot.mode.muscle ? "strike" : "shoot"];
  if (hasTag(blow, "power")) return blow.ranged ? [] : ["strike"];
  const bonus = play.book.manoeuvres.find(({ id }) => id === blow.mode)?.bonus;
  return ["strike", ...(bonus ? [bonus] : []), ...(blow.scale === "sdc" ? ["damage" as const] : [])];
}

function gainsOf(attack: Attack, blow: Strike, ticked: string[]) {
  const { play, attacker } = attack;
  const [weapons, read] = [weaponsIn(attack, blow), statsRead(attack, blow)];
  const plain = during(play, attacker, { weapons: [] });
  const armed = during(play, attacker, { weapons });
  const now = during(play, attacker, { weapons, ticked, against: natureOf(play.find(blow.target)) });
  // A row that names the weapon counts even where its stat does not, as "+1 to strike" does with a rifle.
  const gain = (stat: Stat): Term[] =>
    read.includes(stat)
      ? gainIn(stat, plain, now)
      : gainIn(stat, plain, armed).filter((each) => !isFromAttribute(each));
  const toStrike = new Set<Stat>(["strike", ...(blow.ranged ? ["shoot" as const] : []), ...read]);
  toStrike.delete("damage");
  const thresholds = THRESHOLDS.filter(
    (id) => !blow.ranged && now.derived.thresholds[id] !== plain.derived.thresholds[id],
  );
  return {
    terms: [...toStrike].flatMap(gain),
    damage: blow.dice ? gain("damage") : [],
    thresholds: Object.fromEntries(thresholds.map((id) => [id, now.derived.thresholds[id]])),
  };
}

export function addSituationalRows(attack: Attack): void {
  const { play, attacker, blows } = attack;
  if (!hasSituationalRows(attacker)) return;
  const ticks = ticksFor(attacker, (ticked) => blows.map((blow) => gainsOf(attack, blow, ticked)));
  const ticked = readTicks(play, ticks);
  for (const blow of blows) {
    const { terms, damage, thresholds } = gainsOf(attack, blow, ticked);
    blow.terms.push(...terms);
    blow.damageTerms.push(...damage);
    Object.assign(blow.notes, thresholds);
  }
}

export function defenceId({ rule, item, variant = "" }: Defence): string {
  return (item ? `${rule}:${item}` : rule) + variant;
}

/** The defences that `list` gives a defender against a strike, and each again with any tick-boxes that change it. */
export function defencesFacing(
  play: Play,
  defender: Fighter,
  blow: Strike,
  list: (defender: Fighter) => Defence[],
): Defence[] {
  if (!hasSituationalRows(defender)) return list(defender);
  const against = wordsFor(blow);
  const listed = (known: Partial<Occasion>) => list(during(play, defender, { against, ...known }));
  // A parry counts only the weapon that makes it.
  const given = (ticked: string[]) =>
    listed({ ticked }).map((defence) => {
      const weapon = itemById(defender, defence.item);
      if (!weapon && defence.rule !== "parry") return defence;
      const own = listed({ ticked, weapons: weapon ? weaponNames(defender, weapon) : ["unarmed"] });
      return own.find((each) => defenceId(each) === defenceId(defence)) ?? defence;
    });
  const summary = (defence: Defence) => `${defenceId(defence)} ${total(defence.terms)} ${defence.costsAction}`;
  const seen = new Set<string>();
  return waysOf(ticksFor(defender, (ticked) => given(ticked).map(summary))).flatMap((way) =>
    given(way.ticked).flatMap((defence) => {
      const key = `${summary(defence)} ${JSON.stringify(defence.terms)}`;
      if (seen.has(key)) return [];
      seen.add(key);
      if (!way.suffix) return defence;
      const variant = (defence.variant ?? "") + way.suffix;
      return { ...defence, label: way.named(defence.label), variant, claimed: true };
    }),
  );
}
