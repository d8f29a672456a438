import * as check from "../base/check.js";
import { PolicyGraphError } from "../base/errors.js";
import { SPEC } from "../base/internal.js";
import { noteReporter } from "../core/notes.js";
import type { EnvId } from "../envs/features/types.js";
import { checkKitchen, Kitchen } from "../envs/overcooked/kitchen.js";
import type { KitchenStateInput } from "../envs/overcooked/state.js";
import { Agent } from "../run/agent.js";
import { BuiltInEnv } from "../run/environment.js";
import { Model } from "../run/onnx-model.js";
import { type Encoding, PLANES, type Planes } from "./encode.js";
import { describeInput, environmentOf } from "./inspect.js";
import { kitchenShapes, type Match, matchFeatures, matchKitchen, SPACES } from "./observation.js";
import {
  CHOICES,
  type Choose,
  type OnnxAgentOptions,
  type OnnxEnvOptions,
  type OnnxOptions,
  type OnnxOutputs,
  OUTPUTS,
} from "./options.js";
import { findPolicy, type Policy } from "./policy.js";
import { type OpenFile, observationInputs, openFile, spellShape } from "./signature.js";

/** An agent like any other, which also tells how its model was understood. */
export type OnnxAgent<Input = KitchenStateInput, Encoded = Encoding> = Agent<Input> & {
  /** Outside kitchens it is `features`: the observation as Gymnasium gives it. */
  readonly encoding: Encoded;
  readonly outputs: OnnxOutputs;
  /** Always `greedy` for a model that gives only its best action. */
  readonly choose: Choose;
};

/** Opens an `.onnx` file as a cook. The shape of its input decides the encoding. */
export function loadOnnxAgent(
  bytes: BufferSource,
  options: OnnxEnvOptions<Kitchen> | OnnxOptions,
): Promise<OnnxAgent>;
/** Opens an `.onnx` file as an agent for any built-in environment. */
export function loadOnnxAgent(
  bytes: BufferSource,
  options: OnnxEnvOptions | OnnxOptions,
): Promise<OnnxAgent<unknown, Encoding | "features">>;
export async function loadOnnxAgent(
  bytes: BufferSource,
  options: OnnxEnvOptions | OnnxOptions,
): Promise<OnnxAgent<unknown, Encoding | "features">> {
  const env = environment(check.object("options", options));
  const name = check.text("name", options.name ?? "onnx", "text");
  const outputs = optional("outputs", options.outputs, OUTPUTS);
  const planes = optional("planes", options.planes, PLANES);
  const wanted =
    optional("choose", options.choose, CHOICES) ??
    (env instanceof Kitchen && outputs !== "q-values" ? "sample" : "greedy");
  if (planes && !(env instanceof Kitchen)) {
    throw check.invalid("planes", planes, "none outside a kitchen");
  }
  const report = noteReporter(options.onNote);

  const file = await openFile(bytes, options);
  const match = matchInput(file, env, planes) ?? (await refuseInput(file, env, planes));
  const policy = await findPolicy(file, match, { outputs, isGreedy: wanted === "greedy" }).catch(
    // An input of open size matches every environment, and runs in one at most.
    (error) =>
      match.input.shape.at(-1) ? Promise.reject(error) : refuseInput(file, env, planes, error),
  );
  report(notes(policy, match, options));

  const { kind, layout, shape } = policy;
  const choose = kind === "action" ? "greedy" : wanted;
  // The scores behind a chosen action are read in its place.
  const [width = 1] = shape;
  const reads = width === 1 ? "action" : kind === "probabilities" ? kind : "logits";
  const decoding = { outputs: reads, greedy: choose === "greedy" };
  const spec = { model: { encoding: match.encoding, decoding, layout, width } };
  const model = await Model.open(policy.file);
  try {
    const agent = new Agent(env[SPEC], spec, name, model);
    return Object.assign(agent, { encoding: match.encoding, outputs: kind, choose });
  } catch (error) {
    model.dispose();
    throw error;
  }
}

function environment({ env, kitchen }: Partial<OnnxEnvOptions & OnnxOptions>): BuiltInEnv {
  if (kitchen === undefined) {
    return check.instance("env", env, BuiltInEnv, "a Kitchen, or an environment from makeEnv");
  }
  if (env !== undefined && env !== kitchen) throw check.invalid("env", env, "none beside kitchen");
  return checkKitchen("kitchen", kitchen);
}

function optional<T>(name: string, value: unknown, valid: readonly T[]): T | undefined {
  return value === undefined || value === null ? undefined : check.oneOf(name, value, valid);
}

function matchInput(file: OpenFile, env: BuiltInEnv, planes?: Planes): Match | undefined {
  const matches = observationInputs(file).map((input) =>
    env instanceof Kitchen ? matchKitchen(env, input, planes) : matchFeatures(idOf(env), input),
  );
  return matches.find(Boolean);
}

function idOf(env: BuiltInEnv): EnvId {
  return env[SPEC].id as EnvId;
}

/** Names what the model does fit. If that is nothing, a `failure` to run it is the cause. */
async function refuseInput(
  file: OpenFile,
  env: BuiltInEnv,
  planes: Planes | undefined,
  failure?: unknown,
): Promise<never> {
  const fits = await environmentOf(file).catch(() => undefined);
  if (failure && (env instanceof Kitchen || !fits || fits === idOf(env))) throw failure;
  let expected: string;
  let hint = fits ? `. It fits ${fits === "kitchen" ? "a kitchen" : fits}` : "";
  if (env instanceof Kitchen) {
    expected = `this kitchen, expected ${kitchenShapes(env, planes)}`;
    const orders = PLANES.filter((order) => order !== planes && matchInput(file, env, order));
    const option = orders.map((order) => `planes: "${order}"`).join(" or ");
    if (fits === "kitchen") hint = option && `. It fits with ${option}`;
  } else {
    expected = `${idOf(env)}, expected ${spellShape([0, SPACES[idOf(env)].features])}`;
  }
  throw new PolicyGraphError("mismatch", `${describeInput(file)}; for ${expected}${hint}`);
}

function notes(
  policy: Policy,
  match: Match,
  { choose, outputs, planes }: OnnxAgentOptions,
): string[] {
  const found: string[] = [];
  const isSampledByDefault = match.env === "kitchen" && !choose && !outputs;
  if (isSampledByDefault && policy.kind === "logits" && looksLikeQValues(policy)) {
    found.push(
      `The output "${policy.output.name}" is sampled as logits, but looks like Q-values. ` +
        'To play the best action, pass choose: "greedy".',
    );
  }
  if (choose === "sample" && policy.kind === "action") {
    found.push("The model gives only its chosen action, so nothing is sampled.");
  }
  if (!planes && match.encoding === "planes26" && match.fitsTransposed) {
    found.push(
      "The planes are read as width by height, but the model's shape allows either order. " +
        'For a model from JaxMARL, pass planes: "height-width".',
    );
  }
  return found;
}

/** Logits lie about zero, and Q-values close together about the state's value. */
function looksLikeQValues({ output, rows }: Policy): boolean {
  const isOffset = (row: Float32Array) => {
    const [low, high] = [Math.min(...row), Math.max(...row)];
    return low > 2 * (high - low);
  };
  return !output.choice && (/(^|_)q(s?$|_|val)/i.test(output.name) || rows.every(isOffset));
}
