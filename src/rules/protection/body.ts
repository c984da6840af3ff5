import type { Scale } from "../dice/parse.ts";
import { statOf, type Fighter } from "../fighter.ts";

/** A creature with any M.D.C. of its own is a mega-damage being. */
export function bodyScale(fighter: Fighter): Scale {
  return statOf(fighter, "mdc") > 0 ? "md" : "sdc";
}

/** The pool whose loss kills. */
export function lifePool(fighter: Fighter): "hp" | "mdc" {
  return bodyScale(fighter) === "md" ? "mdc" : "hp";
}
