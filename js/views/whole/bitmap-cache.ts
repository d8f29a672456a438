import { offscreenPen, paintFor } from "../../canvas/export-figure.js";
import type { PaintSteps } from "../../canvas/figure.js";
import type { Pen, Sheet } from "../../canvas/surface.js";
import type { Camera } from "./camera.js";
import { type Drawing, paintDrawing } from "./drawing.js";

/** In milliseconds: how much of a frame goes to painting the drawing. */
const BUDGET = 10;
/** In milliseconds: how long the camera must be still before a slow drawing is painted anew. */
const REST = 120;

/** A drawing, painted through one camera. */
interface Bitmap {
  readonly pen: Pen;
  readonly camera: Camera;
  readonly drawing: Drawing;
  /** The size and colours that it was painted for. */
  readonly look: string;
}

/**
 * Keeps the drawing as a bitmap, which is stretched while the camera moves. A sharp one is painted
 * once it rests, a little in each frame, so that no graph is large enough to hold up the page.
 */
export class BitmapCache {
  #latest: Bitmap | null = null;
  /** A bitmap of the whole drawing. It fills in what a closer bitmap does not cover. */
  #overview: Bitmap | null = null;
  #next: { bitmap: Bitmap; steps: PaintSteps; frames: number } | null = null;
  /** Whether the last bitmap took one frame, so that there is no need to wait for rest. */
  #quick = true;
  #camera: Camera | null = null;
  #movedAt = 0;
  /** Three at most: one for each of the bitmaps above. */
  #pens: Pen[] = [];

  /** `whole` is the camera that shows everything. Returns whether there is more to do. */
  paint(sheet: Sheet, drawing: Drawing, camera: Camera, whole: Camera): boolean {
    if (!isSame(camera, this.#camera)) [this.#camera, this.#movedAt] = [camera, sheet.time];
    const look = JSON.stringify([sheet.width, sheet.height, sheet.pixelRatio, sheet.palette]);
    const shows = (bitmap: Bitmap | null | undefined, through: Camera) =>
      bitmap?.drawing === drawing && bitmap.look === look && isSame(through, bitmap.camera);

    const wanted = shows(this.#latest, camera) ? whole : camera;
    const finished = shows(this.#latest, camera) && (this.#quick || shows(this.#overview, whole));
    if (!finished && (this.#quick || sheet.time - this.#movedAt >= REST)) {
      if (!shows(this.#next?.bitmap, wanted)) this.#begin(sheet, { camera: wanted, drawing, look });
      const bitmap = this.#advance();
      if (bitmap && shows(bitmap, camera)) this.#latest = bitmap;
      if (bitmap && shows(bitmap, whole)) this.#overview = bitmap;
    }
    this.#compose(sheet, drawing, camera);
    return !finished;
  }

  /** Gives the bitmaps' memory back. */
  clear(): void {
    for (const { canvas } of this.#pens.splice(0)) canvas.width = 0;
    [this.#latest, this.#overview, this.#next, this.#quick] = [null, null, null, true];
  }

  #begin(sheet: Sheet, subject: Omit<Bitmap, "pen">): void {
    const inUse = [this.#latest?.pen, this.#overview?.pen];
    const pen = this.#pens.find((it) => !inUse.includes(it)) ?? offscreenPen();
    if (!this.#pens.includes(pen)) this.#pens.push(pen);
    pen.canvas.width = sheet.pen.canvas.width;
    pen.canvas.height = sheet.pen.canvas.height;
    pen.fillStyle = sheet.palette.paper;
    pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
    pen.scale(sheet.pixelRatio, sheet.pixelRatio);
    const steps = paintDrawing({ ...sheet, pen }, subject.drawing, subject.camera);
    this.#next = { bitmap: { ...subject, pen }, steps, frames: 0 };
  }

  /** Returns the bitmap under way, if that finishes it. */
  #advance(): Bitmap | null {
    const next = this.#next;
    if (!next) return null;
    const done = paintFor(BUDGET, next.steps, next.bitmap.pen);
    this.#quick = done && next.frames === 0;
    next.frames++;
    if (done) this.#next = null;
    return done ? next.bitmap : null;
  }

  #compose(sheet: Sheet, drawing: Drawing, camera: Camera): void {
    // A first bitmap is shown as it grows. Later ones replace the last only when they are complete.
    const front = this.#latest ?? this.#next?.bitmap;
    if (!front) return;
    const { pen, palette } = sheet;
    const { width, height } = pen.canvas;
    const [left, top, across, down] = projectedBounds(front, camera, sheet.pixelRatio);
    pen.save();
    pen.resetTransform();
    // Without a graphics card, smoothing a stretched bitmap takes most of a frame.
    pen.imageSmoothingEnabled = false;
    if (left > 0 || top > 0 || left + across < width || top + down < height) {
      pen.fillStyle = palette.paper;
      pen.fillRect(0, 0, width, height);
      const back = this.#overview;
      if (back !== front && back?.drawing === drawing) {
        pen.drawImage(back.pen.canvas, ...projectedBounds(back, camera, sheet.pixelRatio));
      }
    }
    pen.drawImage(front.pen.canvas, left, top, across, down);
    pen.restore();
  }
}

/** Where a bitmap belongs when seen through another camera, in whole device pixels. */
function projectedBounds(
  { pen: { canvas }, camera: then }: Bitmap,
  now: Camera,
  pixelRatio: number,
) {
  const down = now.scale / then.scale;
  const across = (down * now.stretch) / then.stretch;
  return [
    Math.round((now.left - then.left * across) * pixelRatio),
    Math.round((now.top - then.top * down) * pixelRatio),
    Math.round(canvas.width * across),
    Math.round(canvas.height * down),
  ] as const;
}

function isSame(camera: Camera, other: Camera | null): boolean {
  return (["left", "top", "scale", "stretch"] as const).every(
    (key) => camera[key] === other?.[key],
  );
}
