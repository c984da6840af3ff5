import { currentRulebook } from "../../platform/settings.ts";
import { renderTemplate, SYSTEM_ID } from "../../platform/system.ts";
import { t } from "../../platform/localize.ts";
import { planLevelUp, planUndo } from "../../rules/advancement/level-up.ts";
import type { ActorWindow } from "./actor-window.ts";
import { CharacterBuilder } from "./builder.ts";
import { LevelUp } from "./level-up.ts";
import { Library } from "./library.ts";
import { characterOf, saveUndo, whisperToGM } from "./save.ts";
import { SkillBrowser } from "./skill-browser.ts";

type WindowClass = new (actor: Actor.Implementation, library: Library, id: string) => ActorWindow;

/** The ids of windows that are still loading, so that a second click does not open another. */
const opening = new Set<string>();

async function open(Window: WindowClass, actor: Actor.Implementation): Promise<void> {
  const id = `${SYSTEM_ID}-${Window.name}-${actor.uuid.replaceAll(".", "-")}`;
  const shown = foundry.applications.instances.get(id);
  if (shown) return void (await shown.render({ force: true }));
  if (opening.has(id)) return;
  opening.add(id);
  try {
    await new Window(actor, await Library.load(), id).render({ force: true });
  } finally {
    opening.delete(id);
  }
}

export const build = (actor: Actor.Implementation) => open(CharacterBuilder, actor);
export const browse = (actor: Actor.Implementation) => open(SkillBrowser, actor);

export function levelUp(actor: Actor.Implementation): Promise<void> {
  // Planning throws if the character cannot level up, so the refusal comes before a window opens.
  planLevelUp({ book: currentRulebook(), catalogue: [] }, characterOf(actor));
  return open(LevelUp, actor);
}

export async function undo(actor: Actor.Implementation): Promise<void> {
  const planned = () => planUndo(currentRulebook(), characterOf(actor));
  const asked = planned();
  if (!asked) return;
  const [{ name }, { level }] = [actor, actor.plain.system];
  const what = asked.to ? "level" : "build";
  const content = await renderTemplate("advancement/undo", {
    question: t(`Builder.Undo.${what}Question`, { name, level: asked.to }),
    names: asked.items.map((item) => item.name).join(", "),
  });
  const window = { title: t(`Builder.Undo.${what}`, { level }) };
  const agreed = await foundry.applications.api.DialogV2.confirm({ window, content, classes: [SYSTEM_ID] });
  // The character may have changed while the confirmation dialog was open.
  const plan = agreed ? planned() : undefined;
  if (plan?.to !== asked.to) return;
  await saveUndo(actor, plan);
  await whisperToGM(actor, t(`Builder.Undo.${what}Done`, { name, level: plan.to }), []);
  if (!plan.to) await build(actor);
}
