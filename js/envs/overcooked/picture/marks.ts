// What is drawn over the game: expectations, highlights and rewards.

import { drawArrow, drawPause, finishMark, markSize } from "../../../canvas/marks.js";
import { at, box, type Point, polyline, stroke, TURN } from "../../../canvas/shapes.js";
import type { Sheet } from "../../../canvas/surface.js";
import { writeCentred } from "../../../canvas/text.js";

export interface Expectation {
  readonly action: string;
  readonly probability: number;
}

const HEADINGS: Readonly<Record<string, number>> = { Right: 0, Bottom: 1, Left: 2, Top: 3 };

/** Draws round a cook at the origin. */
export function drawExpectations(
  sheet: Sheet,
  expected: readonly Expectation[],
  [dx, dy]: Point,
): void {
  const { pen } = sheet;
  for (const { action, probability } of expected) {
    const size = markSize(probability);
    if (size === 0) continue;
    const heading = HEADINGS[action];
    if (heading !== undefined) {
      pen.save();
      pen.rotate((heading * TURN) / 4);
      at(pen, [0.5, 0], size, () => drawArrow(sheet));
      pen.restore();
    } else if (action === "Stay") {
      at(pen, [-0.39, -0.3], size, () => drawPause(sheet));
    } else if (action === "Interact") {
      // To one side of the thing faced, as an arrow may point at it too.
      const centre: Point = dx ? [dx * 0.7, 0.3] : [0.33, dy * 0.66];
      at(pen, centre, size, () => drawSpark(sheet));
    }
  }
}

function drawSpark(sheet: Sheet): void {
  const corners = Array.from({ length: 16 }, (_, corner): Point => {
    const radius = corner % 2 ? 0.13 : 0.25;
    const angle = (corner * TURN) / 16;
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
  polyline(sheet.pen, corners);
  sheet.pen.closePath();
  finishMark(sheet);
}

export function drawHighlight({ pen, palette }: Sheet): void {
  box(pen, [0, 0], [0.92, 0.92], 0.12);
  stroke(pen, "#1f2633", 0.11);
  stroke(pen, palette.highlight, 0.07);
}

/** `age` runs from 0 to 1, as the figure rises and fades. */
export function drawReward({ pen, palette, fontFamily }: Sheet, reward: number, age: number): void {
  pen.globalAlpha = Math.min(1, 4 * (1 - age));
  writeCentred(pen, `+${reward}`, [0, 0.1 - 0.3 * age], {
    size: 0.44,
    fontFamily,
    colour: palette.highlight,
    outline: "#1f2633",
  });
}
