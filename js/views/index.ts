export type { HereOptions, HereScene } from "./here/view.js";
export { HereView } from "./here/view.js";
export type { KitchenMotion, KitchenScene } from "./kitchen/view.js";
export { KitchenView } from "./kitchen/view.js";
