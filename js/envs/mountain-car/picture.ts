// MountainCar as a camper van in an alpine valley.

import { clamp, towards, turned } from "../../canvas/scenery.js";
import { TURN } from "../../canvas/shapes.js";
import { magnitude, type Picture, side } from "../features/scene.js";
import { drawValley, poseOn, type Road } from "./picture-valley.js";
import { drawVan } from "./picture-van.js";

const FEATURES = ["position", "velocity"] as const;

/** Where the height, sin(3 × position), is least. */
const BOTTOM = -Math.PI / 6;
const TOP_SPEED = 0.07;

export const mountainCarPicture: Picture<(typeof FEATURES)[number]> = {
  features: FEATURES,
  actions: ["The car accelerates left.", "The car coasts.", "The car accelerates right."],

  ending: () => ({ kind: "success", text: "Reached the flag" }),

  describe({ position, velocity }) {
    const slope = `on the ${side(position - BOTTOM)} slope`;
    const speed = magnitude(velocity, 4);
    return (
      `The car is at ${position.toFixed(2).replace("-", "−")}, ` +
      `${Math.abs(position - BOTTOM) < 0.05 ? "at the bottom of the valley" : slope}, ` +
      `${speed ? `moving ${side(velocity)} at ${speed} a step` : "at rest"}. The flag is at 0.5.`
    );
  },

  paint(sheet, moment) {
    const { state, action } = moment;
    const road = roadFor(sheet.width, sheet.height);
    const { unit } = road;
    const { base, tilt } = poseOn(road, state.position);
    const place = (ahead: number, up: number) =>
      towards(towards(base, tilt, ahead * unit), tilt - TURN / 4, up * unit);

    drawValley(sheet, road);
    const rolled = (100 * state.position * road.run) / unit;
    turned(sheet.pen, base, unit / 100, tilt, () => drawVan(sheet.pen, moment, rolled));

    const [left, right] = [tilt + TURN / 2, tilt];
    const ruler = road.at(BOTTOM)[1] + 0.3 * (sheet.height - road.at(BOTTOM)[1]);
    return {
      unit: 1.12 * unit,
      marks: [
        { point: place(-0.25, 0.97), heading: left },
        { point: place(0, 0.97) },
        { point: place(0.25, 0.97), heading: right },
      ],
      push: [
        { point: place(0.54, 0.38), heading: left },
        undefined,
        { point: place(-0.54, 0.38), heading: right },
      ][action ?? 1],
      gauges: {
        position: {
          kind: "distance",
          from: [road.at(0)[0], ruler],
          to: [road.at(state.position)[0], ruler],
          subject: road.at(state.position),
        },
        velocity: {
          kind: "velocity",
          from: place(0, -0.16),
          heading: tilt,
          share: state.velocity / TOP_SPEED,
        },
      },
    };
  },
};

/** Fits the road to the sheet. Its steepness may vary, but only so far. */
function roadFor(width: number, height: number): Road {
  // A small picture has a larger van for its size.
  const fit = Math.min(width / 1.6, height);
  const unit = Math.min(0.3 * fit, 14 + 0.165 * fit);
  const room = height - 1.25 * unit - Math.max(19, 0.14 * height);
  const run = Math.min((width - 1.8 * unit) / 1.8, 3.2 * Math.max(room, unit));
  const rise = clamp(room / 2, 0.1 * run, 0.36 * run);
  const middle = 1.25 * unit + rise + 0.7 * (room - 2 * rise);
  return {
    unit,
    run,
    rise,
    at: (position) => [width / 2 + (position + 0.29) * run, middle - rise * Math.sin(3 * position)],
  };
}
