/** Ordinary damage that cannot harm M.D.C. counts for nothing: it has no force, and so no side effect. */
import { hasTag } from "../attack/tags.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { isMachine } from "../machines/crew.ts";
import { hullPool } from "../machines/locations.ts";
import { powerFieldOf } from "../powers/power-fields.ts";
import { armorAt } from "./armor.ts";
import { fleshScale } from "./body.ts";
import { convertScale, originOf, type Damage, type LocationDamage } from "./damage.ts";
import { raisedForcefield } from "./forcefields.ts";

type Path = Pick<Damage, "victim" | "location" | "tags">;

/** The outermost layer of M.D.C. in a hit's way. */
function megaLayer(path: Path): "field" | "armor" | "body" | undefined {
  const { victim, location } = path;
  const fields = hasTag(path, "bypassField") ? [] : [raisedForcefield(victim)?.system, powerFieldOf(victim)];
  if (fields.some((field) => field?.scale === "md")) return "field";
  if (!hasTag(path, "bypassArmor") && armorAt(victim, location)?.armor.system.scale === "md") return "armor";
  return (isMachine(victim) ? hullPool(victim) === "mdc" : fleshScale(victim) === "md") ? "body" : undefined;
}

/** Whether some points could do nothing to a victim. It is for effects that deal no damage, such as a concussion. */
export function cannotHarm(hit: Path & Pick<Damage, "play" | "amount" | "scale">): boolean {
  return !convertScale(hit.amount, hit.scale, "md", hit.play.book.options) && megaLayer(hit) !== undefined;
}

/** S.D.C. armour that is worn over M.D.C. may be torn, but lends the hit no force that it would otherwise lack. */
function countForce({ damage, victim, location, share, worn, taken, turned }: LocationDamage): void {
  const harms = originOf(damage).scale === "md" || taken > 0 || worn.includes("md");
  const layer = harms ? undefined : (megaLayer({ victim, location, tags: damage.tags }) ?? (turned && "body"));
  if (!layer) damage.force += share.amount;
  if (!layer || layer === "body") damage.felt += share.amount;
}

export const harmlessRules: RuleSet = {
  id: "lf-harmless",
  protection: [{ id: "lf-force", stage: "wounds", always: true, run: countForce }],
};
