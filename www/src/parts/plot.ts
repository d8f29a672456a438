// Line charts with intervals, drawn by Chart.js in the site's colours.

import "../../styles/plot.css";
import {
  Chart,
  type ChartDataset,
  type ChartOptions,
  LinearScale,
  LineController,
  LineElement,
  type Plugin,
  PointElement,
  Tooltip,
} from "chart.js";
import { html, nothing } from "lit";
import { sceneView } from "../../../js/ui/canvases.js";

Chart.register(LineController, LineElement, PointElement, LinearScale, Tooltip);

/** Each has a dash and a marker of its own, so that colour is never the only difference. */
const LINE_STYLES = {
  original: { dash: [], marker: "rect" },
  greedy: { dash: [7, 4], marker: "triangle" },
  stochastic: { dash: [1, 4], marker: "circle" },
  learner: { dash: [], marker: "circle" },
} as const;

export type LineStyle = keyof typeof LINE_STYLES;

export interface PlotPoint {
  readonly x: number;
  readonly y: number;
  readonly low?: number | undefined;
  readonly high?: number | undefined;
  /** What its tooltip says in place of the bare value. */
  readonly text?: string;
}

export interface Series {
  readonly title: string;
  readonly style: LineStyle;
  readonly points: readonly PlotPoint[];
}

export interface Axis {
  readonly title?: string;
  /** The axis reaches at least this far. */
  readonly most: number;
  /** And the y axis at least this far down. Default 0. */
  readonly least?: number;
  readonly format: (value: number) => string;
  /** For categories at 0, 1, 2 and so on. */
  readonly categorical?: boolean;
}

export interface Plot {
  readonly series: readonly Series[];
  readonly x: Axis;
  readonly y: Axis;
  readonly shape: "line" | "steps" | "markers";
  /** A level to measure the series against. */
  readonly reference?: { readonly y: number; readonly title: string } | undefined;
  /** The present on the x axis. What follows it is faded. */
  readonly cursor?: number;
  /** Written over the chart, to say why it is empty. */
  readonly message?: string | undefined;
}

const MARKER_RADIUS = 4;

function styleOf(canvas: HTMLCanvasElement) {
  const style = getComputedStyle(canvas);
  return { font: style.fontFamily, colour: (name: string) => style.getPropertyValue(`--${name}`) };
}

function datasetsOf({ series, shape }: Plot, canvas: HTMLCanvasElement) {
  const { colour } = styleOf(canvas);
  return series.map(
    ({ title, style, points }): ChartDataset<"line", PlotPoint[]> => ({
      label: title,
      data: [...points],
      borderColor: colour(style),
      backgroundColor: colour(style),
      borderWidth: shape === "markers" ? 2 : 2.5,
      borderDash: [...LINE_STYLES[style].dash],
      borderCapStyle: "round",
      borderJoinStyle: "round",
      pointStyle: LINE_STYLES[style].marker,
      pointRadius: shape === "markers" ? MARKER_RADIUS : 0,
      stepped: shape === "steps",
      clip: false,
    }),
  );
}

function optionsOf({ x, y }: Plot, canvas: HTMLCanvasElement): ChartOptions<"line"> {
  const { font: family, colour } = styleOf(canvas);
  const text = { color: colour("pg-muted"), font: { family, size: 12 } };
  const scale = ({ title, format }: Axis) => ({
    type: "linear" as const,
    title: { ...text, display: Boolean(title), text: title ?? "", padding: 2 },
    ticks: {
      ...text,
      maxTicksLimit: 7,
      maxRotation: 0,
      callback: (at: unknown) => format(Number(at)),
    },
  });
  const xScale = scale(x);
  return {
    animation: false,
    maintainAspectRatio: false,
    layout: { padding: { top: 8 } },
    interaction: { mode: "nearest", intersect: false },
    scales: {
      x: {
        ...xScale,
        // Chart.js would let wide labels touch. A category's label is never left out.
        ticks: {
          ...xScale.ticks,
          autoSkip: !x.categorical,
          autoSkipPadding: 12,
          includeBounds: false,
        },
        min: x.categorical ? -0.4 : 0,
        max: x.categorical ? x.most + 0.4 : x.most,
        afterBuildTicks: (axis) => {
          if (x.categorical)
            axis.ticks = Array.from({ length: x.most + 1 }, (_, value) => ({ value }));
        },
        grid: { display: false },
        border: { color: colour("pg-muted") },
      },
      y: {
        ...scale(y),
        suggestedMin: y.least ?? 0,
        suggestedMax: y.most,
        grid: { color: colour("wash") },
        border: { display: false },
      },
    },
    plugins: {
      tooltip: {
        displayColors: false,
        callbacks: {
          title: ([item]) => x.format(Math.round(item?.parsed.x ?? 0)),
          label: ({ dataset, raw }) => {
            const { y: value, text = y.format(value) } = raw as PlotPoint;
            return `${dataset.label}: ${text}`;
          },
        },
      },
    },
  };
}

/** A plugin that draws what Chart.js lacks: intervals, the reference level and the cursor. */
function marks(current: () => Plot): Plugin<"line"> {
  const line = ({ ctx: pen }: Chart, colour: string, from: number[], to: number[]) => {
    pen.beginPath();
    pen.moveTo(from[0] ?? 0, from[1] ?? 0);
    pen.lineTo(to[0] ?? 0, to[1] ?? 0);
    Object.assign(pen, { strokeStyle: colour, lineWidth: 1.5 }).stroke();
  };
  return {
    id: "marks",
    beforeDatasetsDraw(chart) {
      const { chartArea: area, scales } = chart;
      const { series, reference } = current();
      const { colour } = styleOf(chart.canvas);
      const level = (value: number) =>
        Math.max(area.top, Math.min(area.bottom, scales.y?.getPixelForValue(value) ?? 0));
      if (reference) {
        const height = level(reference.y);
        line(chart, colour("pg-muted"), [area.left, height], [area.right, height]);
      }
      for (const { style, points } of series) {
        for (const { x, low, high } of points) {
          if (low === undefined || high === undefined) continue;
          const across = scales.x?.getPixelForValue(x) ?? 0;
          line(chart, colour(style), [across, level(low)], [across, level(high)]);
          for (const end of [level(low), level(high)]) {
            line(
              chart,
              colour(style),
              [across - MARKER_RADIUS, end],
              [across + MARKER_RADIUS, end],
            );
          }
        }
      }
    },
    afterDatasetsDraw(chart) {
      const { ctx: pen, chartArea: area, scales } = chart;
      const { cursor, reference } = current();
      const { font, colour } = styleOf(chart.canvas);
      if (reference) {
        // With a halo, since a series may run through it.
        const height = Math.max(area.top, scales.y?.getPixelForValue(reference.y) ?? 0);
        const label = [reference.title, area.left + 6, height - 3] as const;
        Object.assign(pen, { fillStyle: colour("pg-muted"), font: `12px ${font}` });
        Object.assign(pen, { textAlign: "left", textBaseline: "bottom", lineJoin: "round" });
        Object.assign(pen, { strokeStyle: colour("pg-paper"), lineWidth: 4 }).strokeText(...label);
        pen.fillText(...label);
      }
      if (cursor === undefined) return;
      const across = scales.x?.getPixelForValue(cursor) ?? 0;
      Object.assign(pen, { fillStyle: colour("pg-paper"), globalAlpha: 0.55 });
      pen.fillRect(across, 0, area.right - across + 2, area.bottom + 2);
      pen.globalAlpha = 1;
      line(chart, colour("pg-now"), [across, area.top], [across, area.bottom]);
    },
  };
}

class PlotView {
  readonly #scheme = matchMedia("(prefers-color-scheme: dark)");
  readonly #canvas: HTMLCanvasElement;
  #plot!: Plot;
  #chart: Chart<"line", PlotPoint[]> | null = null;
  /** All but the cursor, as last laid out. */
  #laidOut = "";
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
    this.#scheme.onchange = () => this.show(this.#plot);
  }

  /** A task for each chart: by then its canvas is in the document, and five do not stall a frame. */
  show(plot: Plot): void {
    this.#plot = plot;
    this.#timer ??= setTimeout(() => this.#draw());
  }

  dispose(): void {
    clearTimeout(this.#timer);
    this.#scheme.onchange = null;
    this.#chart?.destroy();
  }

  #draw(): void {
    this.#timer = undefined;
    const [plot, canvas, before] = [this.#plot, this.#canvas, this.#laidOut];
    this.#laidOut = JSON.stringify([{ ...plot, cursor: null }, this.#scheme.matches]);
    if (this.#laidOut === before) {
      this.#chart?.draw();
      return;
    }
    const [data, options] = [{ datasets: datasetsOf(plot, canvas) }, optionsOf(plot, canvas)];
    const plugins = [marks(() => this.#plot)];
    if (this.#chart) Object.assign(this.#chart, { data, options }).update();
    else this.#chart = new Chart(canvas, { type: "line", data, options, plugins });
  }
}

/** The label is for screen readers. The page gives the figures in a table too. */
export function plot(label: string, content: Plot) {
  return html`<div class="plot">
    <canvas role="img" aria-label=${label} ${sceneView((canvas) => new PlotView(canvas), content)}></canvas>
    ${content.message ? html`<p>${content.message}</p>` : nothing}
  </div>`;
}

/** A chart's figures, for screen readers. */
export function dataTable(
  caption: string,
  headings: readonly string[],
  rows: readonly (readonly unknown[])[],
) {
  const row = ([first, ...rest]: readonly unknown[]) =>
    html`<tr><th scope="row">${first}</th>${rest.map((cell) => html`<td>${cell}</td>`)}</tr>`;
  return html`<div class="visually-hidden" ?hidden=${rows.length === 0}>
    <table>
      <caption>${caption}</caption>
      <tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr>
      ${rows.map(row)}
    </table>
  </div>`;
}

const MARKER_OUTLINES = {
  rect: "M13 2h8v8h-8z",
  triangle: "M17 .5l5.5 10h-11z",
  circle: "M12.5 6a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0",
} as const;

/** A sample of a series' line, to stand before its name. */
export function swatch(style: LineStyle) {
  const { dash, marker } = LINE_STYLES[style];
  return html`<svg class="swatch" viewBox="0 0 34 12" aria-hidden="true" style="color: var(--${style})">
    <path d="M1.5 6h31" stroke-dasharray=${dash.join(" ") || "none"} />
    <path d=${MARKER_OUTLINES[marker]} stroke="none" />
  </svg>`;
}
