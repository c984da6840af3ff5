import { setSurroundings, surroundingsOf } from "../../documents/world.ts";
import { viewedScene } from "../../platform/scene.ts";
import { currentRulebook } from "../../platform/settings.ts";
import { templatePath } from "../../platform/system.ts";
import { localize, signed, t } from "../../platform/localize.ts";
import { warn } from "../../platform/notifications.ts";
import { phrase } from "../../rules/message.ts";
import { familiesOf } from "../../rules/situation/families.ts";
import { closestTo } from "../kit/events.ts";
import { patchParts } from "../kit/patch.ts";
import { restore } from "../kit/refusal.ts";

const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;

/** Light, weather and the like for the scene in view. Each change takes hold at once. */
class SurroundingsWindow extends HandlebarsApplicationMixin(ApplicationV2) {
  static override DEFAULT_OPTIONS = {
    id: "leyfall-surroundings",
    classes: ["leyfall", "lf-surroundings"],
    window: { title: "LEYFALL.Surroundings.Title", icon: "fa-solid fa-cloud-moon" },
    position: { width: 400 },
  };

  static override PARTS = { surroundings: { template: templatePath("settings/surroundings") } };

  protected override async _prepareContext(): Promise<object> {
    const scene = viewedScene();
    const set = surroundingsOf(scene);
    const families = familiesOf(currentRulebook()).filter(({ side }) => side === "scene");
    return {
      scene: scene?.name,
      families: families.map((family) => ({
        id: family.id,
        label: t(`Family.${family.id}`),
        choices: family.choices.map(({ id, label, modifier }) => {
          const strike = typeof modifier?.strike === "number" && modifier.strike ? ` (${signed(modifier.strike)})` : "";
          return { id, label: localize(label) + strike, picked: id === set[family.id] };
        }),
      })),
    };
  }

  protected override _replaceHTML(drawn: Record<string, HTMLElement>, content: HTMLElement, options: object): void {
    super._replaceHTML(patchParts(drawn, content), content, options);
  }

  protected override _attachFrameListeners(): void {
    super._attachFrameListeners();
    this.element.addEventListener("change", (event) => {
      const [select, scene] = [closestTo<HTMLSelectElement>(event, "select"), viewedScene()];
      if (!select || !scene) return;
      // If the change is not stored, the list goes back to what is.
      void setSurroundings(scene, { [select.name]: select.value }).catch((error: unknown) => {
        restore(select);
        warn(phrase("Surroundings.NotStored", { cause: error instanceof Error ? error.message : "" }));
      });
    });
  }
}

let shown: SurroundingsWindow | undefined;

for (const hook of ["canvasReady", "updateScene", "updateSetting"] as const) Hooks.on(hook, () => void shown?.render());

export async function openSurroundings(): Promise<void> {
  await (shown ??= new SurroundingsWindow()).render({ force: true });
}
