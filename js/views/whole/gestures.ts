// Turns a mouse, a pen or fingers into panning, zooming, pointing and tapping.

import type { Point } from "../../canvas/shapes.js";
import type { Gesture } from "./camera.js";

export interface GestureListener {
  move(gesture: Gesture): void;
  /** Whether the wheel zooms with no key held. If not, it scrolls the page. */
  takesWheel(zoomsIn: boolean): boolean;
  point(point: Point | null): void;
  tap(point: Point): void;
}

/** In pixels. A press that wanders less is a tap. */
const TAP_SLACK = 6;
const ZOOM_PER_WHEEL_PIXEL = 0.0025;
/** A touchpad's pinch arrives as a wheel with the control key, in much smaller steps. */
const ZOOM_PER_PINCH_PIXEL = 0.012;
/** So that one notch of a mouse's wheel with the control key is not a leap. */
const LARGEST_PINCH_STEP = 1.5;
const PIXELS_PER_WHEEL_LINE = 30;

export function listenForGestures(
  canvas: HTMLCanvasElement,
  listener: GestureListener,
  signal: AbortSignal,
): void {
  const pressed = new Map<number, Point>();
  let wandered = 0;
  const screenPoint = ({ offsetX, offsetY }: MouseEvent): Point => [offsetX, offsetY];
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    handle: (event: HTMLElementEventMap[Type]) => void,
  ) => canvas.addEventListener(type, handle, { signal, passive: false });

  on("pointerdown", (event) => {
    if (event.button !== 0) return;
    wandered = pressed.size === 0 ? 0 : Infinity;
    pressed.set(event.pointerId, screenPoint(event));
    canvas.setPointerCapture(event.pointerId);
  });
  on("pointermove", (event) => {
    if (!pressed.has(event.pointerId)) return listener.point(screenPoint(event));
    const before = grip(pressed);
    pressed.set(event.pointerId, screenPoint(event));
    const after = grip(pressed);
    wandered += distance(before.centre, after.centre);
    if (wandered < TAP_SLACK) return;
    listener.point(null);
    listener.move({ from: before.centre, to: after.centre, zoom: after.span / before.span });
  });
  on("pointerup", (event) => {
    if (pressed.delete(event.pointerId) && wandered < TAP_SLACK) listener.tap(screenPoint(event));
  });
  on("pointercancel", (event) => pressed.delete(event.pointerId));
  on("pointerleave", () => listener.point(null));
  on("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey && !listener.takesWheel(event.deltaY < 0)) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : PIXELS_PER_WHEEL_LINE);
    const zoom = event.ctrlKey ? pinchZoom(pixels) : Math.exp(-pixels * ZOOM_PER_WHEEL_PIXEL);
    listener.move({ from: screenPoint(event), to: screenPoint(event), zoom });
  });
}

function pinchZoom(pixels: number): number {
  const zoom = Math.exp(-pixels * ZOOM_PER_PINCH_PIXEL);
  return Math.min(LARGEST_PINCH_STEP, Math.max(1 / LARGEST_PINCH_STEP, zoom));
}

/** The middle of the first two pointers, and how far apart they are. */
function grip(pressed: ReadonlyMap<number, Point>): { centre: Point; span: number } {
  const [first = [0, 0], second = first] = pressed.values();
  const centre: Point = [(first[0] + second[0]) / 2, (first[1] + second[1]) / 2];
  return { centre, span: Math.max(1, distance(first, second)) };
}

function distance([x, y]: Point, [otherX, otherY]: Point): number {
  return Math.hypot(x - otherX, y - otherY);
}
