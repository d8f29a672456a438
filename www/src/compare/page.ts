import { html, nothing } from "lit";
import { callStatus } from "../../../js/ui/call-status.js";
import type { Speed } from "../../../js/ui/choices.js";
import { allowsMotion } from "../../../js/ui/frames.js";
import { LongCall, partOf } from "../../../js/ui/long-call.js";
import { Playback } from "../../../js/ui/playback.js";
import { playbackControls } from "../../../js/ui/playback-controls.js";
import { select, selectField } from "../../../js/ui/select.js";
import { counted, percent, rounded } from "../../../js/ui/words.js";
import { evaluateStrategies, type FidelityByStrategy } from "../evaluation/fidelity.js";
import { allKitchens } from "../kitchens/choices.js";
import { agentsIn, seatsIn } from "../kitchens/registry.js";
import { faq } from "../parts/faq.js";
import { evaluationFields, predicatesField } from "../parts/fields.js";
import { SitePage } from "../parts/site-page.js";
import { REWARDS, type Reward } from "../settings/evaluation.js";
import { normalizeTeam } from "../settings/normalize-settings.js";
import { type Comparison, compare, RARELY } from "./comparison.js";
import { reportView } from "./report-view.js";
import { disagreementStrip, rolloutCard } from "./rollout-card.js";
import { scorePlot } from "./score-plot.js";
import { type CompareSettings, FALLBACKS, SETTINGS } from "./settings.js";

const FAQ = {
  "What is a stand-in?":
    "An agent that has nothing but the graph. It reduces the kitchen to the same few facts, looks that state up, and acts on the counts. The paper calls it a surrogate. If it cooks as the original does, the graph’s answers deserve some trust.",
  "Why do the three games start alike?":
    "They share a seed, so every cook has the same luck. The games stay the same until a stand-in first chooses differently. After that each goes its own way, and the partner responds to what it sees.",
  "Why are there two figures for one move?":
    "The first is the original’s own chance of making that move in exactly this kitchen. The second is the graph’s, as in the picture under it: how often the original made the move in all the kitchens that the graph cannot tell from this one. A gap means that the graph misses something, or has seen too few games.",
  "What counts as disagreeing?": `At every step the original is shown the stand-in’s kitchen and asked what it would do. The stand-in disagrees if the original would make its move less than ${percent(RARELY)} of the time. The original makes such rare moves too, so scattered ticks mean little. A solid run usually means that the stand-in is stuck.`,
  "Why does a stand-in get stuck?":
    "Several different kitchens share one state, and the commonest action may be wrong in some of them. If that action changes nothing, a greedy stand-in repeats it for ever. A stochastic one escapes only if the original ever did something else there. Let the graph see more, and compare.",
};

/** The original beside its two surrogates. */
export class ComparePage extends SitePage<CompareSettings> {
  protected override readonly adjustable = ["speed", "step", "reward"] as const;
  readonly #playback = new Playback(this.refresh);
  #comparison: LongCall<Comparison> | null = null;
  #report: LongCall<FidelityByStrategy> | null = null;

  constructor() {
    super(SETTINGS);
  }

  protected override normalized(wanted: CompareSettings) {
    return normalizeTeam(wanted, [wanted.kitchen]);
  }

  protected override start(): void {
    const { settings } = this;
    const call = new LongCall((controls, use) => compare(settings, controls, use), this.refresh);
    this.#comparison = call;
    call.settled.then(() => {
      if (this.#comparison !== call || !call.result) return;
      this.#startPlayback(call.result);
      this.#startReport(call.result);
    });
  }

  protected override stop(): void {
    const comparison = this.#comparison;
    this.#playback.dispose();
    comparison?.cancel();
    // The report plays with the comparison's kitchen and agents until it has ended.
    Promise.resolve(this.#report?.dispose()).then(() => comparison?.dispose());
    [this.#comparison, this.#report] = [null, null];
  }

  protected override restored(changed: readonly (keyof CompareSettings)[]): void {
    const comparison = this.#comparison?.result;
    if (!comparison) return;
    if (changed.includes("reward")) this.#startReport(comparison);
    if (changed.includes("speed")) this.#setSpeed(this.settings.speed);
    if (changed.includes("step")) this.#startPlayback(comparison);
  }

  protected override get linked(): CompareSettings {
    const { playing, step } = this.#playback;
    return this.#report ? { ...this.settings, step: playing ? null : step } : this.settings;
  }

  #startPlayback({ run }: Comparison): void {
    const { step, speed } = this.settings;
    const { horizon } = run.env;
    if (step !== null && step > horizon) {
      this.notices = [
        ...this.notices,
        `The games have no step ${step}. They end at step ${horizon}.`,
      ];
    }
    this.#setSpeed(speed);
    this.#playback.load(horizon, step ?? 0);
    if (step === null && allowsMotion()) this.#playback.start();
    this.adjust({ step: null });
  }

  #setSpeed(speed: Speed): void {
    this.#playback.speed = speed;
    this.adjust({ speed });
  }

  #setReward(reward: Reward, comparison: Comparison): void {
    this.adjust({ reward });
    this.#startReport(comparison);
  }

  #startReport(comparison: Comparison): void {
    const [{ settings }, earlier] = [this, this.#report];
    this.#report = new LongCall(async (controls) => {
      await earlier?.dispose();
      const run = { ...comparison.run, graph: comparison.graph, fallback: settings.fallback };
      return evaluateStrategies(run, settings, (index) => partOf(controls, index, 2));
    }, this.refresh);
    this.requestUpdate();
  }

  protected override render() {
    const { settings, choose } = this;
    const { kitchen } = settings;
    return html`
      <div class="controls" role="group" aria-label="What to compare">
        ${selectField("Kitchen", allKitchens(), kitchen, (name) => choose({ kitchen: name }))}
        ${predicatesField(settings.predicates, choose)}
        ${evaluationFields(settings, agentsIn(kitchen), seatsIn(kitchen), choose)}
        ${selectField("Off the graph, go by", FALLBACKS, settings.fallback, (fallback) => choose({ fallback }))}
      </div>
      ${this.noticeBar()} ${this.#cards()} ${faq("What am I looking at?", FAQ)}
    `;
  }

  #cards() {
    const [call, reportCall, playback] = [this.#comparison, this.#report, this.#playback];
    if (!call) return nothing;
    const comparison = call.result;
    if (!comparison || !reportCall) {
      const running = `Watching the original for ${counted(this.settings.episodes, "game")}…`;
      return html`<div class="card page-status">
        ${callStatus(call, { running, again: "Build the graph" }, () => this.choose({}))}
      </div>`;
    }
    const { rollouts } = comparison;
    const { reward } = this.settings;
    const words = { running: "The stand-ins are playing…", again: "Play the games" };
    return html`
      <div class="rollouts">${rollouts.map((rollout) => rolloutCard(comparison, rollout, playback, reward))}</div>
      <section class="card whole-game" aria-label="The whole game">
        <div>
          <div class="playhead">
            ${playbackControls(playback, (speed) => this.#setSpeed(speed))}
            <p class="clock">step <b>${rounded(playback.step)}</b></p>
          </div>
          ${rollouts.slice(1).map((rollout) => disagreementStrip(rollout, playback))}
        </div>
        ${scorePlot(rollouts, playback, reward)}
      </section>
      <section class="card report">
        <header>
          <h2>One game can be luck. Here are ${rounded(this.settings.trials)} more.</h2>
          <p class="size">The graph has ${counted(comparison.graph.stats.nodes, "state")}, from ${counted(this.settings.episodes, "other game")}</p>
          <label class="points">Points for ${select("Points for", REWARDS, reward, (name) => this.#setReward(name, comparison))}</label>
        </header>
        ${reportCall.result ? reportView(reportCall.result) : callStatus(reportCall, words)}
      </section>
    `;
  }
}
