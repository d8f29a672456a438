// LunarLander. The world is in metres with y up, and the camera closes in as the lander nears the pad.

import { clamp, towards, turned } from "../../canvas/scenery.js";
import { at, mix, type Point, TURN } from "../../canvas/shapes.js";
import { magnitude, type Picture, side } from "../features/scene.js";
import { drawBlast, drawExhaust, drawLander, footOf, legsOf, PER_METRE } from "./picture-lander.js";
import { type Camera, drawDust, drawGround, drawSky, groundAt, PAD } from "./picture-moon.js";

const FEATURES = ["x", "y", "vx", "vy", "angle", "spin", "left_leg", "right_leg"] as const;

/** The height of the hull's origin where the feature y is 0. */
const REST = 10 / 3 + 0.6;

export const lunarLanderPicture: Picture<(typeof FEATURES)[number]> = {
  features: FEATURES,
  titles: {
    x: "offset",
    y: "height",
    vx: "sideways velocity",
    vy: "vertical velocity",
    angle: "tilt",
  },
  actions: [
    "The engines are off.",
    "The lander steers left.",
    "The main engine fires.",
    "The lander steers right.",
  ],

  ending({ x }, reward) {
    if (reward > 0)
      return { kind: "success", text: isOverPad(x) ? "Landed" : "Landed off the pad" };
    return { kind: "failure", text: Math.abs(x) >= 1 ? "Flew off" : "Crashed" };
  },

  describe({ x, y, vx, vy, angle, left_leg, right_leg }) {
    const [away, high] = [magnitude(10 * x, 1), magnitude((20 / 3) * y, 1)];
    const [drift, climb] = [magnitude(5 * vx, 1), magnitude(7.5 * vy, 1)];
    const lean = -Math.atan2(Math.sin(angle), Math.cos(angle));
    const tilt = magnitude((360 * lean) / TURN, 0);
    const motion = [
      climb && `${vy < 0 ? "falling" : "rising"} at ${climb} m/s`,
      drift && `drifting ${side(vx)} at ${drift} m/s`,
    ];
    const legs = ["Neither leg is", "One leg is", "Both legs are"];
    return (
      `The lander is ${high ? `${high} m ${y < 0 ? "below" : "above"}` : "level with"} the pad, ` +
      `${away ? `${away} m ${side(x)} of` : "at"} its centre, ` +
      `${motion.filter(Boolean).join(" and ") || "at rest"}. ` +
      `It ${tilt ? `leans ${tilt}° ${side(lean)}` : "is upright"}. ` +
      `${legs[Number(left_leg > 0.5) + Number(right_leg > 0.5)]} on the ground.`
    );
  },

  paint(sheet, moment) {
    const { pen, width, height } = sheet;
    const { state, ending } = moment;
    const hull: Point = [PAD.x + 10 * state.x, REST + (20 / 3) * state.y];
    const legible = Math.min(0.22 * height, 0.15 * width, 11 + 0.085 * Math.min(height, width));
    const camera = cameraFor(width, height, hull, legible);
    const centre = camera.at(hull);
    // Far from the ground the lander is larger than life. Near it, its feet must be where they are.
    const ground = Math.max(...[-1, 0, 1].map((dx) => groundAt(state.terrain, hull[0] + dx)));
    const room = 1 + 0.45 * Math.max(0, hull[1] - ground - 1.2);
    const size = clamp(legible, camera.scale, room * camera.scale);
    const tilt = -state.angle;

    drawSky(sheet);
    const crashed = ending?.kind === "failure" && Math.abs(state.x) < 1;
    if (crashed) at(pen, centre, size / PER_METRE, () => drawBlast(pen));
    turned(pen, centre, size / PER_METRE, tilt, () => drawExhaust(pen, moment));
    const isBlowing = moment.action === 2 && Math.abs(state.angle) < 0.6;
    drawGround(sheet, camera, state.terrain);
    if (isBlowing) drawDust(sheet, camera, state.terrain, hull, moment.phase);
    turned(pen, centre, size / PER_METRE, tilt, () => drawLander(pen, state, crashed));

    const place = ([right, down]: Point) =>
      towards(towards(centre, tilt, right * size), tilt + TURN / 4, down * size);
    const [left, right] = legsOf(state).map((leg) => place(footOf(leg, 1 / PER_METRE)));
    const [padX, rest] = camera.at([PAD.x, REST]);
    const [x, y] = centre;
    const ruler = Math.min(height - 8, Math.max(rest, y) + 0.6 * camera.scale + 0.55 * size);
    const beside = x - 1.9 * size;
    const up = tilt - TURN / 4;
    return {
      unit: 1.8 * legible,
      marks: [
        { point: place([-0.88, -1.02]) },
        { point: place([-1.08, 0.02]), heading: tilt + TURN / 2 },
        { point: place([0, -0.85]), heading: up },
        { point: place([1.08, 0.02]), heading: tilt },
      ],
      gauges: {
        x: { kind: "distance", from: [padX, ruler], to: [x, ruler], subject: [x, y + 0.5 * size] },
        y: {
          kind: "distance",
          from: [beside, rest],
          to: [beside, y],
          subject: [x - 0.6 * size, y],
        },
        vx: { kind: "velocity", from: [x, y + 0.85 * size], heading: 0, share: state.vx },
        vy: { kind: "velocity", from: [x + 1.9 * size, y], heading: -TURN / 4, share: state.vy },
        angle: { kind: "angle", centre, radius: 1.25 * size, sweep: tilt },
        spin: { kind: "spin", centre, radius: 1.6 * size, heading: up, share: -state.spin },
        left_leg: { kind: "contact", centre: left ?? centre, touching: state.left_leg > 0.5 },
        right_leg: { kind: "contact", centre: right ?? centre, touching: state.right_leg > 0.5 },
      },
    };
  },
};

function isOverPad(x: number): boolean {
  return Math.abs(10 * x) <= PAD.half;
}

/** Keeps the lander and the middle of the pad in view. It depends smoothly on the state alone. */
function cameraFor(width: number, height: number, [x, y]: Point, legible: number): Camera {
  const [above, below, beside] = [1.85 * legible, Math.max(20, 0.17 * height), 2.2 * legible];
  const [low, high] = [Math.min(y - 0.7, PAD.height), Math.max(y, PAD.height)];
  // Each term is the metres per pixel that one need asks for, and the hypotenuse meets them all.
  const scale =
    1 /
    Math.hypot(
      1 / Math.min(1.45 * legible, height / 4),
      (high - low) / Math.max(1, height - above - below),
      (x - PAD.x) / Math.max(1, width - 2 * beside),
    );
  const middle = mix(x, PAD.x, 0.5);
  return {
    scale,
    at: ([across, up]) => [
      width / 2 + (across - middle) * scale,
      height - below - (up - low) * scale,
    ],
  };
}
