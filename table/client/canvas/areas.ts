import type { Data } from "../../shared/objects.ts";
import { h } from "../apps/dom.ts";
import type { Scene } from "../documents/scene.ts";

/** Draws a circle or a cone, given in pixels. Other shapes are stored but not drawn. */
function area({ type, x, y, radius, angle, rotation }: Data, colour: string, scale: number): HTMLElement[] {
  if (type !== "circle" && type !== "cone") return [];
  const [scaledRadius, arc] = [Number(radius) * scale, type === "cone" ? Number(angle) : 360];
  const element = h("div", { class: "area" });
  Object.assign(element.style, {
    left: `${Number(x) * scale - scaledRadius}px`,
    top: `${Number(y) * scale - scaledRadius}px`,
    width: `${2 * scaledRadius}px`,
    height: `${2 * scaledRadius}px`,
    background: `conic-gradient(from ${Number(rotation ?? 0) + 90 - arc / 2}deg, ${colour} ${arc}deg, transparent 0)`,
  });
  return [element];
}

export function drawAreas(scene: Scene, scale: number): HTMLElement[] {
  const templates = scene.templates.map(({ t, x, y, distance, angle, direction, fillColor }) =>
    area(
      { type: t, x, y, radius: distance * scene.dimensions.distancePixels, angle, rotation: direction },
      fillColor,
      scale,
    ),
  );
  const regions = scene.regions.map(({ shapes, color }) => shapes.flatMap((shape) => area(shape, color, scale)));
  return [...templates, ...regions].flat();
}
