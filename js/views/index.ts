/**
 * Pictures of a kitchen and of any policy graph, each drawn on a canvas that you size with CSS.
 * @module
 */

export type { PictureFormat } from "../canvas/export-figure.js";
export type { LitStates } from "../canvas/highlight.js";
export { describeKitchen } from "../envs/overcooked/picture/describe.js";
export type { KitchenMotion, KitchenScene } from "../envs/overcooked/picture/view.js";
export { KitchenView } from "../envs/overcooked/picture/view.js";
export type { HereOptions, HereScene } from "./here/view.js";
export { HereView } from "./here/view.js";
export type { MapAxes, MapSubject } from "./map/axes.js";
export { chooseAxes } from "./map/axes.js";
export type { MapOptions, MapScene } from "./map/view.js";
export { MapView } from "./map/view.js";
export type { DescribeState } from "./state-words.js";
export type { SummaryOptions, SummaryScene } from "./summary/view.js";
export { SummaryView } from "./summary/view.js";
export type { NodeColour, RiskColour } from "./whole/colouring.js";
export type { WholeGraphScene } from "./whole/content.js";
export type { WholeGraphOptions } from "./whole/view.js";
export { WholeGraphView } from "./whole/view.js";
