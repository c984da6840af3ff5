import { flagOf } from "../platform/documents.ts";
import { isEquipped } from "../rules/effects/active.ts";
import { MARKERS } from "../rules/effects/running.ts";
import { isItemType } from "../rules/shapes/make.ts";

/** Whether the referee keeps this Active Effect, to show a running effect or a condition that an item gives. */
export function isMirror(effect: { flags: object }): boolean {
  return flagOf(effect, "mirror") !== undefined;
}

export function isMarker({ statuses }: ActiveEffect.Implementation): boolean {
  return statuses.size === 1 && MARKERS.some((id) => statuses.has(id));
}

export class LeyfallEffect<SubType extends ActiveEffect.SubType = ActiveEffect.SubType> extends ActiveEffect<SubType> {
  /** An item's effects stop while it is stowed. */
  override get isSuppressed(): boolean {
    const { parent } = this;
    return super.isSuppressed || (parent instanceof Item && isItemType(parent.type) && !isEquipped(parent.plain));
  }

  /** A token shows the icons of temporary effects. A marker gives way to the effects that it stands for. */
  override get isTemporary(): boolean {
    if (isMirror(this)) return flagOf(this, "mirror.icon") === true;
    if (!isMarker(this)) return super.isTemporary;
    return !this.parent?.effects.some((effect) => flagOf(effect, "running") !== undefined);
  }
}
