export { exportFormats } from "./export.js";
export { identifyFile } from "./identify.js";
export type * from "./types.js";
