// Reads positions back from the pixels of an EnvView, by the colours of things whose size is known.

import { fileURLToPath } from "node:url";
import { expect, type Page, test } from "@playwright/test";
import { build } from "rolldown";
import { textsIn } from "./svg-helpers.js";

type Scene = Record<string, unknown>;
type Size = readonly [width: number, height: number];

const WATCH: Size = [510, 290];
const THUMBNAIL: Size = [160, 100];
const RATIO = 3;
const COLOUR = {
  lamp: "#4fd1b5",
  pad: "#394150",
  porthole: "#2f74dd",
  foot: "#f4b836",
  flame: "#f2622e",
  cart: "#2a9d8f",
  red: "#e2483d",
  flow: "#3d5a8a",
  highlight: "#ffc933",
};

const CART = { cart_position: 0, cart_velocity: 0, pole_angle: 0, pole_spin: 0, timestep: 0 };
const CAR = { position: -0.5, velocity: 0, timestep: 0 };
const LANDER = {
  x: 0,
  y: 1,
  vx: 0,
  vy: 0,
  angle: 0,
  spin: 0,
  left_leg: 0,
  right_leg: 0,
  timestep: 0,
};
const STATES = { "CartPole-v1": CART, "MountainCar-v0": CAR, "LunarLander-v3": LANDER };

test.use({ deviceScaleFactor: RATIO });

let script = "";
test.beforeAll(async () => {
  const input = fileURLToPath(import.meta.resolve("policygraph/envs"));
  // The pictures need no wasm, so nothing has to be found beside the script.
  const { output } = await build({
    input,
    write: false,
    external: [/^#inlined/],
    transform: { define: { "import.meta.url": "undefined" } },
    output: { format: "iife", name: "pg", codeSplitting: false },
  });
  script = output[0].code;
});

test.beforeEach(async ({ page }) => {
  await page.setContent('<canvas style="color-scheme: light dark"></canvas>');
  await page.addScriptTag({ content: script });
});

async function show(page: Page, id: string, scene: Scene, [width, height] = WATCH) {
  await page.evaluate(`{
    const canvas = document.querySelector("canvas");
    Object.assign(canvas.style, { width: "${width}px", height: "${height}px" });
    globalThis.view?.dispose();
    globalThis.view = new pg.EnvView(canvas, "${id}");
    view.show(${JSON.stringify(scene)});
    new Promise(requestAnimationFrame);
  }`);
}

/** The box, in CSS pixels, and the number of the pixels of exactly one colour in a band of rows. */
function find(page: Page, colour: string, [from, to] = [0, Number.MAX_VALUE]) {
  return page.locator("canvas").evaluate(
    (canvas: HTMLCanvasElement, { colour, from, to, ratio }) => {
      const { width, height } = canvas;
      const data = canvas.getContext("2d")?.getImageData(0, 0, width, height).data ?? [];
      const wanted = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
      let [left, right, top, bottom, count] = [width, 0, height, 0, 0];
      for (let pixel = 0; pixel < width * height; pixel++) {
        if (wanted.some((value, channel) => data[4 * pixel + channel] !== value)) continue;
        const [x, y] = [((pixel % width) + 0.5) / ratio, (Math.floor(pixel / width) + 0.5) / ratio];
        if (y < from || y > to) continue;
        [left, right] = [Math.min(left, x), Math.max(right, x)];
        [top, bottom] = [Math.min(top, y), Math.max(bottom, y)];
        count++;
      }
      return { left, right, top, bottom, count, x: (left + right) / 2, y: (top + bottom) / 2 };
    },
    { colour, from, to, ratio: RATIO },
  );
}

const pixels = (page: Page) =>
  page.locator("canvas").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
const describe = (page: Page, id: string, scene: Scene) =>
  page.evaluate<string>(`pg.describeScene("${id}", ${JSON.stringify(scene)})`);

test("the lander is drawn where its state says, measured by the 4 m pad", async ({ page }) => {
  for (const size of [WATCH, THUMBNAIL, [240, 320] as const]) {
    for (const [x, y] of [
      [0, 1.41],
      [-0.95, 0.3],
      [0.6, 2],
      [0.1, 0],
    ] as const) {
      await show(page, "LunarLander-v3", { state: { ...LANDER, x, y } }, size);
      const [pad, porthole] = [await find(page, COLOUR.pad), await find(page, COLOUR.porthole)];
      const metre = (pad.right - pad.left + 1 / RATIO) / 4;
      // The porthole is 8/30 m in radius, and 6/30 m above the hull's origin.
      const origin = porthole.y + 0.4 * (porthole.right - porthole.left);
      const [across, up] = [(porthole.x - pad.x) / metre, (pad.top - origin) / metre];
      const near = (found: number, wanted: number) =>
        expect(Math.abs(found - wanted), `${size}: ${x}, ${y}`).toBeLessThan(
          0.1 + 0.05 * Math.abs(wanted),
        );
      near(across, 10 * x);
      near(up, 3.933 + 6.667 * y - 3.3);
    }
  }
});

test("a lander at rest has its feet on the pad", async ({ page }) => {
  // The end of an episode in Gymnasium.
  const state = { ...LANDER, x: 0.0792, y: -0.0011, angle: -0.0024, leg_angles: [0.349, -0.345] };
  for (const size of [WATCH, THUMBNAIL]) {
    await show(page, "LunarLander-v3", { state }, size);
    const [pad, feet] = [await find(page, COLOUR.pad), await find(page, COLOUR.foot)];
    expect(Math.abs(pad.top - feet.bottom)).toBeLessThan(1.5);
  }
});

test("each engine's flame points away from where it pushes", async ({ page }) => {
  const flames = [];
  for (const action of [0, 1, 2, "3"]) {
    await show(page, "LunarLander-v3", { state: LANDER, action });
    const [flame, porthole] = [await find(page, COLOUR.flame), await find(page, COLOUR.porthole)];
    const sideways = flame.left > porthole.right ? "right" : "left";
    flames.push(flame.count === 0 ? "none" : flame.top > porthole.bottom ? "down" : sideways);
  }
  expect(flames).toEqual(["none", "right", "down", "left"]);
});

test("the pole leans by its angle, and the cart stays in view", async ({ page }) => {
  const places = [];
  for (const [cart_position, pole_angle] of [
    [-1, 0.2],
    [0, -0.1],
    [1, 0],
  ] as const) {
    await show(page, "CartPole-v1", { state: { ...CART, cart_position, pole_angle } });
    const cart = await find(page, COLOUR.cart);
    const high = await find(page, COLOUR.red, [60, 80]);
    const low = await find(page, COLOUR.red, [cart.top - 45, cart.top - 25]);
    expect(Math.abs(Math.atan2(high.x - low.x, low.y - high.y) - pole_angle)).toBeLessThan(0.02);
    places.push(Math.sign(Math.round((cart.x - WATCH[0] / 2) / 10)) + 0);
  }
  expect(places).toEqual([-1, 0, 1]);
  for (const cart_position of [-2.45, 2.45]) {
    await show(page, "CartPole-v1", { state: { ...CART, cart_position } }, THUMBNAIL);
    const { left, right } = await find(page, COLOUR.cart);
    expect([left > 5, right < 155, right - left > 25]).toEqual([true, true, true]);
  }
});

test("the car's height follows sin(3 × position)", async ({ page }) => {
  const vanAt = async (position: number) => {
    await show(page, "MountainCar-v0", { state: { ...CAR, position } });
    return find(page, COLOUR.red);
  };
  const [bottom, top] = [await vanAt(-Math.PI / 6), await vanAt(Math.PI / 6)];
  for (const position of [-1.2, -0.9, 0, 0.3]) {
    const { y } = await vanAt(position);
    const height = (2 * (bottom.y - y)) / (bottom.y - top.y) - 1;
    expect(Math.abs(height - Math.sin(3 * position))).toBeLessThan(0.12);
  }
  expect(top.x).toBeGreaterThan(bottom.x);
});

test("a likelier action has a larger mark, on its own side", async ({ page }) => {
  for (const [id, left, right] of [
    ["CartPole-v1", "0", "1"],
    ["MountainCar-v0", "0", "2"],
    ["LunarLander-v3", "1", "3"],
  ] as const) {
    const markOf = async (action: string, probability: number) => {
      await show(page, id, { state: STATES[id], expected: [{ action, probability }] });
      return find(page, COLOUR.flow);
    };
    const [likely, unlikely] = [await markOf(left, 0.9), await markOf(right, 0.1)];
    expect(likely.right).toBeLessThan(unlikely.left);
    expect(likely.count).toBeGreaterThan(3 * unlikely.count);
    expect((await markOf(left, 0.01)).count).toBe(0);
  }
});

test("a thumbnail shows every highlighted feature, and its sign", async ({ page }) => {
  for (const [id, state] of Object.entries(STATES)) {
    for (const name of Object.keys(state).filter((name) => name !== "timestep")) {
      const gauges = [];
      for (const value of name.endsWith("_leg") ? [0, 1] : [-0.06, 0.06]) {
        await show(
          page,
          id,
          { state: { ...state, [name]: value }, highlighted: [name] },
          THUMBNAIL,
        );
        gauges.push(await find(page, COLOUR.highlight));
      }
      expect(Math.min(...gauges.map(({ count }) => count)), name).toBeGreaterThan(20);
      expect(gauges[0], name).not.toEqual(gauges[1]);
    }
  }
});

test("the text says how an episode ended", async ({ page }) => {
  const by = (reward: number) => ({ terminated: true, truncated: false, reward });
  const timeUp = { terminated: false, truncated: true, reward: 0 };
  for (const [id, change, ended, text] of [
    ["CartPole-v1", { pole_angle: -0.22 }, by(1), "leans 12.6° left. The pole fell."],
    ["CartPole-v1", { cart_position: 2.41 }, by(1), "Ran out of track."],
    ["CartPole-v1", {}, timeUp, "Balanced to the end."],
    ["CartPole-v1", {}, { ...timeUp, truncated: false }, "The pole is upright."],
    ["MountainCar-v0", { position: 0.51 }, { ...by(-1), truncated: true }, "Reached the flag."],
    ["MountainCar-v0", {}, timeUp, "Time is up."],
    ["LunarLander-v3", { y: 0 }, by(100), "Landed."],
    ["LunarLander-v3", { x: 0.5 }, by(100), "Landed off the pad."],
    ["LunarLander-v3", { y: 0 }, by(-100), "Crashed."],
    ["LunarLander-v3", { x: -1.01 }, by(-100), "Flew off."],
  ] as const) {
    const said = await describe(page, id, { state: { ...STATES[id], ...change }, ended });
    expect(said.slice(-text.length)).toBe(text);
  }
  const state = { ...LANDER, x: -0.3, y: 0.6, vx: 0.2, vy: -0.4, angle: 0.35 };
  expect(await describe(page, "LunarLander-v3", { state, action: 2 })).toBe(
    "The lander is 4.0 m above the pad, 3.0 m left of its centre, falling at 3.0 m/s and " +
      "drifting right at 1.0 m/s. It leans 20° left. Neither leg is on the ground. " +
      "The main engine fires.",
  );
});

test("a scene of another environment is refused", async ({ page }) => {
  await expect(show(page, "LunarLander-v3", { state: CART })).rejects.toThrow(
    /scene\.state\.x is .*; expected a finite number/,
  );
  await expect(show(page, "CartPole-v1", { state: CART, action: 2 })).rejects.toThrow(
    /scene\.action is .*2.*; expected one of/,
  );
  await expect(show(page, "Pendulum-v1", { state: CART })).rejects.toThrow(/CartPole-v1/);
});

test("the picture follows the colour scheme, and flames hold still for reduced motion", async ({
  page,
}) => {
  const at = async (timestep: number) => {
    await show(page, "LunarLander-v3", { state: { ...LANDER, timestep }, action: 2 });
    return pixels(page);
  };
  expect((await at(1)) === (await at(2))).toBe(false);
  await page.emulateMedia({ reducedMotion: "reduce" });
  const light = await at(1);
  expect((await at(2)) === light).toBe(true);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(async () => (await pixels(page)) === light).toBe(false);
});

test("a saved SVG has its words as text, and looks like the PNG", async ({ page }) => {
  for (const [id, state] of Object.entries(STATES)) {
    const [name = ""] = Object.keys(state);
    const turned = { ...state, angle: 0.6, pole_angle: 0.15, position: -0.9, [name]: -0.9 };
    await show(page, id, { state: turned, action: 0, highlighted: [name] });
    const svg = await page.evaluate<string>('view.export("svg").then((file) => file.text())');
    const texts = (await textsIn(page, svg)).map(({ text }) => text);
    const title = name === "x" ? "offset" : name.replace("_", " ");
    expect(texts).toEqual(expect.arrayContaining([id, `${title} −0.9`]));

    const differing = await page.evaluate<number>(`(async () => {
      const [svg, png] = await Promise.all(["svg", "png"].map(async (format) => {
        const image = new Image();
        image.src = URL.createObjectURL(await view.export(format));
        await image.decode();
        const pen = new OffscreenCanvas(1602, 1000).getContext("2d");
        pen.drawImage(image, 0, 0, 1602, (1602 * image.height) / image.width);
        return pen.getImageData(0, 100, 1602, 900).data;
      }));
      return svg.filter((value, at) => Math.abs(value - png[at]) > 60).length / svg.length;
    })()`);
    expect(differing, id).toBeLessThan(0.002);
  }
});
