// A floor plan being drawn: its rows in a layout's letters, with "." for floor, joined by "/".

import type { Cook, Position } from "policygraph/overcooked";
import type { KitchenScene } from "policygraph/views";
import type { KitchenFacts } from "../kitchens/registry.js";
import type { Reader } from "../settings/link.js";
import { ONION_SOUP, writeLayout } from "../storage/layout-text.js";

const SMALLEST_SIDE = 3;
/** A larger kitchen has cells too small for a finger, and takes minutes to learn. */
const LARGEST_SIDE = 12;

export const TOOLS = [
  { name: ".", title: "Floor" },
  { name: "X", title: "Counter" },
  { name: "P", title: "Pot" },
  { name: "O", title: "Onions" },
  { name: "D", title: "Dishes" },
  { name: "S", title: "Hatch" },
  { name: "1", title: "Blue" },
  { name: "2", title: "Green" },
] as const;

export type Tool = (typeof TOOLS)[number]["name"];

export const planReader: Reader<string> = {
  expected: `rows of X, P, O, T, D, S, 1 to 4 and “.” joined by “/”, from ${SMALLEST_SIDE} to ${LARGEST_SIDE} cells each way`,
  read(text) {
    const rows = text.split("/");
    const isEven = rows.every((row) => row.length === rows[0]?.length);
    return /^[XPOTDS1-4./]+$/.test(text) && isEven && isDrawable(text) ? text : undefined;
  },
};

export function cellsOf(plan: string): string[][] {
  return plan.split("/").map((row) => [...row]);
}

function planFrom(cells: readonly (readonly string[])[]): string {
  return cells.map((row) => row.join("")).join("/");
}

export function sizeOf(plan: string): { columns: number; rows: number } {
  const cells = cellsOf(plan);
  return { columns: cells[0]?.length ?? 0, rows: cells.length };
}

export function isDrawable(plan: string): boolean {
  return Object.values(sizeOf(plan)).every((side) => side >= SMALLEST_SIDE && side <= LARGEST_SIDE);
}

export function planOf({ grid, state }: KitchenFacts): string {
  const letter = (kind: string, x: number, y: number) => {
    const seat = state.players.findIndex(({ position }) => position[0] === x && position[1] === y);
    return seat < 0 ? kind.replace(" ", ".") : String(seat + 1);
  };
  return planFrom(grid.map((row, y) => [...row].map((kind, x) => letter(kind, x, y))));
}

/** Whether a tool would open the outer wall. */
export function breaches(plan: string, [x, y]: Position, tool: Tool): boolean {
  const { columns, rows } = sizeOf(plan);
  return ".12".includes(tool) && (x === 0 || y === 0 || x === columns - 1 || y === rows - 1);
}

/** A cook is moved, not copied. */
export function paint(plan: string, [x, y]: Position, tool: Tool): string {
  const cells = cellsOf("12".includes(tool) ? plan.replace(tool, ".") : plan);
  return planFrom(cells.map((row, index) => (index === y ? row.with(x, tool) : row)));
}

/** Adds or removes the last line inside the outer wall. */
export function resize(plan: string, side: "columns" | "rows", change: 1 | -1): string {
  const turn = (cells: string[][]) =>
    side === "rows" ? cells : (cells[0] ?? []).map((_, x) => cells.map((row) => row[x] ?? "X"));
  const lines = turn(cellsOf(plan));
  const blank = ["X", ...".".repeat((lines[0]?.length ?? 2) - 2), "X"];
  return planFrom(turn(change > 0 ? lines.toSpliced(-1, 0, blank) : lines.toSpliced(-2, 1)));
}

/** A drawn kitchen makes onion soup, by the rules of the paper's kitchens. */
export function layoutOf(plan: string): string {
  return writeLayout(plan.replaceAll(".", " ").split("/"), [ONION_SOUP], true);
}

/** Where a missing cook waits, so that the others keep their colours. */
const OFFSTAGE: Position = [-99, -99];

/** The picture of a plan, which may be far from a kitchen that the engine would open. */
export function sceneOf(plan: string): KitchenScene {
  const rows = plan.split("/");
  const players = [..."1234"].map((digit): Cook => {
    const y = rows.findIndex((row) => row.includes(digit));
    const position: Position = y < 0 ? OFFSTAGE : [rows[y]?.indexOf(digit) ?? 0, y];
    return { position, orientation: [0, 1], held_object: null };
  });
  return {
    grid: rows.map((row) => row.replace(/[.\d]/g, " ")),
    state: { players, objects: [], all_orders: [], bonus_orders: [], timestep: 0 },
  };
}
