import type { Point } from "../../canvas/shapes.js";
import type { GraphLayout } from "../../core/layout.js";

export interface Area {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

/** A layout's point (x, y) is drawn at (left + x × scale × stretch, top + y × scale). */
export interface Camera {
  readonly left: number;
  readonly top: number;
  readonly scale: number;
  /** A layout's proportions mean nothing, so they give way to those of the picture. */
  readonly stretch: number;
}

const MARGIN = 12;
/** A graph of three nodes should not fill the picture. */
const LARGEST_FIT = 2.5;
const LARGEST_SCALE = 8;
const LARGEST_STRETCH = 1.7;

export function boundsOf({ nodes }: GraphLayout, shown: Uint32Array): Area {
  if (shown.length === 0) return { left: 0, top: 0, width: 0, height: 0 };
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const node of shown) {
    const x = nodes.x[node] ?? 0;
    const y = nodes.y[node] ?? 0;
    left = Math.min(left, x);
    right = Math.max(right, x);
    top = Math.min(top, y);
    bottom = Math.max(bottom, y);
  }
  return { left, top, width: right - left, height: bottom - top };
}

export function centreOf({ left, top, width, height }: Area): Point {
  return [left + width / 2, top + height / 2];
}

export function contains({ left, top, width, height }: Area, [x, y]: Point): boolean {
  return x >= left && x <= left + width && y >= top && y <= top + height;
}

/** The camera that shows all of `bounds` in `frame`. */
export function fit(bounds: Area, frame: Area): Camera {
  const along = (side: "width" | "height") =>
    Math.max(1, frame[side] - 2 * MARGIN) / Math.max(1, bounds[side]);
  const [across, down] = [along("width"), along("height")];
  const stretch = Math.min(LARGEST_STRETCH, Math.max(1 / LARGEST_STRETCH, across / down));
  const scale = Math.min(LARGEST_FIT, across / stretch, down);
  return aim(centreOf(bounds), centreOf(frame), { scale, stretch });
}

/** The camera that draws a layout's point at a point of the picture. */
export function aim(
  [x, y]: Point,
  point: Point,
  { scale, stretch }: Pick<Camera, "scale" | "stretch">,
): Camera {
  return { left: point[0] - x * scale * stretch, top: point[1] - y * scale, scale, stretch };
}

export function pointAt({ left, top, scale, stretch }: Camera, [x, y]: Point): Point {
  return [(x - left) / scale / stretch, (y - top) / scale];
}

export function screenPoint(camera: Camera, { nodes: { x, y } }: GraphLayout, node: number): Point {
  const { left, top, scale, stretch } = camera;
  return [left + (x[node] ?? 0) * scale * stretch, top + (y[node] ?? 0) * scale];
}

/** Zooms about `from` and drags it to `to`, without letting the graph out of sight. */
export function moved(
  camera: Camera,
  { from, to, zoom }: Gesture,
  bounds: Area,
  frame: Area,
): Camera {
  const scale = Math.min(LARGEST_SCALE, Math.max(fit(bounds, frame).scale, camera.scale * zoom));
  const zoomed = { ...camera, scale };
  const [x, y] = pointAt(aim(pointAt(camera, from), to, zoomed), centreOf(frame));
  const clamp = (value: number, start: number, length: number) =>
    Math.min(start + length, Math.max(start, value));
  const middle: Point = [clamp(x, bounds.left, bounds.width), clamp(y, bounds.top, bounds.height)];
  return aim(middle, centreOf(frame), zoomed);
}

export interface Gesture {
  readonly from: Point;
  readonly to: Point;
  readonly zoom: number;
}
