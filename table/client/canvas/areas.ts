import type { Data } from "../../shared/objects.ts";
import { h } from "../apps/dom.ts";
import type { Scene } from "../documents/scene.ts";

function line({ x, y, length, width, rotation }: Data, colour: string, scale: number): HTMLElement {
  const element = h("div", { class: "area" });
  Object.assign(element.style, {
    left: `${Number(x) * scale}px`,
    top: `${(Number(y) - Number(width) / 2) * scale}px`,
    width: `${Number(length) * scale}px`,
    height: `${Number(width) * scale}px`,
    borderRadius: "0",
    transformOrigin: "left center",
    transform: `rotate(${Number(rotation ?? 0)}deg)`,
    background: colour,
  });
  return element;
}

/** Draws a circle, a cone or a line, given in pixels. Other shapes are stored but not drawn. */
function area(shape: Data, colour: string, scale: number): HTMLElement[] {
  const { type, x, y, radius, angle, rotation } = shape;
  if (type === "line") return [line(shape, colour, scale)];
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
  const templates = scene.templates.map(({ t, x, y, distance, width, angle, direction, fillColor }) => {
    const pixels = scene.dimensions.distancePixels;
    const size = { radius: distance * pixels, length: distance * pixels, width: width * pixels };
    return area({ type: t === "ray" ? "line" : t, x, y, ...size, angle, rotation: direction }, fillColor, scale);
  });
  const regions = scene.regions.map(({ shapes, color }) => shapes.flatMap((shape) => area(shape, color, scale)));
  return [...templates, ...regions].flat();
}
