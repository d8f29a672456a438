import { at, mix, type Point, progress } from "../../../canvas/shapes.js";
import { type Sheet, Surface } from "../../../canvas/surface.js";
import type { Cook, KitchenState, Position, Soup } from "../state.js";
import { drawCook } from "./cook.js";
import { drawObject } from "./food.js";
import { drawExpectations, drawHighlight, drawReward } from "./marks.js";
import { drawPot } from "./pot.js";
import { cellCentre, cellsOf, drawRoom, ROOM_COLOURS, worktop } from "./room.js";

/** What a `KitchenView` shows. */
export interface KitchenScene {
  /** A kitchen's `grid`. */
  readonly grid: readonly string[];
  /** A state of that kitchen, such as a frame's. */
  readonly state: KitchenState;
  /** The seat of the cook to mark. */
  readonly watched?: number;
  /** What the watched cook may do next, such as the `actions` of `graph.what(state)`. */
  readonly expected?: readonly { readonly action: string; readonly probability: number }[];
  /** Cells to light. */
  readonly highlighted?: readonly Position[];
}

/** The step that led to a scene. */
export interface KitchenMotion {
  /** The state before. */
  readonly from: KitchenState;
  /** How long the cooks take to walk, in milliseconds. */
  readonly duration: number;
  /** What the step scored, shown where the soup was delivered. */
  readonly reward?: number;
}

const REWARD_DURATION = 1400;

/** Draws a kitchen on a canvas, as large as fits. Size the canvas with CSS. */
export class KitchenView {
  readonly #surface: Surface;
  readonly #room = document.createElement("canvas");
  #roomKey = "";
  #scene: KitchenScene | null = null;
  #motion: (KitchenMotion & { start: number }) | null = null;
  #rewards: { cell: Position; reward: number; start: number }[] = [];

  /** Takes over the canvas, and repaints it when its size or colour scheme changes. */
  constructor(canvas: HTMLCanvasElement) {
    this.#surface = new Surface(canvas, (sheet) => this.#paint(sheet));
  }

  /**
   * Shows a scene, or nothing. With `motion` the cooks walk into place. Showing the same `state`
   * object again changes the marks and lets a walk under way finish.
   */
  show(scene: KitchenScene | null, motion?: KitchenMotion): void {
    if (scene?.state !== this.#scene?.state) {
      const start = performance.now();
      this.#motion = motion && !this.#surface.reducedMotion ? { ...motion, start } : null;
      if (!motion) this.#rewards = [];
      if (scene && motion?.reward) {
        const cell = deliveryCell(scene, motion.from);
        if (cell) this.#rewards.push({ cell, reward: motion.reward, start });
      }
    }
    this.#scene = scene;
    this.#surface.invalidate();
  }

  /** Releases its listeners. */
  dispose(): void {
    this.#surface.dispose();
  }

  /** The same as `dispose`, for `using`. */
  [Symbol.dispose](): void {
    this.dispose();
  }

  #paint(sheet: Sheet): boolean {
    const scene = this.#scene;
    if (!scene) return false;
    const { pen, time } = sheet;
    const motion = this.#motion;
    const arrived = motion ? progress(time, motion.start, motion.duration) : 1;
    this.#rewards = this.#rewards.filter(({ start }) => time - start < REWARD_DURATION);

    this.#paintRoom(sheet, scene.grid);
    for (const cell of scene.highlighted ?? []) {
      at(pen, cellCentre(cell), 1, () => drawHighlight(sheet));
    }
    paintObjects(sheet, scene, 1 - arrived);
    paintCooks(sheet, scene, motion?.from ?? scene.state, arrived);
    for (const { cell, reward, start } of this.#rewards) {
      const age = this.#surface.reducedMotion ? 0.3 : progress(time, start, REWARD_DURATION);
      at(pen, cellCentre(cell), 1, () => drawReward(sheet, reward, age));
    }
    return arrived < 1 || this.#rewards.length > 0;
  }

  /** Paints the room from a cached picture, and leaves the pen measuring in cells. */
  #paintRoom({ pen, width, height, pixelRatio, colours }: Sheet, grid: readonly string[]): void {
    const palette = colours(ROOM_COLOURS);
    const [columns, rows] = [grid[0]?.length || 1, grid.length || 1];
    // Whole device pixels for each cell, so that no seams show between them.
    const size = Math.max(1, Math.floor(pixelRatio * Math.min(width / columns, height / rows)));
    const room = this.#room;
    const key = JSON.stringify([grid, size, palette]);
    if (key !== this.#roomKey) {
      this.#roomKey = key;
      room.width = columns * size;
      room.height = rows * size;
      const roomPen = room.getContext("2d");
      if (roomPen) {
        roomPen.lineCap = "round";
        roomPen.lineJoin = "round";
        at(roomPen, [0, 0], size, () => drawRoom(roomPen, grid, palette));
      }
    }
    const left = Math.round((width * pixelRatio - room.width) / 2);
    const top = Math.round((height * pixelRatio - room.height) / 2);
    pen.setTransform(size, 0, 0, size, left, top);
    pen.drawImage(room, 0, 0, columns, rows);
  }
}

function paintObjects(sheet: Sheet, { grid, state }: KitchenScene, lag: number): void {
  const { pen } = sheet;
  const soups = new Map<string, Soup>();
  for (const object of state.objects) {
    const [x, y] = object.position;
    if (object.name === "soup" && grid[y]?.[x] === "P") soups.set(`${x},${y}`, object);
    else at(pen, worktop(object.position), 1.15, () => drawObject(pen, object));
  }
  const pots = cellsOf(grid).filter(({ kind }) => kind === "P");
  pots.forEach(({ cell }, label) => {
    at(pen, worktop(cell), 1, () => drawPot(sheet, label, soups.get(cell.join()), lag));
  });
}

function paintCooks(sheet: Sheet, scene: KitchenScene, from: KitchenState, arrived: number): void {
  const { pen } = sheet;
  const eased = mix(arrived, arrived * arrived * (3 - 2 * arrived), 0.6);
  const cooks = scene.state.players.map((cook, seat) => {
    const [x0, y0] = (from.players[seat] ?? cook).position;
    const [x1, y1] = cook.position;
    const centre: Point = cellCentre([mix(x0, x1, eased), mix(y0, y1, eased)]);
    return {
      centre,
      seat,
      facing: cook.orientation,
      held: cook.held_object,
      stride: x0 === x1 && y0 === y1 ? 0 : arrived % 1,
      watched: seat === scene.watched,
    };
  });
  cooks.sort((a, b) => a.centre[1] - b.centre[1]);
  for (const cook of cooks) at(pen, cook.centre, 1.06, () => drawCook(sheet, cook));

  const watched = cooks.find((cook) => cook.watched);
  if (watched) {
    at(pen, watched.centre, 1, () => drawExpectations(sheet, scene.expected ?? [], watched.facing));
  }
}

function facedCell({ position: [x, y], orientation: [dx, dy] }: Cook): Position {
  return [x + dx, y + dy];
}

/** The serving hatch at which a cook has just parted with a soup. */
function deliveryCell({ grid, state }: KitchenScene, from: KitchenState): Position | undefined {
  return from.players
    .filter((cook, seat) => cook.held_object?.name === "soup" && !state.players[seat]?.held_object)
    .map(facedCell)
    .find(([x, y]) => grid[y]?.[x] === "S");
}
