import type { Ending, EnvScene } from "../features/scene.js";
import type { EnvId } from "../features/types.js";
import { momentOf, pictureOf } from "./pictures.js";

/** A scene's state, action and ending in sentences: the `aria-label` for an `EnvView`'s canvas. */
export function describeScene(id: EnvId, scene: EnvScene): string {
  const picture = pictureOf(id);
  const { state, action, ending } = momentOf(picture, scene);
  const doing = action !== undefined && picture.actions[action];
  return [picture.describe(state), doing, ending && `${ending.text}.`].filter(Boolean).join(" ");
}

/** How a scene's episode ended, as its picture says it. Undefined if it has not. */
export function describeEnding(id: EnvId, scene: EnvScene): Ending | undefined {
  return momentOf(pictureOf(id), scene).ending;
}
