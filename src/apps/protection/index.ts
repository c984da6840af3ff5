import { hasRider } from "../../rules/effects/riders.ts";
import { ITEM_SHAPES } from "../../rules/shapes/items.ts";
import { isItemType } from "../../rules/shapes/make.ts";
import type { Feature, Section } from "../feature.ts";

/** It appears once the item has a row that applies on a hit. */
const RIDER: Section = {
  id: "rider",
  types: Object.keys(ITEM_SHAPES).filter(isItemType),
  paths: ["rider.save", "rider.needs", "rider.radius", "rider.around", "rider.duration.amount", "rider.duration.unit"],
  shows(path, item) {
    if ("conditions" in item || !hasRider(item)) return false;
    const { save, radius, duration } = item.system.rider;
    const needed: Record<string, unknown> = {
      "rider.needs": save,
      "rider.around": radius,
      "rider.duration.unit": duration.amount,
    };
    return Boolean(needed[path] ?? true);
  },
};

export const protection: Feature = { sections: [RIDER] };
