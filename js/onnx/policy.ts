// Finds the policy among a model's outputs, by running each of them.

import { PolicyGraphError } from "../base/errors.js";
import { Model, type ModelFile, product } from "../run/onnx-model.js";
import type { ModelInput } from "../run/specs.js";
import type { Match } from "./observation.js";
import type { OnnxOutputs } from "./options.js";
import type { OpenFile, Output } from "./signature.js";

/** Loose enough for a softmax in half precision. */
const SUM_TOLERANCE = 2e-3;
const BATCH_TOLERANCE = 1e-4;
const POLICY_NAME = /logit|prob|policy|action/i;
const CONTINUOUS_NAME = /^(mu|mean|loc)$|mean.?action|action.?mean|(^|_|log)std|continuous/i;

/** An output, and what it gave for the probes. */
interface Trial {
  readonly output: Output;
  readonly file: ModelFile;
  readonly layout: ModelInput;
  /** Of one observation's result, without the axes of size 1. */
  readonly shape: readonly number[];
  readonly rows: readonly Float32Array[];
}

export interface Policy extends Trial {
  readonly kind: OnnxOutputs;
}

export interface Wanted {
  readonly outputs?: OnnxOutputs | undefined;
  readonly isGreedy: boolean;
}

export async function findPolicy(file: OpenFile, match: Match, wanted: Wanted): Promise<Policy> {
  const isUsable = ({ inputs, randomness }: Output) =>
    !randomness && inputs.every((name) => name === match.input.name);
  const [trials, failures]: [Trial[], unknown[]] = [[], []];
  for (const output of file.outputs.filter(isUsable)) {
    // A value or a log-probability may use an operator that the policy does not need.
    await tryOutput(file, match, output).then(
      (trial) => trials.push(trial),
      (error) => failures.push(error),
    );
  }
  const policies = trials.flatMap((trial) => {
    const kind = kindOf(trial, match, wanted, file.outputs.length === 1);
    return kind ? [{ ...trial, kind }] : [];
  });
  const [best] = policies.toSorted((a, b) => rank(a, match, wanted) - rank(b, match, wanted));
  const obstacle =
    failures[0] ??
    unusable(
      file.outputs.filter((it) => !isUsable(it)),
      match,
    );
  // A constant is the policy only if nothing else could be.
  if (best && (best.output.inputs.length > 0 || !obstacle)) return best;
  throw obstacle ?? noPolicy(trials, match, wanted);
}

async function tryOutput(open: OpenFile, match: Match, output: Output): Promise<Trial> {
  const { runtime, bytes } = open;
  const file = { runtime, bytes, input: match.input.name, output: output.value };
  const model = await Model.open(file);
  try {
    const { layout, probes } = match;
    const single = { ...layout, shape: layout.shape.map((size) => size || 1) };
    const batch = product(single.shape) / layout.size;
    const shape = model.outputShape(single.shape, batch).filter((size) => size !== 1);
    const hasRows = batch === 1 || shape[0] === batch;
    if (hasRows && batch > 1) shape.shift();
    const width = product(shape);
    if (!hasRows || shape.length > 1 || (width !== 1 && width !== match.actions)) {
      return { output, file, layout, shape, rows: [] };
    }
    const values = model.run(probes, single, width);
    const rows = Array.from({ length: values.length / width }, (_, row) =>
      values.subarray(row * width, (row + 1) * width),
    );
    const takesBatches = agrees(values, () => model.run(probes, layout, width));
    return { output, file, layout: takesBatches ? layout : single, shape, rows };
  } finally {
    model.dispose();
  }
}

/** Some models declare an open batch, and yet fail on several rows or mix them. */
function agrees(alone: Float32Array, runTogether: () => Float32Array): boolean {
  const scale = Math.max(1, ...alone.filter(Number.isFinite).map(Math.abs));
  const isClose = (found: number, expected = 0) =>
    Object.is(found, expected) || Math.abs(found - expected) <= BATCH_TOLERANCE * scale;
  try {
    return runTogether().every((found, at) => isClose(found, alone[at]));
  } catch {
    return false;
  }
}

/** Undefined if the output is no policy, or not the kind that is wanted. */
function kindOf(
  { output, shape, rows }: Trial,
  { env, actions }: Match,
  { outputs }: Wanted,
  isOnlyOutput: boolean,
): OnnxOutputs | undefined {
  if (rows.length === 0) return undefined;
  const mayBeAction = outputs === undefined || outputs === "action";
  if (output.choice) {
    if (shape.length === 0) return undefined;
    if (output.choice !== "maximum") return output.choice;
    return mayBeAction ? "action" : undefined;
  }
  if (shape.length === 0) {
    const isIndex = ([it = -1]: Float32Array) => Number.isInteger(it) && it >= 0 && it < actions;
    const isMeant = output.isInteger || isOnlyOutput || /^(?!.*(log|prob)).*act/i.test(output.name);
    const canVary = output.inputs.length > 0 || isOnlyOutput;
    const isAction = canVary && (isMeant || outputs === "action") && rows.every(isIndex);
    return mayBeAction && isAction ? "action" : undefined;
  }
  if (outputs) return outputs === "action" ? undefined : outputs;
  if (env !== "kitchen" && CONTINUOUS_NAME.test(output.name)) return undefined;
  if (rows.every(sumsToOne)) return "probabilities";
  return output.isInteger ? undefined : "logits";
}

/** The lowest is taken, and among equals the model's first. */
function rank({ output, kind }: Policy, { env }: Match, { isGreedy }: Wanted): number {
  if (output.inputs.length === 0) return 5;
  if (kind === "action") return isGreedy ? 1 : 4;
  if (output.choice) return 0;
  return env !== "kitchen" && POLICY_NAME.test(output.name) ? 2 : 3;
}

function sumsToOne(row: Float32Array): boolean {
  const sum = row.reduce((total, each) => total + each);
  return row.every((each) => each >= 0) && Math.abs(sum - 1) < SUM_TOLERANCE;
}

function unusable(outputs: readonly Output[], { env, input }: Match): PolicyGraphError | undefined {
  const refuse = (reason: string) =>
    new PolicyGraphError("invalid-file", `the ONNX model could not be used: ${reason}`);
  const others = new Set(outputs.flatMap((it) => it.inputs).filter((it) => it !== input.name));
  if (others.size > 0) {
    const names = [...others].map((name) => JSON.stringify(name)).join(" and ");
    return refuse(
      `its outputs depend on ${names}; expected only the observation, "${input.name}", as ` +
        "input, and no recurrent state or mask",
    );
  }
  const operator = outputs[0]?.randomness;
  if (!operator) return undefined;
  if (operator === "Dropout") return refuse("its Dropout is on; expected an export in eval mode");
  if (operator.startsWith("RandomNormal") && env !== "kitchen") {
    const message = `the model draws continuous actions, with ${operator}; ${env} has discrete ones`;
    return new PolicyGraphError("mismatch", message);
  }
  return refuse(`it draws random numbers with ${operator}; expected a deterministic export`);
}

function noPolicy(trials: readonly Trial[], { env, actions }: Match, { outputs }: Wanted) {
  const found = trials.map(({ output, shape }) => {
    const count = shape.join(" × ") || "1";
    const numbers = `${count} ${count === "1" ? "number" : "numbers"}`;
    return `"${output.name}" ${output.choice ? `chooses among ${count} actions` : `has ${numbers}`}`;
  });
  const scores = `${actions} ${outputs ?? "scores"}, one for each action`;
  const action = `the chosen action, from 0 to ${actions - 1}`;
  const expected = outputs ? (outputs === "action" ? action : scores) : `${scores}, or ${action}`;
  const subject = found.length > 0 ? `output ${found.join(", ")}` : "outputs compute nothing";
  if (env === "kitchen") {
    const message = `the ONNX model could not be used: its ${subject}; expected ${expected}`;
    return new PolicyGraphError("invalid-file", message);
  }
  const mayBeContinuous = !outputs && trials.length > 0 && !trials.some((it) => it.output.choice);
  const hint = mayBeContinuous ? " (continuous actions are not supported)" : "";
  const message = `the model's ${subject}; for ${env}, expected ${expected}${hint}`;
  return new PolicyGraphError("mismatch", message);
}
