import { exportFigure, type PictureFormat } from "../../canvas/export-figure.js";
import type { Figure } from "../../canvas/figure.js";
import { box } from "../../canvas/shapes.js";
import { Surface, type VectorSheet } from "../../canvas/surface.js";
import type { EnvScene, Moment, Picture } from "../features/scene.js";
import type { EnvId } from "../features/types.js";
import { describeScene } from "./describe.js";
import { drawGauges } from "./gauges.js";
import { drawEnding, drawExpectations, drawPush } from "./marks.js";
import { momentOf, pictureOf } from "./pictures.js";

interface Shown {
  readonly scene: EnvScene;
  readonly moment: Moment<string>;
}

/** Draws CartPole, MountainCar or LunarLander over the whole of a canvas. Size the canvas with CSS. */
export class EnvView {
  readonly #id: EnvId;
  readonly #picture: Picture;
  readonly #surface: Surface;
  #shown: Shown | null = null;

  /** Takes over the canvas, and repaints it when its size or colour scheme changes. */
  constructor(canvas: HTMLCanvasElement, id: EnvId) {
    this.#id = id;
    this.#picture = pictureOf(id);
    this.#surface = new Surface(canvas, (sheet) => {
      if (this.#shown) this.#paint(sheet, this.#shown);
      return false;
    });
  }

  /** Shows a scene, or nothing. It is cheap enough to call at every step. */
  show(scene: EnvScene | null): void {
    this.#shown = scene && { scene, moment: momentOf(this.#picture, scene) };
    this.#surface.invalidate();
  }

  /** The scene as a file, with its description as the caption. The canvas must be on show. */
  export(format: PictureFormat): Promise<Blob> {
    const shown = this.#shown;
    return exportFigure(this.#surface, format, (sheet) => shown && this.#figure(sheet, shown));
  }

  /** Releases its listeners. */
  dispose(): void {
    this.#surface.dispose();
  }

  /** The same as `dispose`, for `using`. */
  [Symbol.dispose](): void {
    this.dispose();
  }

  #figure({ height, palette }: VectorSheet, shown: Shown): Figure {
    const key = { text: "expected actions (bigger is likelier)", fill: palette.flow };
    return {
      title: this.#id,
      legend: shown.scene.expected?.length ? [key] : [],
      caption: describeScene(this.#id, shown.scene),
      band: { top: 0, height },
      paint: (sheet) => void this.#paint(sheet, shown),
    };
  }

  #paint(sheet: VectorSheet, { scene, moment }: Shown): void {
    const { pen, width, height } = sheet;
    pen.save();
    box(pen, [width / 2, height / 2], [width, height], Math.min(10, height / 16));
    pen.clip();
    const phase = this.#surface.reducedMotion ? 0 : moment.phase;
    const anchors = this.#picture.paint(sheet, { ...moment, phase });
    drawPush(sheet, anchors);
    drawExpectations(sheet, anchors, scene.expected ?? []);
    drawGauges(sheet, anchors, moment.state, scene.highlighted ?? [], this.#picture.titles);
    if (moment.ending) drawEnding(sheet, moment.ending);
    pen.restore();
  }
}
