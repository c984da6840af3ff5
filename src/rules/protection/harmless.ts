/** Ordinary damage that cannot harm M.D.C. counts for nothing: it has no force, and so no side effect. */
import { hasTag } from "../attack/tags.ts";
import { layersAt } from "../effects/layers.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { isMachine } from "../machines/crew.ts";
import { hullScale } from "../machines/locations.ts";
import { armorAt } from "./armor.ts";
import { fleshScale } from "./body.ts";
import { convertScale, originOf, type Damage, type LocationDamage } from "./damage.ts";
import { raisedForcefield } from "./forcefields.ts";

type Path = Pick<Damage, "victim" | "location" | "tags">;

/** The outermost layer of M.D.C. in a hit's way. */
function megaLayer(path: Path): "field" | "armor" | "body" | undefined {
  const { victim, location } = path;
  const fields = hasTag(path, "bypassField") ? [] : [raisedForcefield(victim)?.system, ...layersAt(victim, "field")];
  if (fields.some((field) => field?.scale === "md")) return "field";
  if (!hasTag(path, "bypassArmor") && armorAt(victim, location)?.armor.system.scale === "md") return "armor";
  return (isMachine(victim) ? hullScale(victim) : fleshScale(victim)) === "md" ? "body" : undefined;
}

/** Whether some points could do nothing to a victim. It is for effects that deal no damage, such as a concussion. */
export function cannotHarm(hit: Path & Pick<Damage, "play" | "amount" | "scale">): boolean {
  return !convertScale(hit.amount, hit.scale, "md", hit.play.book.options) && megaLayer(hit) !== undefined;
}

/** A layer that is proof against a hit robs it of its force, even if something weaker that is worn over it is damaged. */
function countForce({ play, damage, victim, location, share, worn, taken, turned }: LocationDamage): void {
  const layer = megaLayer({ victim, location, tags: damage.tags });
  const proof = turned || (layer && !(worn && convertScale(share.amount, "sdc", "md", play.book.options)));
  const harmless = proof && !taken && originOf(damage).scale === "sdc";
  if (!harmless) damage.force += share.amount;
  if (!harmless || (layer ?? "body") === "body") damage.felt += share.amount;
}

export const harmlessRules: RuleSet = {
  id: "lf-harmless",
  protection: [{ id: "lf-force", stage: "wounds", always: true, run: countForce }],
};
