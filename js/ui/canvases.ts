// Ties a view to a <canvas> for as long as that is in the page.

import {
  AsyncDirective,
  type DirectiveResult,
  directive,
  type ElementPart,
} from "lit/async-directive.js";
import { html, noChange } from "lit/html.js";
import {
  describeKitchen,
  type KitchenMotion,
  type KitchenScene,
  KitchenView,
} from "policygraph/views";

interface View<Scene extends unknown[]> {
  show(...scene: Scene): void;
  dispose(): void;
}

type Mount<Scene extends unknown[]> = (canvas: HTMLCanvasElement) => View<Scene>;

class ViewDirective extends AsyncDirective {
  #view: View<unknown[]> | null = null;

  render(_mount: Mount<unknown[]>, ..._scene: unknown[]) {
    return noChange;
  }

  override update({ element }: ElementPart, [mount, ...scene]: Parameters<this["render"]>) {
    if (!this.isConnected) return noChange;
    this.#view ??= mount(element as HTMLCanvasElement);
    this.#view.show(...scene);
    return noChange;
  }

  protected override disconnected(): void {
    this.#view?.dispose();
    this.#view = null;
  }
}

/** Calls `mount` at the first render, and passes the other arguments to the view's `show` at each. */
export const sceneView: <Scene extends unknown[]>(
  mount: Mount<Scene>,
  ...scene: NoInfer<Scene>
) => DirectiveResult = directive(ViewDirective);

export function kitchenView(scene: KitchenScene, motion?: KitchenMotion) {
  return sceneView((canvas) => new KitchenView(canvas), scene, motion);
}

/** A picture of a kitchen, with its description for screen readers. */
export function kitchenCanvas(scene: KitchenScene, motion?: KitchenMotion) {
  return html`<canvas role="img" aria-label=${describeKitchen(scene.state)} ${kitchenView(scene, motion)}></canvas>`;
}
