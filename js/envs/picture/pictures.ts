import * as check from "../../base/check.js";
import { cartPolePicture } from "../cart-pole/picture.js";
import type { Ending, EnvScene, Moment, Picture } from "../features/scene.js";
import { type EnvId, envIds } from "../features/types.js";
import { lunarLanderPicture } from "../lunar-lander/picture.js";
import { mountainCarPicture } from "../mountain-car/picture.js";

const PICTURES: Readonly<Record<EnvId, Picture>> = {
  "CartPole-v1": cartPolePicture,
  "MountainCar-v0": mountainCarPicture,
  "LunarLander-v3": lunarLanderPicture,
};

export function pictureOf(id: EnvId): Picture {
  return PICTURES[check.oneOf("id", id, envIds)];
}

/** Checks a scene, and works out its ending. */
export function momentOf(picture: Picture, scene: EnvScene): Moment<string> {
  const { state, ended } = check.object("scene", scene);
  check.object("scene.state", state);
  for (const name of picture.features) {
    if (!Number.isFinite(state[name])) {
      throw check.invalid(`scene.state.${name}`, state[name], "a finite number");
    }
  }
  const names = picture.actions.map((_, action) => String(action));
  const action =
    scene.action === undefined
      ? undefined
      : Number(check.oneOf("scene.action", String(scene.action), names));
  const timeout: Ending = picture.survived
    ? { kind: "success", text: picture.survived }
    : { kind: "timeout", text: "Time is up" };
  const unfinished = ended?.truncated ? timeout : undefined;
  const ending = ended?.terminated ? picture.ending(state, ended.reward) : unfinished;
  return { state, action, ending, phase: state.timestep ?? 0 };
}
