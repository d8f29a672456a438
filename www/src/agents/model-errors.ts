// Faults of a model that a page can offer a way out of. Importing these loads no ONNX code.

import { quote } from "../settings/link.js";

/** The model needs a second file, as PyTorch writes one from 2.9 on. */
export class MissingWeightsError extends RangeError {
  readonly fileName: string;

  constructor(fileName: string) {
    super(`its weights are in a second file, ${quote(fileName)}, so open both on Your data`);
    this.fileName = fileName;
  }
}

/** The model is sound, but no environment here can run it. */
export class NoEnvironmentError extends RangeError {}
