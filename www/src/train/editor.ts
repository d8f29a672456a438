import { html } from "lit";
import { guard } from "lit/directives/guard.js";
import { styleMap } from "lit/directives/style-map.js";
import type { LayoutProblem, Position } from "policygraph/overcooked";
import { kitchenView } from "../../../js/ui/canvases.js";
import {
  breaches,
  cellsOf,
  isDrawable,
  paint,
  resize,
  sceneOf,
  sizeOf,
  TOOLS,
  type Tool,
} from "./floor-plan.js";

const ARROWS: Readonly<Record<string, Position>> = {
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
};

const OTHER_CELLS: Readonly<Record<string, string>> = { T: "Tomatoes", 3: "Orange", 4: "Purple" };
const HINT = "Pick a piece, then click or drag on the plan. Or use the arrow keys and Space.";
const WALL = "The outer wall must stay closed: floor and cooks go inside it.";
const TOO_LARGE = "This kitchen is too large to redraw here.";
const SET_ASIDE = "Your unsaved drawing is not lost: Undo brings it back.";

export interface EditorHost {
  readonly plan: () => string;
  readonly canUndo: () => boolean;
  /** A change that continues a stroke is undone together with it. */
  readonly onDraw: (plan: string, continuesStroke: boolean) => void;
  readonly onUndo: () => void;
  readonly onChange: () => void;
}

/** The pieces and the drawing board, for mouse, finger and keyboard. */
export class Editor {
  readonly #host: EditorHost;
  #tool: Tool = "P";
  #cursor: Position = [1, 1];
  /** The plan when the pointer went down, so that a whole stroke is undone at once. */
  #beforeStroke: string | null = null;
  #hint = HINT;

  constructor(host: EditorHost) {
    this.#host = host;
  }

  render(problems: readonly LayoutProblem[]) {
    const plan = this.#host.plan();
    const canUndo = this.#host.canUndo();
    const state = [plan, problems, this.#tool, this.#cursor, this.#hint, canUndo];
    return guard(
      state,
      () => html`
        <div class="editor">
          ${this.#palette(!isDrawable(plan))}
          <div class="plan-area">${this.#board(plan, problems)}</div>
        </div>
        <div class="sizes">
          ${this.#stepper(plan, "columns", "Width", ["Narrower", "Wider"])}
          ${this.#stepper(plan, "rows", "Depth", ["Shallower", "Deeper"])}
          <button type="button" class="button" aria-disabled=${!canUndo} @click=${() => this.#undo()}>Undo</button>
          <p class="size" role="status">${this.#hint === HINT && !isDrawable(plan) ? TOO_LARGE : this.#hint}</p>
        </div>
      `,
    );
  }

  /** Resets the hint when another board is shown, perhaps in place of a drawing. */
  reset(replacedDrawing: boolean): void {
    this.#hint = replacedDrawing ? SET_ASIDE : HINT;
  }

  #palette(disabled: boolean) {
    const pick = (tool: Tool) => {
      [this.#tool, this.#hint] = [tool, HINT];
      this.#host.onChange();
    };
    return html`<fieldset class="palette" aria-label="Pieces" ?disabled=${disabled}>
      ${TOOLS.map(
        ({ name, title }) => html`<label>
          <input type="radio" name="piece" class="visually-hidden" .checked=${name === this.#tool} @change=${() => pick(name)} />
          <canvas aria-hidden="true" ${kitchenView(sceneOf(name))}></canvas>${title}
        </label>`,
      )}
    </fieldset>`;
  }

  #board(plan: string, problems: readonly LayoutProblem[]) {
    const { columns, rows } = sizeOf(plan);
    const focus = [Math.min(this.#cursor[0], columns - 1), Math.min(this.#cursor[1], rows - 1)];
    const faulty = new Set(problems.flatMap(({ cells }) => cells.map(String)));
    const cell = (letter: string, position: Position) => {
      const title = TOOLS.find(({ name }) => name === letter)?.title ?? OTHER_CELLS[letter];
      const isFaulty = faulty.has(String(position));
      return html`<div
        role="gridcell"
        class=${isFaulty ? "faulty" : ""}
        tabindex=${String(position) === String(focus) ? 0 : -1}
        aria-label="Column ${position[0] + 1}, row ${position[1] + 1}: ${title}${isFaulty ? ", cut off" : ""}"
        @keydown=${(event: KeyboardEvent) => this.#onKey(event, position)}
        @click=${() => this.#put(position)}
      ></div>`;
    };
    return html`<div class="plan" style=${styleMap({ "--columns": columns, "--rows": rows })}>
      <canvas aria-hidden="true" ${kitchenView(sceneOf(plan))}></canvas>
      <div
        role="grid"
        aria-label="Floor plan"
        @pointerdown=${(event: PointerEvent) => this.#onPointer(event)}
        @pointermove=${(event: PointerEvent) => this.#onPointer(event)}
      >
        ${cellsOf(plan).map((row, y) => html`<div role="row">${row.map((letter, x) => cell(letter, [x, y]))}</div>`)}
      </div>
    </div>`;
  }

  #stepper(
    plan: string,
    side: "columns" | "rows",
    title: string,
    labels: readonly [string, string],
  ) {
    const button = (change: 1 | -1, label: string, sign: string) => {
      const resized = resize(plan, side, change);
      const possible = isDrawable(resized);
      return html`<button type="button" class="button" aria-label=${label} aria-disabled=${!possible} @click=${() => possible && this.#draw(resized)}>${sign}</button>`;
    };
    return html`<div class="stepper" role="group" aria-label=${title}>
      <span class="quiet">${title}</span>
      ${button(-1, labels[0], "−")}<b>${sizeOf(plan)[side]}</b>${button(1, labels[1], "+")}
    </div>`;
  }

  /** A finger's events stay with the cell that it first touched, so the cell is computed. */
  #onPointer({ type, buttons, currentTarget, clientX, clientY }: PointerEvent): void {
    const plan = this.#host.plan();
    if (buttons !== 1) this.#beforeStroke = null;
    else if (type === "pointerdown") this.#beforeStroke = plan;
    if (this.#beforeStroke === null) return;
    const { left, top, width, height } = (currentTarget as Element).getBoundingClientRect();
    const { columns, rows } = sizeOf(plan);
    const x = Math.floor(((clientX - left) / width) * columns);
    const y = Math.floor(((clientY - top) / height) * rows);
    if (x >= 0 && y >= 0 && x < columns && y < rows) this.#put([x, y], this.#beforeStroke);
  }

  #onKey(event: KeyboardEvent, [x, y]: Position): void {
    const arrow = ARROWS[event.key];
    if (!arrow && event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    const position: Position = arrow ? [x + arrow[0], y + arrow[1]] : [x, y];
    const grid = (event.target as Element).closest("[role=grid]");
    const cell = grid?.children[position[1]]?.children[position[0]];
    if (!(cell instanceof HTMLElement)) return;
    cell.focus();
    this.#cursor = position;
    if (arrow) this.#host.onChange();
    else this.#put(position);
  }

  #put(position: Position, before?: string): void {
    const plan = this.#host.plan();
    if (!isDrawable(plan)) return;
    const refused = breaches(plan, position, this.#tool);
    [this.#cursor, this.#hint] = [position, refused ? WALL : HINT];
    if (!refused) this.#draw(paint(plan, position, this.#tool), before);
    this.#host.onChange();
  }

  #draw(plan: string, before = this.#host.plan()): void {
    if (plan === this.#host.plan()) return;
    this.#hint = HINT;
    this.#host.onDraw(plan, before !== this.#host.plan());
  }

  #undo(): void {
    this.#hint = HINT;
    this.#host.onUndo();
  }
}
