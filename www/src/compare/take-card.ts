import { html, nothing } from "lit";
import { describeKitchen, HereView } from "policygraph/views";
import { kitchenView, sceneView } from "../parts/canvases.js";
import { motionAt } from "../parts/motion.js";
import { swatch } from "../parts/plot.js";
import type { Playback } from "../playback.js";
import { salience } from "../salience.js";
import { STRATEGIES } from "../trial.js";
import { counted, figure, percent } from "../words.js";
import { type Comparison, RARELY, type Take } from "./comparison.js";

const mountHere = (canvas: HTMLCanvasElement) => new HereView(canvas, { salience });

export function titleOf(role: Take["role"]): string {
  const strategy = STRATEGIES.find(({ name }) => name === role);
  return strategy ? `${strategy.title} stand-in` : "The original";
}

/** One of the three games at the current step: its kitchen, and its place in the graph. */
export function takeCard({ run, graph }: Comparison, take: Take, playback: Playback) {
  const { env, discretizer, player } = run;
  const frame = take.frames[playback.step];
  if (!frame) return nothing;
  const state = discretizer.describe(frame.state, player);
  const { vocabulary } = graph;
  const action = vocabulary.actions[frame.actions?.[player] ?? -1];
  const scene = {
    grid: env.grid,
    state: frame.state,
    watched: player,
    expected: graph.what(state).actions,
  };
  const neighbourhood = graph.neighbourhood(state);
  const place = {
    neighbourhood,
    expected: graph.what(neighbourhood.state).actions,
    vocabulary,
    taken: action?.name ?? null,
  };
  const habit = STRATEGIES.find(({ name }) => name === take.role)?.habit;
  return html`<section class="card take ${take.role}" aria-label=${titleOf(take.role)}>
    <header>
      <h2>${swatch(take.role)} ${titleOf(take.role)}</h2>
      <p class="score">score <b>${figure(frame.score)}</b></p>
    </header>
    <p class="quiet habit">It ${habit ?? "sees the whole kitchen, and knows nothing of the graph"}.</p>
    <canvas role="img" aria-label=${describeKitchen(frame.state)} ${kitchenView(scene, motionAt(take.frames, playback))}></canvas>
    ${verdict(take, playback.step, action?.phrase)}
    <canvas class="place" role="group" aria-label="Its place in the graph" ${sceneView(mountHere, place)}></canvas>
  </section>`;
}

function verdict({ role, chances }: Take, step: number, phrase: string | undefined) {
  const chance = chances[step];
  if (chance === undefined) return html`<p class="verdict">The game is over.</p>`;
  const odds = `${percent(chance)} of the time here`;
  if (role === "original") {
    return html`<p class="verdict">Next: <b>${phrase}</b>, as it does ${odds}</p>`;
  }
  return html`<p class="verdict ${chance < RARELY ? "odd" : ""}">
    ${chance < RARELY ? "≠ Disagrees:" : "Next:"} <b>${phrase}</b>, which the original does ${odds}
  </p>`;
}

/** The steps at which a stand-in disagrees, as ticks along the game. */
export function disagreementStrip(take: Take, playback: Playback) {
  const { role, disagreements, parting } = take;
  const { step, steps } = playback;
  const next = disagreements.find((at) => at > step) ?? disagreements[0];
  return html`<div class="strip ${role}" role="group" aria-label="Where the ${role} stand-in disagrees">
    <p>
      <b>${titleOf(role)}</b> disagrees at ${figure(disagreements.length)} of ${counted(steps, "step")}.
      ${parting === null ? "It plays the original’s very game." : `The games part at step ${parting}.`}
    </p>
    <svg viewBox="0 0 ${steps} 10" preserveAspectRatio="none" aria-hidden="true">
      <path d=${disagreements.map((at) => `M${at} 2h1v6h-1z`).join("")} />
      <path class="cursor" d="M${step} 0v10" />
    </svg>
    <button
      type="button"
      class="link"
      aria-label="Next ${role} disagreement"
      ?disabled=${next === undefined}
      @click=${() => playback.seek(next ?? step)}
    >Next</button>
  </div>`;
}
