export { type EncodeOptions, type Encoding, encode } from "./encode.js";
export { loadOnnxAgent, type OnnxAgent, type OnnxOptions } from "./load.js";
