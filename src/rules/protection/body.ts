import type { Scale } from "../dice/parse.ts";
import { statOf, type Fighter } from "../fighter.ts";

declare module "../fighter.ts" {
  interface Derived {
    /** @internal Its M.D.C. counts as that many ordinary points. */
    mortal?: boolean;
  }
}

/** A creature with any M.D.C. of its own is a mega-damage being. */
export function bodyScale(fighter: Fighter): Scale {
  return statOf(fighter, "mdc") > 0 ? "md" : "sdc";
}

/** The scale in which damage counts against a body. It differs from `bodyScale` for a mortal with M.D.C. */
export function fleshScale(fighter: Fighter): Scale {
  return fighter.derived.mortal ? "sdc" : bodyScale(fighter);
}

/** What penetration comes to in a body: point for point, or half for a mega-damage being. */
export function leakInto(fighter: Fighter, through: number): number {
  return fleshScale(fighter) === "md" ? Math.floor(through / 2) : through;
}

/** The pool whose loss kills. */
export function lifePool(fighter: Fighter): "hp" | "mdc" {
  return bodyScale(fighter) === "md" ? "mdc" : "hp";
}
