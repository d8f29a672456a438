// The picture of CartPole, MountainCar or LunarLander, which plays an episode in real time.

import { html, nothing } from "lit/html.js";
import {
  describeScene,
  type EnvId,
  type EnvScene,
  EnvView,
  type FeatureState,
} from "policygraph/envs";
import { sceneView } from "./canvases.js";
import type { Frame } from "./frames.js";
import type { Replay, Scene } from "./shown-env.js";

export type FeatureFrame = Frame<FeatureState> & Pick<EnvScene, "ended">;

/** Paints every step between two strides of a playback, without the page being rendered again. */
class MovingView {
  readonly #canvas: HTMLCanvasElement;
  #view: { readonly id: EnvId; readonly view: EnvView } | null = null;
  #request = 0;

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
  }

  show(id: EnvId, scene: EnvScene, replay?: Replay<FeatureState>): void {
    cancelAnimationFrame(this.#request);
    // The template, and so the canvas, is the same for every environment.
    if (this.#view?.id !== id) {
      this.dispose();
      this.#view = { id, view: new EnvView(this.#canvas, id) };
    }
    if (!replay?.playback.striding) {
      this.#view.view.show(scene);
      return;
    }
    const { highlighted = [] } = scene;
    this.#view.view.show({ ...sceneAt(replay, replay.playback.pictureStep), highlighted });
    this.#request = requestAnimationFrame(() => this.show(id, scene, replay));
  }

  dispose(): void {
    cancelAnimationFrame(this.#request);
    this.#view?.view.dispose();
  }
}

const mount = (canvas: HTMLCanvasElement) => new MovingView(canvas);

/** An episode that is shorter than the playback rests on its ending. */
function sceneAt({ frames }: Replay<FeatureState>, step: number): EnvScene {
  const { state, actions, ended } = (frames[step] ?? frames.at(-1)) as FeatureFrame;
  const action = actions?.[0];
  if (action !== undefined) return { state, action };
  return ended ? { state, ended, expected: [] } : { state };
}

/** While the picture runs ahead, a still in its corner shows the step that the page speaks of. */
export function envPicture(
  id: EnvId,
  given: Scene<FeatureState, string>,
  replay?: Replay<FeatureState>,
) {
  const scene = { ...given, ...(replay && sceneAt(replay, replay.playback.step)) };
  const hasStill = replay?.playback.striding && scene.expected?.length;
  return html`<div class="env-picture">
    <canvas role="img" aria-label=${describeScene(id, scene)} ${sceneView(mount, id, scene, replay)}></canvas>
    ${
      hasStill
        ? html`<div class="still ${id}" aria-hidden="true">
            <canvas ${sceneView(mount, id, { ...scene, highlighted: [] })}></canvas>
            step ${replay.playback.step}
          </div>`
        : nothing
    }
  </div>`;
}
