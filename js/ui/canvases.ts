// Directives that tie a view to a <canvas> for as long as that is in the page.

import {
  AsyncDirective,
  type DirectiveResult,
  directive,
  type ElementPart,
} from "lit/async-directive.js";
import { noChange } from "lit/html.js";
import { type KitchenMotion, type KitchenScene, KitchenView } from "policygraph/views";

abstract class ViewDirective<View extends { dispose(): void }> extends AsyncDirective {
  protected view: View | null = null;

  protected override disconnected(): void {
    this.view?.dispose();
    this.view = null;
  }
}

class KitchenDirective extends ViewDirective<KitchenView> {
  render(_scene: KitchenScene | null, _motion?: KitchenMotion) {
    return noChange;
  }

  override update({ element }: ElementPart, [scene, motion]: Parameters<this["render"]>) {
    if (!this.isConnected) return noChange;
    this.view ??= new KitchenView(element as HTMLCanvasElement);
    this.view.show(scene, motion);
    return noChange;
  }
}

interface SceneView<Scene> {
  show(scene: Scene): void;
  dispose(): void;
}

type Mount<Scene> = (canvas: HTMLCanvasElement) => SceneView<Scene>;

class SceneDirective extends ViewDirective<SceneView<unknown>> {
  render(_mount: Mount<unknown>, _scene: unknown) {
    return noChange;
  }

  override update({ element }: ElementPart, [mount, scene]: Parameters<this["render"]>) {
    if (!this.isConnected) return noChange;
    this.view ??= mount(element as HTMLCanvasElement);
    this.view.show(scene);
    return noChange;
  }
}

/** For a caller that makes the view itself, and so can keep hold of it. */
export const sceneView: <Scene>(mount: Mount<Scene>, scene: NoInfer<Scene>) => DirectiveResult =
  directive(SceneDirective);
export const kitchenView = directive(KitchenDirective);
