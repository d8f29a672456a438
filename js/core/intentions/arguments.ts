// Desires and episodes on their way into the engine.

import * as check from "../../base/check.js";
import { call } from "../../base/engine.js";
import { stateTerms } from "../../base/state-terms.js";
import type { StateInput, Vocabulary } from "../../base/vocabulary.js";
import type { GraphHandle, SequenceHandle } from "../../generated/policygraph.js";
import { discretizerSpec } from "../../run/environment.js";
import type { Watched } from "../../run/options.js";
import { replay } from "../../run/replay.js";
import { runtimes } from "../../run/runtime.js";
import type { EnvSpec, Recording } from "../../run/specs.js";
import type { Desire, Desires, SequenceStep } from "./types.js";

export function readDesires(desires: Desires) {
  const entries = Object.entries(check.object("desires", desires, "an object of desires by name"));
  return entries.map(([name, desire]) => readDesire(name, desire));
}

function readDesire(name: string, desire: Desire) {
  const place = `desires[${JSON.stringify(name)}]`;
  const {
    when,
    unless = [],
    action,
    leadsTo,
    phrase,
  } = check.object(place, desire, "an object with `when` and `action`");
  const region = (field: string, states: Desire["when"]) =>
    Array.from(Array.isArray(states) ? states : [states], (state: StateInput) =>
      termsAt(`${place}.${field}`, state),
    );
  const regions = [region("when", when), region("unless", unless)];
  if (leadsTo !== undefined) regions.push(region("leadsTo", leadsTo));
  return {
    name,
    phrase: phrase === undefined ? phrase : check.text(`${place}.phrase`, phrase, "text"),
    action: check.action(`${place}.action`, action),
    regions,
  };
}

function termsAt(place: string, state: StateInput) {
  return stateTerms(typeof state === "string" ? state : check.object(place, state, "a state"));
}

/** Hands one agent's episode to the engine, in a graph's terms. It may find that the episode terminated. */
export type ReadSequence = (graph: GraphHandle, onTerminated?: () => void) => SequenceHandle;

export function fromSteps(name: string, steps: readonly SequenceStep[]): ReadSequence {
  check.list(name, steps, "an array of { state, action }");
  const pairOf = (step: SequenceStep, index: number) => {
    const place = `${name}[${index}]`;
    const { state, action = null } = check.object(place, step, "{ state, action }");
    const taken = action === null ? null : check.action(`${place}.action`, action);
    return [termsAt(`${place}.state`, state), taken];
  };
  return (graph) => graph.readSequence(Array.from(steps, pairOf), name);
}

/** Checks the options at once, and gives the function that reads a recording by them. */
export function recordingReader(options: Partial<Watched>): (recording: Recording) => ReadSequence {
  const { env, options: discretizer } = discretizerSpec(options.discretizer);
  const player = check.player(options.player ?? 0);
  if (runtimes.has(env.id)) return (recording) => fromFeatures(env, recording);
  return (recording) => (graph) =>
    call((engine) => new engine.ReplayHandle(env, recording).sequence(graph, discretizer, player));
}

/** The graph is in another wasm than the episode, so it reads the features as plain numbers. */
function fromFeatures(env: EnvSpec, recording: Recording): ReadSequence {
  return (graph, onTerminated) => {
    const [{ variables, columns }, steps]: [Vocabulary, SequenceStep[]] = [graph.vocabulary(), []];
    const features = columns?.filter(({ expression }) => !expression) ?? variables;
    const frames = replay<Record<string, number>>(env, recording);
    let frame = frames.next();
    for (; !frame.done; frame = frames.next()) {
      const { state, actions } = frame.value;
      const terms = features.map(({ name }) => [name, state[name]]);
      steps.push({ state: Object.fromEntries(terms), action: actions?.[0] });
    }
    if (frame.value) onTerminated?.();
    return fromSteps("the episode", steps)(graph);
  };
}
