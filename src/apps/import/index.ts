import type { Feature } from "../feature.ts";

export const importing: Feature = {
  sections: [{ id: "statBlock", types: ["npc"], paths: ["addsAttributes", "tokenDice"] }],
};
