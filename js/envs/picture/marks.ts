// What is drawn over every environment: the force applied, expectations and the ending.

import { drawArrow, drawPause, markSize } from "../../canvas/marks.js";
import { clamp, line, OUTLINE, polygon, turned } from "../../canvas/scenery.js";
import { at, box, checkmark, disc, stroke } from "../../canvas/shapes.js";
import type { VectorSheet } from "../../canvas/surface.js";
import { setFont, write } from "../../canvas/text.js";
import type { Anchors, Ending, EnvScene } from "../features/scene.js";

const BADGES = { success: "#17845a", failure: "#d5362e", timeout: "#5d6675" };

export function drawPush({ pen, palette }: VectorSheet, { push, unit }: Anchors<string>): void {
  if (!push) return;
  turned(pen, push.point, unit / 100, push.heading, () => {
    const corners = [0, 0, -19, -16, -19, -7, -42, -7, -36, 0, -42, 7, -19, 7, -19, 16];
    polygon(pen, corners, palette.highlight);
    stroke(pen, OUTLINE, 2.5);
  });
}

export function drawExpectations(
  sheet: VectorSheet,
  { marks, unit }: Anchors<string>,
  expected: NonNullable<EnvScene["expected"]>,
): void {
  for (const { action, probability } of expected) {
    const place = marks[Number(action)];
    const size = unit * markSize(probability);
    if (!place || size === 0) continue;
    const draw = place.heading === undefined ? drawPause : drawArrow;
    turned(sheet.pen, place.point, size, place.heading ?? 0, () => draw(sheet));
  }
}

/** A label over the ground, where it hides nothing that moves. */
export function drawEnding(sheet: VectorSheet, { kind, text }: Ending): void {
  const { pen, palette, width, height } = sheet;
  const size = clamp(Math.min(height / 20, width / 24), 10, 15);
  setFont(sheet, size, 700);
  const across = pen.measureText(text).width + 2.5 * size;
  const [left, y] = [(width - across) / 2, height - 1.1 * size];
  box(pen, [width / 2, y], [across, 1.7 * size], size, palette.paper);
  stroke(pen, BADGES[kind], size / 9);
  write(pen, text, [left + 1.75 * size, y + 0.5], palette.ink, "left");
  at(pen, [left + 0.87 * size, y], size / 16, () => {
    disc(pen, [0, 0], 10, BADGES[kind]);
    if (kind === "success") checkmark(pen, [0, 0], 10, "#ffffff");
    else if (kind === "timeout") line(pen, [0, -5.5, 0, 0.5, 4, 3], "#ffffff", 2.2);
    else for (const x of [-4, 4]) line(pen, [x, -4, -x, 4], "#ffffff", 2.4);
  });
}
