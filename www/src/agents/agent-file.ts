// A trained agent or an ONNX model that a visitor brings, and the environments that it fits.

import { PolicyGraphError } from "policygraph";
import { inspectOnnxModel, loadOnnxAgent, type Planes } from "policygraph/onnx";
import { type Kitchen, loadAgent } from "policygraph/overcooked";
import { withResources } from "../../../js/ui/disposable-stack.js";
import { isKitchen } from "../../../js/ui/envs.js";
import { inPageTerms } from "../kitchens/errors.js";
import { openEnv } from "../kitchens/registry.js";
import { titleOfFile } from "../parts/file-button.js";
import { quote } from "../settings/link.js";
import { descriptionOf } from "../storage/layout-text.js";
import type { SavedFile } from "../storage/saved-items.js";
import { MissingWeightsError, NoEnvironmentError } from "./model-errors.js";

export const CHOICES = [
  { name: "greedy", title: "Always its best action" },
  { name: "sample", title: "A draw by its probabilities" },
] as const;

export const PLANE_ORDERS = [
  { name: "width-height", title: "Width by height (Overcooked-AI)" },
  { name: "height-width", title: "Height by width (JaxMARL)" },
] as const;

export interface AgentFile extends SavedFile {
  readonly fileName: string;
  /** The id of its environment. Null for a kitchen, where `fitIn` tells which. */
  readonly env: string | null;
}

interface ReadOptions {
  /** Files that a model may name. */
  readonly weights?: readonly File[] | undefined;
  /** What errors call the agent. */
  readonly subject?: string | undefined;
}

/** A model comes back as one file, with its weights inside. */
export async function readAgent(
  file: File,
  onnx: boolean,
  { weights = [], subject = subjectOf(onnx) }: ReadOptions = {},
): Promise<AgentFile> {
  const found = await inPageTerms(subject, () =>
    onnx ? inspectModel(file, weights) : inspectTrained(file),
  );
  return { ...found, fileName: file.name, title: titleOfFile(file), onnx };
}

function subjectOf(onnx: boolean | undefined): string {
  return onnx ? "the model" : "the agent";
}

async function inspectModel(
  model: File,
  weights: readonly File[],
): Promise<Pick<AgentFile, "env" | "bytes">> {
  const named = await Promise.all(weights.map(async (it) => [it.name, await it.arrayBuffer()]));
  try {
    const options = { externalData: Object.fromEntries(named) };
    const { env, bytes } = await inspectOnnxModel(await model.arrayBuffer(), options);
    return { env: env === "kitchen" ? null : env, bytes };
  } catch (error) {
    if (!(error instanceof PolicyGraphError)) throw error;
    const cause = error.message.replace(/^the ONNX model could not be used: /, "");
    if (error.code === "mismatch" || cause !== error.message) {
      throw new NoEnvironmentError(cause.replaceAll("'s ", "’s ").replace(/"(.*?)"/g, "“$1”"));
    }
    const missing = /^the model keeps its weights in (".*"); expected/s.exec(cause)?.[1];
    if (!missing) throw error;
    // Two files that were renamed together still belong together.
    const renamed = weights.find(({ name }) => name === `${model.name}.data`);
    if (!renamed) throw new MissingWeightsError(JSON.parse(missing));
    const others = weights.filter((it) => it !== renamed);
    return inspectModel(model, [...others, new File([renamed], JSON.parse(missing))]);
  }
}

async function inspectTrained(file: File) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const env = descriptionOf(bytes)?.environment;
  if (typeof env !== "string") return { env: null, bytes };
  if (isKitchen(env)) throw new RangeError(`it was trained for ${quote(env)}, which is not here`);
  await withResources(async (use) => use(await use(await openEnv(env)).loadAgent(bytes)));
  return { env, bytes };
}

export interface Fit {
  /** Why the agent cannot cook in the kitchen, or null if it can. */
  readonly misfit: string | null;
  /** The orders of planes that the model's shape allows. Empty if the default is the only one. */
  readonly orders: readonly Planes[];
  /** Whether the model would be sampled, though its scores look like Q-values. */
  readonly hasQValues: boolean;
}

/** How the agent fits a kitchen. A damaged file throws. */
export async function fitIn(
  agent: SavedFile,
  open: () => Kitchen,
  subject = subjectOf(agent.onnx),
): Promise<Fit> {
  const { bytes, onnx, choose, planes } = agent;
  let notes = "";
  const onNote = (note: string) => {
    notes += note;
  };
  try {
    await inPageTerms(subject, () =>
      withResources(async (use) => {
        const env = use(open());
        const options = { env, choose, planes, onNote };
        use(await (onnx ? loadOnnxAgent(bytes, options) : loadAgent(bytes, env)));
      }),
    );
  } catch (error) {
    if (!(error instanceof PolicyGraphError && error.code === "mismatch")) throw error;
    // The package names the options that would make it fit, as it does in its notes.
    const [misfit = "", hint = ""] = error.message.split(". It fits with ");
    const orders = PLANE_ORDERS.map(({ name }) => name).filter((name) => hint.includes(name));
    if (planes || !orders[0]) return { misfit, orders: [], hasQValues: false };
    return { ...(await fitIn({ ...agent, planes: orders[0] }, open, subject)), orders };
  }
  const orders = notes.includes('pass planes: "') ? PLANE_ORDERS.map(({ name }) => name) : [];
  return { misfit: null, orders, hasQValues: notes.includes('pass choose: "greedy"') };
}
