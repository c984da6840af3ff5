/** What `damage` rows do to a hit. A row acts where the hit meets what carries it: a field, a suit, or the body. */
import { rowsOf } from "../effects/active.ts";
import type { Row } from "../effects/fields.ts";
import { sourceOf } from "../effects/layers.ts";
import { isSituational, type ActiveRow } from "../effects/rows.ts";
import type { Play } from "../engine/play.ts";
import { itemById, statOf, type Fighter } from "../fighter.ts";
import { who } from "../message.ts";
import { fleshScale } from "./body.ts";
import { amountIn, kindsOf, megaDamageRatio, originOf, points, type LocationDamage } from "./damage.ts";
import { kindsIn, namesAny } from "./kinds.ts";

type Guard = ActiveRow<Row<"damage">>;

/** Nobody ticks a box or picks a weapon when damage lands, so of the situational rows only `against` can hold. */
export function holdsAgainst(row: Row, kinds: readonly string[]): boolean {
  return !isSituational(row) || (row.only === "against" && namesAny(row.onlyWith, kinds));
}

/** In an order of their own, so that the card names the same rule whatever the order of the items. */
function guardsOf(victim: Fighter, kinds: readonly string[]): Guard[] {
  const keyOf = ({ label, row }: Guard) => JSON.stringify([label, row.kinds]);
  const guards = rowsOf(victim, "damage").filter(({ row }) => holdsAgainst(row, kinds));
  return guards.sort((first, second) => (keyOf(first) < keyOf(second) ? -1 : 1));
}

/** A suit's or a forcefield's rows are no help once a hit is past it. */
function isOnShell(victim: Fighter, guard: Guard): boolean {
  const item = itemById(victim, guard.item);
  return item?.type === "forcefield" || (item?.type === "armor" && item.system.locations.body.max > 0);
}

function bodyGuards(victim: Fighter, kinds: readonly string[], passed: readonly string[] = []): Guard[] {
  return guardsOf(victim, kinds).filter((guard) => !passed.includes(sourceOf(guard)) && !isOnShell(victim, guard));
}

/** A row that names no kind is unfinished, unless it is the one that counts M.D. as H.P. */
function firstFor(guards: Guard[], taken: Guard["row"]["taken"], kinds: readonly string[]): Guard | undefined {
  const fits = (text: string) => namesAny(text, kinds) || (taken === "asHitPoints" && !kindsIn(text).length);
  return guards.find(({ row }) => row.taken === taken && fits(row.kinds));
}

/** Immunity wins. Otherwise one half and one double count, and cancel. Several "harmed only by" rows add to one list. */
function verdictOf(guards: Guard[], kinds: readonly string[]): { factor: number; by: Guard[] } {
  const immune = firstFor(guards, "immune", kinds);
  if (immune) return { factor: 0, by: [immune] };
  const only = guards.filter(({ row }) => row.taken === "only" && kindsIn(row.kinds).length);
  if (only.length && !firstFor(only, "only", kinds)) return { factor: 0, by: only };
  const [half, double] = [firstFor(guards, "half", kinds), firstFor(guards, "double", kinds)];
  return { factor: (half ? 0.5 : 1) * (double ? 2 : 1), by: [half ?? [], double ?? []].flat() };
}

/** What a hit is multiplied by on its way past some sources of protection, and into the body. */
export function factorPast(victim: Fighter, kinds: readonly string[], sources: readonly string[]): number {
  const guards = guardsOf(victim, kinds);
  const groups = [...new Set(sources)].map((source) => guards.filter((guard) => sourceOf(guard) === source));
  groups.push(bodyGuards(victim, kinds, sources));
  return groups.reduce((factor, group) => factor * verdictOf(group, kinds).factor, 1);
}

/** The row by which mega-damage costs this body hit points, point for point. */
export function pointForPoint(victim: Fighter, kinds: readonly string[]): Guard | undefined {
  if (!kinds.includes("md") || fleshScale(victim) === "md" || victim.type === "machine") return undefined;
  return firstFor(guardsOf(victim, kinds), "asHitPoints", kinds);
}

/** A caution is on the card's face, where the GM sees at once why a hit did what it did. */
function nameRule(play: Play, victim: Fighter, { row, label }: Guard): void {
  const line = { key: `Caution.Taken.${row.taken}`, data: { who: who(victim), name: label, kinds: row.kinds.trim() } };
  const text = JSON.stringify(line);
  if (!play.report.lines.some(({ key, data }) => JSON.stringify({ key, data }) === text))
    play.show({ ...line, privateTo: victim.id });
}

function applyGuards(locationDamage: LocationDamage, guards: Guard[], inBody: boolean): void {
  const { play, victim, damage, amount, leak, bruise } = locationDamage;
  const { factor, by } = verdictOf(guards, kindsOf(damage));
  // A hit has no force against what is proof against it, even if something further out took it all.
  locationDamage.factor = (locationDamage.factor ?? 1) * factor;
  if (!by.length || !(amount + leak + bruise)) return;
  for (const guard of by) nameRule(play, victim, guard);
  const before = amountIn(locationDamage, damage.scale);
  locationDamage.amount = Math.floor(amount * factor);
  // What has come through power armour is past any suit already.
  const past = inBody ? 0 : Math.min(leak, locationDamage.share.leak ?? 0);
  locationDamage.leak = past + Math.floor((leak - past) * factor);
  if (!factor && inBody) locationDamage.bruise = 0;
  if (leak && !locationDamage.leak) damage.penetrated = 0;
  damage.adjusted += amountIn(locationDamage, damage.scale) - before;
  if (!amount || !factor || factor === 1) return;
  const data = { from: points(amount, locationDamage.scale), to: points(locationDamage.amount, locationDamage.scale) };
  play.show({ key: "Line.DamageBecomes", data, privateTo: victim.id });
}

/** Applies the rows of the item or effect whose field or armour the hit has come to. Each acts once on a hit. */
export function meetRowsOf(locationDamage: LocationDamage, source: string): void {
  const { victim, damage, passed = [] } = locationDamage;
  if (!victim.derived.rows.length || passed.includes(source)) return;
  locationDamage.passed = [...passed, source];
  const guards = guardsOf(victim, kindsOf(damage)).filter((guard) => sourceOf(guard) === source);
  applyGuards(locationDamage, guards, false);
}

/** Applies the rows that are the victim's own. */
export function meetBodyRows(locationDamage: LocationDamage): void {
  const { victim, damage, passed } = locationDamage;
  if (victim.derived.rows.length) applyGuards(locationDamage, bodyGuards(victim, kindsOf(damage), passed), true);
}

export function countAsHitPoints(locationDamage: LocationDamage): void {
  const { play, victim, damage } = locationDamage;
  if (!victim.derived.rows.length || originOf(damage).scale !== "md") return;
  const guard = locationDamage.amount + locationDamage.leak > 0 && pointForPoint(victim, kindsOf(damage));
  if (!guard) return;
  Object.assign(locationDamage, { amount: amountIn(locationDamage, "md"), scale: "sdc" });
  locationDamage.factor = (locationDamage.factor ?? 1) / megaDamageRatio.of(play.book.options);
  // An NPC whose hit points were never filled in lives by its S.D.C.
  locationDamage.toHitPoints ||= statOf(victim, "hp") > 0;
  nameRule(play, victim, guard);
}
