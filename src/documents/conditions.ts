import { setStatus } from "../platform/generation.ts";
import { currentRulebook } from "../platform/settings.ts";
import { iconPath } from "../platform/system.ts";
import { registeredRules } from "../rules/registry.ts";

/** Registers each condition as a token status. One whose rule is off stays registered, but leaves the token HUD. */
export function registerStatuses(): void {
  const { conditions } = currentRulebook();
  for (const { id, icon } of [...registeredRules().flatMap((set) => set.conditions ?? []), ...conditions]) {
    const hud = conditions.some((condition) => condition.id === id);
    setStatus({ id, name: `LEYFALL.Condition.${id}`, img: iconPath(icon), hud });
  }
}

/** Removes the other conditions of a new one's family, as running ends walking. Only the client that set it does so. */
export async function dropRivalConditions(effect: ActiveEffect.Implementation, userId: string): Promise<void> {
  const actor = effect.parent;
  if (userId !== game.user.id || !(actor instanceof Actor)) return;
  const { conditions } = currentRulebook();
  const families = conditions.flatMap(({ id, family }) => (family && effect.statuses.has(id) ? [family] : []));
  for (const { id, family } of conditions) {
    const rival = family && families.includes(family) && !effect.statuses.has(id) && actor.statuses.has(id);
    if (rival) await actor.toggleStatusEffect(id, { active: false });
  }
}
