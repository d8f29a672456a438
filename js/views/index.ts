/**
 * Pictures of a kitchen and of any policy graph, each drawn on a canvas that you size with CSS.
 * @module
 */

export type { HereOptions, HereScene } from "./here/view.js";
export { HereView } from "./here/view.js";
export { describeKitchen } from "./kitchen/describe.js";
export type { KitchenMotion, KitchenScene } from "./kitchen/view.js";
export { KitchenView } from "./kitchen/view.js";
export type { LitStates } from "./lit.js";
export type { PictureFormat } from "./picture.js";
export type { SummaryOptions, SummaryScene } from "./summary/view.js";
export { SummaryView } from "./summary/view.js";
export type { WholeGraphScene } from "./whole/content.js";
export type { WholeGraphOptions } from "./whole/view.js";
export { WholeGraphView } from "./whole/view.js";
