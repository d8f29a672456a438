// A trained agent or an ONNX model that a visitor brings, and the kitchens that it fits.

import { PolicyGraphError } from "policygraph";
import { loadOnnxAgent } from "policygraph/onnx";
import { type Kitchen, loadAgent } from "policygraph/overcooked";
import { withResources } from "../../../js/ui/disposable-stack.js";
import type { OwnAgent } from "../storage/saved-items.js";
import { inPageTerms } from "./errors.js";

export type AgentFile = Pick<OwnAgent, "title" | "bytes" | "onnx">;

/** Why the agent cannot cook in the kitchen, or null if it can. A damaged file throws. */
export async function misfitOf(
  { bytes, onnx }: AgentFile,
  open: () => Kitchen,
  subject = onnx ? "the model" : "the agent",
): Promise<string | null> {
  try {
    await inPageTerms(subject, () =>
      withResources(async (use) => {
        const kitchen = use(open());
        use(await (onnx ? loadOnnxAgent(bytes, { kitchen }) : loadAgent(bytes, kitchen)));
      }),
    );
    return null;
  } catch (error) {
    if (error instanceof PolicyGraphError && error.code === "mismatch") return error.message;
    throw error;
  }
}
