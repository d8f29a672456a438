// CartPole as a circus act. The drawing is in centimetres, from the middle of the rail's top.

import { clamp } from "../../canvas/scenery.js";
import { at, type Point, TURN } from "../../canvas/shapes.js";
import { magnitude, type Picture, side } from "../features/scene.js";
import { CART, drawCart, drawPole, POLE } from "./picture-cart.js";
import { drawStage, drawTent, TRACK } from "./picture-circus.js";

const FEATURES = ["cart_position", "cart_velocity", "pole_angle", "pole_spin"] as const;

/** The least that is in view. */
const VIEW = { width: 270, height: 214, belowRail: 40 };

export const cartPolePicture: Picture<(typeof FEATURES)[number]> = {
  features: FEATURES,
  actions: ["The cart is pushed left.", "The cart is pushed right."],
  survived: "Balanced to the end",

  ending({ cart_position }) {
    const isOff = 100 * Math.abs(cart_position) > TRACK;
    return { kind: "failure", text: isOff ? "Ran out of track" : "The pole fell" };
  },

  describe({ cart_position, cart_velocity, pole_angle, pole_spin }) {
    const [away, speed] = [magnitude(cart_position, 2), magnitude(cart_velocity, 2)];
    const [lean, spin] = [pole_angle, pole_spin].map((it) => magnitude((360 * it) / TURN, 1));
    return (
      `The cart is ${away ? `${away} m ${side(cart_position)} of` : "at"} the centre, ` +
      `${speed ? `moving ${side(cart_velocity)} at ${speed} m/s` : "at rest"}. ` +
      `The pole ${lean ? `leans ${lean}° ${side(pole_angle)}` : "is upright"}` +
      `${spin ? `, turning ${side(pole_spin)} at ${spin}° a second` : ""}.`
    );
  },

  paint(sheet, moment) {
    const { pen, width, height } = sheet;
    const { state, action } = moment;
    const scale = Math.min(width / VIEW.width, height / VIEW.height);
    const rail = height - VIEW.belowRail * scale - 0.3 * (height - VIEW.height * scale);
    const x = 100 * state.cart_position;
    const half = width / scale / 2;
    // The whole track would leave the pole tiny, so the camera pans by just enough to reach each end.
    const onTrack = clamp(x, -TRACK, TRACK);
    const camera = (onTrack / TRACK) * Math.max(0, TRACK + 80 - half) + x - onTrack;
    const view = { camera, half, top: -rail / scale, bottom: (height - rail) / scale };
    const place = (across: number, down: number): Point => [
      width / 2 + (across - camera) * scale,
      rail + down * scale,
    ];

    at(pen, [width / 2, rail], scale, () => drawTent(sheet, view));
    at(pen, place(0, 0), scale, () => drawStage(sheet, view));
    at(pen, place(x, -CART.pivot), scale, () => drawPole(sheet, state.pole_angle));
    at(pen, place(x, 0), scale, () => drawCart(pen, moment));

    const centre = place(x, -CART.pivot);
    const way = action === 0 ? -1 : 1;
    return {
      unit: 64 * scale,
      marks: [
        { point: place(x - 32, -68), heading: TURN / 2 },
        { point: place(x + 32, -68), heading: 0 },
      ],
      push:
        action === undefined
          ? undefined
          : { point: place(x - way * (CART.half + 2), -28), heading: way < 0 ? TURN / 2 : 0 },
      gauges: {
        cart_position: {
          kind: "distance",
          from: place(0, 20),
          to: place(x, 20),
          subject: place(x, -8),
        },
        cart_velocity: {
          kind: "velocity",
          from: place(x, 7),
          heading: 0,
          share: state.cart_velocity / 1.5,
        },
        pole_angle: { kind: "angle", centre, radius: 0.82 * POLE * scale, sweep: state.pole_angle },
        pole_spin: {
          kind: "spin",
          centre,
          radius: POLE * scale,
          heading: state.pole_angle - TURN / 4,
          share: state.pole_spin / 2,
        },
      },
    };
  },
};
