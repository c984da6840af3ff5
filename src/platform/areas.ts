import type { Area } from "../rules/engine/play.ts";
import type { Point } from "../rules/engine/world.ts";
import { isV14, v14 } from "./generation.ts";
import { feetPerPixel, feetPerUnit, viewedScene } from "./scene.ts";
import { SYSTEM_ID } from "./system.ts";
import { t } from "./localize.ts";

const COLOUR = "#e8892b";

/** A scene's area documents: measured templates on v13, regions on v14. */
function areasOn(scene: Scene.Implementation) {
  return isV14() ? scene.regions.contents : scene.templates.contents;
}

function cardOf(area: object): unknown {
  return foundry.utils.getProperty(area, `flags.${SYSTEM_ID}.card`);
}

/** The card that each of our areas belongs to. */
export function areaCards(scene: Scene.Implementation): string[] {
  return areasOn(scene).flatMap((area) => (cardOf(area) === undefined ? [] : String(cardOf(area))));
}

/** Draws a card's blasts, unless they are there already. */
export async function drawAreas(scene: Scene.Implementation, card: string, areas: readonly Area[]): Promise<void> {
  if (!areas.length || areaCards(scene).includes(card)) return;
  const scale = feetPerPixel(scene);
  const flags = { [SYSTEM_ID]: { card } };
  const data = areas.map(({ at, radius }): Record<string, unknown> => {
    const centre = { x: Math.round(at.x / scale), y: Math.round(at.y / scale) };
    if (!isV14()) return { t: "circle", ...centre, distance: radius / feetPerUnit(scene), fillColor: COLOUR, flags };
    const level = scene === viewedScene() ? v14<string | undefined>("canvas.level.id") : undefined;
    return {
      name: t("Card.Blast"),
      color: COLOUR,
      levels: level ? [level] : [],
      visibility: v14("CONST.REGION_VISIBILITY.ALWAYS"),
      highlightMode: "coverage",
      shapes: [{ type: "circle", ...centre, radius: radius / scale }],
      flags,
    };
  });
  // The data is in the shape of whichever generation is running, and the types know only v13's.
  await scene.createEmbeddedDocuments(isV14() ? "Region" : "MeasuredTemplate", data as never[]);
}

/** Removes one card's blasts, or all of ours. */
export async function clearAreas(scene: Scene.Implementation, card?: string): Promise<void> {
  const ours = areasOn(scene).filter((area) => (card ? cardOf(area) === card : cardOf(area) !== undefined));
  if (!ours.length) return;
  await scene.deleteEmbeddedDocuments(
    isV14() ? "Region" : "MeasuredTemplate",
    ours.flatMap(({ id }) => id ?? []),
  );
}

/** Waits for a click on the scene, and returns its position in feet. Undefined if the signal aborts the wait. */
export function pickPoint(signal: AbortSignal): Promise<Point | undefined> {
  const [scene, stage] = [viewedScene(), canvas.stage];
  if (!scene || !stage) return Promise.resolve(undefined);
  return new Promise((resolve) => {
    const finish = (point?: Point) => {
      stage.off("mouseup", onClick);
      resolve(point);
    };
    const onClick = (event: PIXI.FederatedPointerEvent) => {
      const [{ x, y }, scale] = [event.data.getLocalPosition(canvas.tokens ?? stage), feetPerPixel(scene)];
      finish({ x: Math.round(x * scale * 10) / 10, y: Math.round(y * scale * 10) / 10 });
    };
    stage.on("mouseup", onClick);
    signal.addEventListener("abort", () => finish(), { once: true });
  });
}
