import { isEquipped } from "../rules/effects/active.ts";
import { isItemType } from "../rules/shapes/make.ts";

export class LeyfallEffect<SubType extends ActiveEffect.SubType = ActiveEffect.SubType> extends ActiveEffect<SubType> {
  /** An item's effects stop while it is stowed. */
  override get isSuppressed(): boolean {
    const { parent } = this;
    return super.isSuppressed || (parent instanceof Item && isItemType(parent.type) && !isEquipped(parent.plain));
  }
}
