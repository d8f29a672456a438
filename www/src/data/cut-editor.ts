import { html, LitElement, nothing, svg } from "lit";
import type { ColumnReport } from "policygraph";
import { CutScale, cutLabels, formatNumber } from "./cut-scale.js";

/** In pixels, for judging which labels would collide. */
const DIGIT_WIDTH = 6.5;
/** The room for the label at each end of the axis, as a share of the width. */
const END_ROOM = 0.12;
/** How far each key moves a cut, in steps of the scale. */
const KEYS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -10,
  PageUp: 10,
  Home: -1000,
  End: 1000,
};

export interface CutProps {
  readonly label: string;
  readonly histogram: NonNullable<ColumnReport["histogram"]>;
  readonly cuts: readonly number[];
  /** `isFinal` is false while a cut is still being dragged. */
  readonly onCuts: (cuts: readonly number[], isFinal: boolean) => void;
}

/** A histogram with cuts to drag, add and remove. */
export class CutEditor extends LitElement {
  static override properties = { props: { attribute: false } };
  declare props: CutProps;
  /** The cut that can be typed or removed. */
  #chosen: number | null = null;
  /** `offset` is from the pointer to the cut that it holds, as a share of the width. */
  #drag: { offset: number; hasMoved: boolean } | null = null;

  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  protected override render() {
    const { label, histogram, cuts } = this.props;
    const scale = new CutScale(histogram);
    const positions = cuts.map((cut) => scale.positionOf(cut));
    const labels = cutLabels(cuts, positions, DIGIT_WIDTH / (this.clientWidth || innerWidth));
    const end = (value: number, isCovered: boolean) =>
      html`<span>${isCovered ? "" : formatNumber(value, 3)}</span>`;
    return html`
      <div class="column-head">
        <h3>${label}</h3>
        ${this.#chosenTools()}
        <button type="button" class="link" aria-label="Add a cut to ${label}" @click=${() => this.#add(scale.nextCut(cuts))}>Add a cut</button>
      </div>
      <div class="track">
        <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true" @click=${(event: MouseEvent) => this.#add(scale.valueAt(this.#positionOf(event)))}>
          ${bars(histogram.counts, positions)}
        </svg>
        <div class="axis" aria-hidden="true">
          ${end(
            histogram.min,
            labels.some(({ from }) => from < END_ROOM),
          )}
          ${labels.map(({ text, from, to }) => html`<b class="tick" style="left: ${50 * (from + to)}%">${text}</b>`)}
          ${end(
            histogram.max,
            labels.some(({ to }) => to > 1 - END_ROOM),
          )}
        </div>
        ${cuts.map((cut, index) => this.#handle(scale, cut, index))}
      </div>
    `;
  }

  #chosenTools() {
    const [index, { label, cuts }] = [this.#chosen ?? -1, this.props];
    const cut = cuts[index];
    if (cut === undefined) return nothing;
    const onType = ({ target }: Event) => {
      const input = target as HTMLInputElement;
      const typed = input.valueAsNumber;
      if (Number.isFinite(typed)) this.#replace(cuts.toSpliced(index, 1), typed);
      else input.valueAsNumber = cut;
    };
    return html`
      <input type="number" step="any" aria-label="The chosen cut of ${label}" .value=${String(cut)} @change=${onType} />
      <button type="button" class="link" aria-label="Remove the chosen cut of ${label}" @click=${() => this.#remove(index)}>Remove</button>
    `;
  }

  #handle(scale: CutScale, cut: number, index: number) {
    const { label, histogram, cuts, onCuts } = this.props;
    const choose = () => {
      this.#chosen = index;
      this.requestUpdate();
    };
    // Handles may overlap, so a press takes the nearest cut, whichever lies on top.
    const onDown = (event: PointerEvent) => {
      const gaps = cuts.map((each) => scale.positionOf(each) - this.#positionOf(event));
      const nearest = gaps.map(Math.abs).indexOf(Math.min(...gaps.map(Math.abs)));
      const handle = this.querySelectorAll<HTMLElement>(".cut")[nearest];
      event.preventDefault();
      handle?.setPointerCapture(event.pointerId);
      handle?.focus();
      this.#drag = { offset: gaps[nearest] ?? 0, hasMoved: false };
    };
    const onMove = (event: PointerEvent) => {
      const drag = this.#drag;
      if (!drag) return;
      const moved = scale.moved(cuts, index, scale.valueAt(this.#positionOf(event) + drag.offset));
      // A press alone must not round the cut.
      if (Math.abs((moved[index] ?? cut) - cut) < 0.75 * scale.step) return;
      drag.hasMoved = true;
      onCuts(moved, false);
    };
    const onRelease = () => {
      if (this.#drag?.hasMoved) onCuts(this.props.cuts, true);
      this.#drag = null;
    };
    const onKey = (event: KeyboardEvent) => {
      const steps = KEYS[event.key];
      if (steps) onCuts(scale.moved(cuts, index, scale.round(cut + steps * scale.step)), true);
      else if (["Delete", "Backspace"].includes(event.key)) this.#remove(index);
      else return;
      event.preventDefault();
    };
    return html`<div
      class=${index === this.#chosen ? "cut chosen" : "cut"}
      role="slider"
      tabindex="0"
      aria-label="Cut ${index + 1} of ${label}"
      aria-valuemin=${Math.min(histogram.min, cut)}
      aria-valuemax=${Math.max(histogram.max, cut)}
      aria-valuenow=${cut}
      style="left: ${100 * scale.positionOf(cut)}%"
      @focus=${choose}
      @pointerdown=${onDown}
      @pointermove=${onMove}
      @pointerup=${onRelease}
      @pointercancel=${onRelease}
      @keydown=${onKey}
    ></div>`;
  }

  #positionOf({ clientX }: MouseEvent): number {
    const { left, width } = (this.querySelector(".track") ?? this).getBoundingClientRect();
    return (clientX - left) / width;
  }

  async #add(cut: number): Promise<void> {
    this.#replace(this.props.cuts, cut);
    await new Promise(requestAnimationFrame);
    this.querySelector<HTMLElement>(".chosen")?.focus();
  }

  #replace(others: readonly number[], cut: number): void {
    const cuts = [...new Set([...others, cut])].sort((a, b) => a - b);
    this.#chosen = cuts.indexOf(cut);
    this.props.onCuts(cuts, true);
  }

  #remove(index: number): void {
    this.#chosen = null;
    this.querySelector<HTMLElement>(".column-head > :last-child")?.focus();
    this.props.onCuts(this.props.cuts.toSpliced(index, 1), true);
  }
}

/** Neighbouring bins differ in shade. Heights are square roots, so that the tails show. */
function bars(counts: readonly number[], positions: readonly number[]) {
  const [most, width] = [Math.max(...counts, 1), 1 / counts.length];
  return counts.map((count, index) => {
    const bin = positions.filter((position) => position <= (index + 0.5) * width).length;
    const height = Math.sqrt(count / most);
    return svg`<rect class=${bin % 2 ? "odd" : "even"} x=${index * width} y=${1 - height} width=${0.85 * width} height=${height} />`;
  });
}
