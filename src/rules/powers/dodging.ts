import type { DefenceRule } from "../attack/defence.ts";
import { hasTag } from "../attack/tags.ts";
import { dodgeOffer, runDodge } from "../close-combat/defences.ts";

/** A net, a cone or a line is slower than a shot, so it is dodged at no penalty. A blast is dived from instead. */
export const dodgePower: DefenceRule = {
  id: "lf-dodgePower",
  evasive: true,
  offers(landing, defender) {
    const { blow } = landing;
    const isWide = blow.ranged && hasTag(blow, "power") && hasTag(blow, "area") && !hasTag(blow, "blast");
    return isWide ? [dodgeOffer(landing, defender)] : [];
  },
  run: runDodge,
};
