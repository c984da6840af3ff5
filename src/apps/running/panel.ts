import { submit } from "../../chat/submit.ts";
import { appearanceOf, nameOf } from "../../documents/names.ts";
import { pictureOf, rowsIn } from "../../documents/running.ts";
import { observes } from "../../documents/world.ts";
import { actorAt } from "../../platform/documents.ts";
import { localize, t } from "../../platform/localize.ts";
import { viewedScene } from "../../platform/scene.ts";
import { currentRulebook } from "../../platform/settings.ts";
import { runningOn } from "../../rules/effects/active.ts";
import { describeRow } from "../../rules/effects/describe.ts";
import type { Running } from "../../rules/effects/fields.ts";
import { makeCommand } from "../../rules/engine/command.ts";
import { RuleError } from "../../rules/errors.ts";
import type { Fighter } from "../../rules/fighter.ts";
import { phrase } from "../../rules/message.ts";
import { isActorType } from "../../rules/shapes/make.ts";
import { clockTime } from "../../rules/time.ts";
import type { Panel } from "../feature.ts";

type ActorDoc = Actor.Implementation;

/** The sheets that list effects on others, which Foundry does not redraw when those others change. */
const casters = new Set<string>();
let isWatching = false;

function redrawCasters(changed: ActorDoc | null): void {
  const own = changed && isActorType(changed.type) ? changed.plain.system.running.map(({ by }) => by) : [];
  for (const uuid of new Set([...casters, ...own])) if (uuid !== changed?.uuid) actorAt(uuid)?.render();
}

function watchTargets(): void {
  if (isWatching) return;
  isWatching = true;
  const onStatus = ({ parent }: ActiveEffect.Implementation) => {
    if (parent instanceof CONFIG.Actor.documentClass && Reflect.get(parent.system, "running")?.length)
      redrawCasters(parent);
  };
  Hooks.on("updateActor", (actor, changed) => {
    if (foundry.utils.getProperty(changed, "system.running")) redrawCasters(actor);
  });
  Hooks.on("createActiveEffect", onStatus);
  Hooks.on("deleteActiveEffect", onStatus);
  Hooks.on("updateToken", (token, changed) => void ("hidden" in changed && redrawCasters(token.actor)));
  Hooks.on("deleteToken", () => redrawCasters(null));
  Hooks.on("deleteActor", () => redrawCasters(null));
}

function viewOf(actor: ActorDoc, running: Running) {
  const { id, name, melees } = running;
  const time = melees ? t("Running.Left", { time: localize(clockTime(melees)) }) : t("Running.Untimed");
  return { id, name, time, img: pictureOf(actor, running), ending: melees === 1 };
}

function ownEffects(actor: ActorDoc, fighter: Fighter) {
  const book = currentRulebook();
  return runningOn(fighter).map((running) => {
    const level = running.switched ? fighter.system.level : 1;
    const sentences = rowsIn(fighter, running).map(({ row }) => describeRow(book, row, level, row.when));
    const areas = running.zones.map(({ radius }) => phrase("Running.Area", { radius }));
    return {
      ...viewOf(actor, running),
      key: running.id,
      who: running.by && running.by !== actor.uuid && t("Running.By", { name: nameOf(running.by) }),
      does: [...areas, ...sentences].map((sentence) => localize(sentence)).join(" · "),
      label: t("Running.EndName", { name: running.name }),
    };
  });
}

/** What a weapon has left on its victims is not its user's to end, and a crowd of them would bury the sheet. */
function isKeptUpBy(caster: ActorDoc, { by, item, switched }: Running): boolean {
  return by === caster.uuid && !switched && !["gun", "weapon"].includes(caster.items.get(item)?.type ?? "");
}

/** What an actor has put on the world's actors and on the tokens in view, less those hidden from this user. */
function effectsOnOthers(caster: ActorDoc) {
  const scene = viewedScene();
  const unlinked = scene?.tokens.contents.flatMap((token) => (!token.actorLink && token.actor) || []) ?? [];
  return [...game.actors, ...unlinked].flatMap((target) => {
    if (target.uuid === caster.uuid || !isActorType(target.type)) return [];
    if (!Reflect.get(target.system, "running")?.length) return [];
    const cast = runningOn(target.plain).filter((running) => isKeptUpBy(caster, running));
    if (!cast.length || (!observes(game.user, target.uuid) && appearanceOf(target, { scene }).unseen)) return [];
    const name = nameOf(target.uuid);
    return cast.map((running) => ({
      ...viewOf(target, running),
      key: `${target.uuid} ${running.id}`,
      target: target.uuid,
      who: t("Running.On", { name }),
      label: t("Running.EndOn", { name: running.name, target: name }),
    }));
  });
}

export const RUNNING_PANEL: Panel = {
  id: "running",
  types: ["character", "npc", "machine"],
  place: "status",
  template: "running/list",
  context(document, fighter) {
    if (!fighter || !("fighter" in document)) return undefined;
    watchTargets();
    const [own, others] = [ownEffects(document, fighter), effectsOnOthers(document)];
    casters[others.length ? "add" : "delete"](document.uuid);
    return own.length || others.length ? { effects: [...own, ...others], mayEnd: document.isOwner } : undefined;
  },
  actions: {
    end({ uuid: actor }, { dataset: { boon = "", target } }) {
      const whose = target ? { kind: "lf-dismiss", targets: [{ id: target }] } : { kind: "endBoon" };
      return submit(makeCommand({ ...whose, actor, given: { boon } })).catch((error: unknown) => {
        // With no GM online an effect stays listed after its End, and the rules could only quote its id.
        const isGone = error instanceof RuleError && error.key === "Refusal.NoSuchChoice";
        throw isGone ? new RuleError("Running.AlreadyEnding") : error;
      });
    },
  },
};
