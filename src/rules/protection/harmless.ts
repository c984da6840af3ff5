/** A hit that cannot harm its victim counts for nothing: it has no force, and so no side effect. */
import { hasTag } from "../attack/tags.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { isMachine } from "../machines/crew.ts";
import { hullScale } from "../machines/locations.ts";
import { fleshScale } from "./body.ts";
import { convertScale, kindsOf, originOf, type Damage, type LocationDamage } from "./damage.ts";
import { raisedForcefield } from "./forcefields.ts";
import { factorPast } from "./immunities.ts";
import { allKinds } from "./kinds.ts";
import { layersOver, platesOn, stands, type Path } from "./plates.ts";

/** The fields that stand in a hit's way. */
function fieldsOn(path: Path, kinds: readonly string[]) {
  if (hasTag(path, "bypassField")) return [];
  const worn = raisedForcefield(path.victim);
  const layers = layersOver(path, "field", kinds).filter(({ value }) => value > 0);
  return worn ? [{ scale: worn.system.scale, source: worn.id }, ...layers] : layers;
}

/** The outermost layer of M.D.C. in a hit's way. */
function megaLayer(path: Path, kinds: readonly string[]): "field" | "armor" | "body" | undefined {
  const { victim } = path;
  if (fieldsOn(path, kinds).some(({ scale }) => scale === "md")) return "field";
  const plate = platesOn(path, kinds).find((each) => each.scale === "md" && stands(each));
  if (plate) return plate.place === "body" ? "body" : "armor";
  return (isMachine(victim) ? hullScale(victim) : fleshScale(victim)) === "md" ? "body" : undefined;
}

/** What the `damage` rows on a path would multiply a hit by. */
export function factorOn(path: Path, kinds: readonly string[]): number {
  if (!path.victim.derived.rows.length) return 1;
  const plates = platesOn(path, kinds).filter((plate) => plate.place !== "body" && stands(plate));
  const sources = [...fieldsOn(path, kinds), ...plates].map(({ source }) => source);
  return factorPast(path.victim, kinds, sources);
}

/** Whether some points could do nothing to a victim. It is for effects that deal no damage, such as a concussion. */
export function cannotHarm(hit: Path & Pick<Damage, "play" | "amount" | "scale" | "kinds">): boolean {
  const kinds = allKinds(hit);
  if (!factorOn(hit, kinds)) return true;
  return !convertScale(hit.amount, hit.scale, "md", hit.play.book.options) && megaLayer(hit, kinds) !== undefined;
}

/** A layer that is proof against a hit robs it of its force, even if something weaker that is worn over it is damaged. */
function countForce({ play, damage, victim, location, share, worn, taken, turned, factor }: LocationDamage): void {
  if (factor === 0) return;
  const inDoubt = !taken && originOf(damage).scale === "sdc";
  const kinds = inDoubt && victim.derived.rows.length ? kindsOf(damage) : [];
  const layer = inDoubt ? megaLayer({ victim, location, tags: damage.tags }, kinds) : undefined;
  const proof = turned || (layer && !(worn && convertScale(share.amount, "sdc", "md", play.book.options)));
  const harmless = proof && inDoubt;
  if (!harmless) damage.force += share.amount;
  if (!harmless || (layer ?? "body") === "body") damage.felt += share.amount;
}

export const harmlessRules: RuleSet = {
  id: "lf-harmless",
  protection: [{ id: "lf-force", stage: "wounds", always: true, run: countForce }],
};
