// A pole on a cart, shaped like a Gymnasium environment. explain-cartpole.mjs puts it to use.
// The equations are those of Barto, Sutton and Anderson (1983), with Gymnasium's constants.

const GRAVITY = 9.8;
const CART_MASS = 1;
const POLE_MASS = 0.1;
const HALF_LENGTH = 0.5;
const FORCE = 10;
const SECONDS_PER_STEP = 0.02;
const TRACK_END = 2.4;
const FALLEN = (12 * Math.PI) / 180;
const LONGEST_EPISODE = 500;

/** Observations are [position, velocity, angle, angular velocity]. Action 0 pushes left, 1 right. */
export class CartPole {
  name = "CartPole";
  actionSpace = { n: 2 };
  state = [0, 0, 0, 0];
  #steps = 0;

  reset({ seed }) {
    let luck = seed;
    this.state = this.state.map(() => {
      luck = (Math.imul(luck, 1664525) + 1013904223) >>> 0;
      return (luck / 2 ** 32 - 0.5) / 10;
    });
    this.#steps = 0;
    return [this.state, {}];
  }

  step(action) {
    const [position, velocity, angle, spin] = this.state;
    const [sin, cos, mass] = [Math.sin(angle), Math.cos(angle), CART_MASS + POLE_MASS];
    const push =
      ((action === 1 ? FORCE : -FORCE) + POLE_MASS * HALF_LENGTH * spin ** 2 * sin) / mass;
    const turning =
      (GRAVITY * sin - cos * push) / (HALF_LENGTH * (4 / 3 - (POLE_MASS * cos ** 2) / mass));
    const acceleration = push - (POLE_MASS * HALF_LENGTH * turning * cos) / mass;
    const rates = [velocity, acceleration, spin, turning];
    this.state = [position, velocity, angle, spin].map(
      (value, index) => value + SECONDS_PER_STEP * rates[index],
    );
    const terminated = Math.abs(this.state[0]) > TRACK_END || Math.abs(this.state[2]) > FALLEN;
    return [this.state, 1, terminated, ++this.#steps >= LONGEST_EPISODE, {}];
  }
}
