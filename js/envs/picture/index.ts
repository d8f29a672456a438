export type { EnvOutcome, EnvScene } from "../features/scene.js";
export { describeScene } from "./describe.js";
export { EnvView } from "./view.js";
