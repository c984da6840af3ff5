import type { Area } from "../rules/engine/play.ts";
import type { Point } from "../rules/engine/world.ts";
import { isV14, v14 } from "./generation.ts";
import { feetPerPixel, feetPerUnit, viewedScene } from "./scene.ts";
import { SYSTEM_ID } from "./system.ts";
import { t } from "./localize.ts";

const COLOUR = "#e8892b";

/** Areas whose deletion is on its way. Deleting one twice is an error. */
const clearing = new Set<string>();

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

/** A cone's angle, and the direction of a cone or a line, in degrees clockwise from east. */
function bearingOf({ at, toward = at, radius, width = 0 }: Area) {
  const degrees = (rise: number, run: number) => (Math.atan2(rise, run) * 180) / Math.PI;
  return { direction: (degrees(toward.y - at.y, toward.x - at.x) + 360) % 360, angle: 2 * degrees(width / 2, radius) };
}

/** A v13 template's shape, in scene units. */
function templateOf(area: Area, unit: number) {
  const [{ direction, angle }, distance] = [bearingOf(area), area.radius / unit];
  if (area.shape === "line") return { t: "ray", distance, direction, width: (area.width ?? 0) / unit };
  return area.shape ? { t: "cone", distance, direction, angle } : { t: "circle", distance };
}

/** A v14 region's shape, in pixels. */
function regionShapeOf(area: Area, scale: number) {
  const [{ direction: rotation, angle }, radius] = [bearingOf(area), area.radius / scale];
  if (area.shape === "line") return { type: "line", length: radius, rotation, width: (area.width ?? 0) / scale };
  return area.shape ? { type: "cone", radius, rotation, angle } : { type: "circle", radius };
}

/** Draws some cards' areas, unless they are there already. */
export async function drawAreas(
  scene: Scene.Implementation,
  byCard: ReadonlyMap<string, readonly Area[]>,
  name = t("Card.Blast"),
) {
  const [scale, drawn] = [feetPerPixel(scene), areaCards(scene)];
  const areas = [...byCard].flatMap(([card, own]) => (drawn.includes(card) ? [] : own.map((area) => ({ area, card }))));
  if (!areas.length) return;
  const data = areas.map(({ area, card }): Record<string, unknown> => {
    const flags = { [SYSTEM_ID]: { card } };
    const start = { x: Math.round(area.at.x / scale), y: Math.round(area.at.y / scale) };
    if (!isV14()) return { ...templateOf(area, feetPerUnit(scene)), ...start, fillColor: COLOUR, flags };
    const level = scene === viewedScene() ? v14<string | undefined>("canvas.level.id") : undefined;
    return {
      name,
      color: COLOUR,
      levels: level ? [level] : [],
      visibility: v14("CONST.REGION_VISIBILITY.ALWAYS"),
      highlightMode: "coverage",
      shapes: [{ ...regionShapeOf(area, scale), ...start }],
      flags,
    };
  });
  // The data is in the shape of whichever generation is running, and the types know only v13's.
  await scene.createEmbeddedDocuments(isV14() ? "Region" : "MeasuredTemplate", data as never[]);
}

/** Removes the blasts of the cards that `matches` picks. */
export async function clearAreas(scene: Scene.Implementation, matches: (card: string) => boolean): Promise<void> {
  const isOurs = (area: object) => cardOf(area) !== undefined && matches(String(cardOf(area)));
  const ids = areasOn(scene).flatMap((area) => (area.id && isOurs(area) && !clearing.has(area.id) ? area.id : []));
  if (!ids.length) return;
  for (const id of ids) clearing.add(id);
  try {
    await scene.deleteEmbeddedDocuments(isV14() ? "Region" : "MeasuredTemplate", ids);
  } finally {
    for (const id of ids) clearing.delete(id);
  }
}

/** Removes every card's blasts. A marker that a rule keeps on the scene has a prefix, as in `grenade:`, and stays. */
export function clearBlasts(scene: Scene.Implementation): Promise<void> {
  return clearAreas(scene, (card) => !card.includes(":"));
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
