export { type EncodeOptions, type Encoding, encode, type Planes } from "./encode.js";
export { inspectOnnxModel, type OnnxModelInfo } from "./inspect.js";
export { loadOnnxAgent, type OnnxAgent } from "./load.js";
export type {
  Choose,
  OnnxAgentOptions,
  OnnxEnvOptions,
  OnnxFileOptions,
  OnnxOptions,
  OnnxOutputs,
} from "./options.js";
