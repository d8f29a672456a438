// The drawing board with its Undo history, kept across pages, reloads and visits.

import { allKitchens } from "../kitchens/choices.js";
import { planReader } from "./floor-plan.js";
import { SETTINGS, type TrainSettings } from "./settings.js";

export const UNTITLED = "My kitchen";

const KEY = "policygraph/drawing";
/** A record of any other version is ignored. */
const VERSION = 1;
const MOST_UNDOS = 200;
/** A tab reads its own record first, so that tabs keep their drawings apart. A new one reads the latest. */
const STORAGES = ["sessionStorage", "localStorage"] as const;

export type Board = Pick<TrainSettings, "kitchen" | "plan">;

class Draft {
  #title = UNTITLED;
  /** The oldest first. The last is the one on show. */
  #boards: Board[] = [];

  constructor() {
    const record = STORAGES.map(readRecord).find((each) => each !== null);
    if (record) [this.#title, this.#boards] = [record.title, record.boards];
  }

  get title(): string {
    return this.#title;
  }

  set title(title: string) {
    this.#title = title;
    this.#store();
  }

  /** The board as it was left. */
  get board(): Board {
    const board = this.#boards.at(-1);
    return (board && withKitchen(board)) ?? { kitchen: SETTINGS.kitchen.byDefault, plan: null };
  }

  get canUndo(): boolean {
    return this.#earlier.length > 0;
  }

  /** Shows a board, as a step that can be undone. Returns whether it replaced a drawing. */
  push({ kitchen, plan }: Board): boolean {
    const before = this.#boards.at(-1);
    if (before?.plan === plan && (plan !== null || before.kitchen === kitchen)) {
      this.amend({ kitchen, plan });
      return false;
    }
    this.#boards = [...this.#boards.slice(-MOST_UNDOS), { kitchen, plan }];
    this.#store();
    return Boolean(before?.plan);
  }

  /** Changes the board on show, within the same step. */
  amend({ kitchen, plan }: Board): void {
    this.#boards = [...this.#boards.slice(0, -1), { kitchen, plan }];
    this.#store();
  }

  /** Returns the board to show, if there was an earlier one. */
  undo(): Board | undefined {
    if (!this.canUndo) return undefined;
    this.#boards = this.#earlier;
    this.#store();
    return this.#boards.at(-1);
  }

  get #earlier(): Board[] {
    return this.#boards.slice(0, -1).flatMap((board) => withKitchen(board) ?? []);
  }

  #store(): void {
    const text = JSON.stringify({ version: VERSION, title: this.#title, boards: this.#boards });
    try {
      for (const storage of STORAGES) window[storage].setItem(KEY, text);
    } catch {
      // The address still holds the drawing.
    }
  }
}

/** A drawing outlives the kitchen that it began from. Null if there is nothing left to show. */
function withKitchen(board: Board): Board | null {
  if (allKitchens().some(({ name }) => name === board.kitchen)) return board;
  return board.plan ? { kitchen: SETTINGS.kitchen.byDefault, plan: board.plan } : null;
}

function readRecord(storage: (typeof STORAGES)[number]): { title: string; boards: Board[] } | null {
  try {
    const { version, title, boards } = JSON.parse(window[storage].getItem(KEY) ?? "{}");
    const isValid = version === VERSION && typeof title === "string" && boards.every(isBoard);
    return isValid ? { title, boards } : null;
  } catch {
    return null;
  }
}

function isBoard({ kitchen, plan }: Board): boolean {
  return typeof kitchen === "string" && (plan === null || planReader.read(plan) === plan);
}

export const draft = new Draft();
