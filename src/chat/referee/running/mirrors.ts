/**
 * One Active Effect for each running effect, and for each condition that an item gives. They have no statuses and no
 * changes, so the rules never read them: they are for tokens, the tracker and modules.
 */
import { isMarker, isMirror } from "../../../documents/effect.ts";
import { pictureOf, rowsIn } from "../../../documents/running.ts";
import { byTheRules, flagOf } from "../../../platform/documents.ts";
import { iconIfTemporary, lasting } from "../../../platform/effects.ts";
import { t } from "../../../platform/localize.ts";
import { currentRulebook } from "../../../platform/settings.ts";
import { iconPath, SYSTEM_ID } from "../../../platform/system.ts";
import { grantedConditions, runningOn } from "../../../rules/effects/active.ts";
import type { Row } from "../../../rules/effects/fields.ts";
import { same, valueAt } from "../../../rules/engine/changes.ts";
import type { Fighter } from "../../../rules/fighter.ts";
import { MELEE_SECONDS } from "../../../rules/time.ts";

type Effect = ActiveEffect.Implementation;

interface Mirror {
  key: string;
  name: string;
  img: string;
  /** Whether the token shows it. */
  icon: boolean;
  seconds: number | null;
  running?: { id: string; rows: Row[] };
}

/** Effects run down in whole melees, and just before the tracker moves the clock. Less than this is no difference. */
const DRIFT_SECONDS = 2 * MELEE_SECONDS;

function wantedOn(actor: Actor.Implementation, fighter: Fighter): Mirror[] {
  const running = runningOn(fighter).map((each): Mirror => {
    const rows = rowsIn(fighter, each).map(({ row }) => row);
    return {
      key: `running:${each.id}`,
      name: each.name || t("Running.Unnamed"),
      img: pictureOf(actor, each),
      // A condition has its own icon.
      icon: !rows.length || rows.some(({ kind }) => kind !== "condition"),
      seconds: each.melees * MELEE_SECONDS || null,
      running: { id: each.id, rows },
    };
  });
  const granted = grantedConditions(fighter);
  const conditions = currentRulebook()
    .conditions.filter(({ id }) => granted.includes(id) && !actor.statuses.has(id))
    .map(({ id, icon }) => ({ key: `condition:${id}`, name: t(`Condition.${id}`), img: iconPath(icon) }));
  return [...running, ...conditions.map((each) => ({ ...each, icon: true, seconds: null }))];
}

/** When it ends on the world's clock. */
function endOf({ seconds }: Mirror): number | null {
  return seconds && game.time.worldTime + seconds;
}

function dataOf(mirror: Mirror): object {
  const { key, name, img, icon, seconds, running } = mirror;
  const flags = { [SYSTEM_ID]: { mirror: { key, icon, ends: endOf(mirror) }, ...(running && { running }) } };
  return { name, img, disabled: false, flags, ...lasting(seconds), ...iconIfTemporary() };
}

function matches(effect: Effect, mirror: Mirror): boolean {
  const [ends, due] = [flagOf(effect, "mirror.ends"), endOf(mirror)];
  const isOnTime = typeof ends === "number" && due !== null ? Math.abs(ends - due) < DRIFT_SECONDS : ends === due;
  const shown = [effect.name, effect.img, effect.active, flagOf(effect, "mirror.icon"), flagOf(effect, "running")];
  return isOnTime && same(shown, [mirror.name, mirror.img, true, mirror.icon, mirror.running]);
}

/** The writes that would make an actor's Active Effects what they should be. Without `fighter` it should have none. */
export function mirrorWrites(actor: Actor.Implementation, fighter: Fighter | undefined): (() => Promise<unknown>)[] {
  const spare = new Set(actor.effects.filter(isMirror));
  const [added, changed]: [object[], object[]] = [[], []];
  for (const mirror of fighter ? wantedOn(actor, fighter) : []) {
    const effect = [...spare].find((each) => flagOf(each, "mirror.key") === mirror.key);
    if (!effect) added.push(dataOf(mirror));
    else if (spare.delete(effect) && !matches(effect, mirror)) changed.push({ _id: effect.id, ...dataOf(mirror) });
  }
  const yielding = iconIfTemporary();
  for (const marker of fighter?.system.running.length ? actor.effects.filter(isMarker) : [])
    if (valueAt(marker._source, "showIcon") !== yielding.showIcon && "showIcon" in yielding)
      changed.push({ _id: marker.id, ...yielding });
  const removed = [...spare].flatMap(({ id }) => id ?? []);
  // Their data differs between v13 and v14, so the types cannot check it.
  const [toAdd, toChange] = [added as never[], changed as never[]];
  return [
    removed.length && (() => actor.deleteEmbeddedDocuments("ActiveEffect", removed, byTheRules())),
    added.length && (() => actor.createEmbeddedDocuments("ActiveEffect", toAdd, byTheRules())),
    changed.length && (() => actor.updateEmbeddedDocuments("ActiveEffect", toChange, byTheRules())),
  ].filter((write) => typeof write === "function");
}
