import "../../../styles/watch-panels.css";
import { html, nothing } from "lit";
import type { Attribution, Calibration, Intentions, PolicyGraph, Timeline } from "policygraph";
import { type Discretizer, type Game, kitchenDesires } from "policygraph/overcooked";
import { callStatus } from "../../../../js/ui/call-status.js";
import { LongCall } from "../../../../js/ui/long-call.js";
import { playbackControls } from "../../../../js/ui/playback-controls.js";
import { type ObservedSituation, situationOf } from "../../../../js/ui/situation.js";
import { phraseOf } from "../../../../js/ui/words.js";
import { sourceBadge } from "../../parts/source-badge.js";
import { EVALUATION_DEFAULTS } from "../../settings/evaluation.js";
import { awaitingGraph, type Panel, type PanelHost } from "../lazy-panel.js";
import type { Cook, Subject } from "../subject.js";
import { calibrationChart, curveChart } from "./charts.js";
import { timelineView } from "./timeline.js";

const WORDS = { running: "Checking them against fresh games…", again: "Check again" };

const COUNTING_WORDS = { running: "Counting hands, pots and routes…", again: "Count them" };

/** A graph through a kitchen's own predicates. */
interface Basis {
  readonly graph: PolicyGraph;
  readonly discretizer: Discretizer;
}

/** One graph's intentions, and all that is computed once from them. */
interface Analysis {
  readonly graph: PolicyGraph;
  readonly intentions: Intentions;
  readonly curve: readonly Attribution[];
  readonly overall: Attribution;
  /** Null for people, who cannot be asked for fresh games. */
  readonly check: LongCall<Calibration> | null;
  followed?: { readonly game: string | null; readonly timeline: Timeline };
}

/** "What do you intend?": now, along the game, and how far that can be believed. */
export class IntentionsPanel implements Panel {
  readonly #host: PanelHost;
  #analysis: Analysis | null = null;
  /** Desires speak of the kitchen's own predicates, so found or typed ones need a second graph. */
  #plain: { readonly subject: Cook; readonly call: LongCall<Basis> } | null = null;

  constructor(host: PanelHost) {
    this.#host = host;
  }

  render(subject: Cook, seen: ObservedSituation) {
    const { session, choose } = this.#host;
    const { playback, frames, settings, example } = session;
    if (!subject.graph || !session.ready)
      return html`<div class="intentions">${awaitingGraph()}</div>`;
    const call = subject.isDerived ? this.#countPlain(subject) : null;
    if (call && !call.result)
      return html`<div class="intentions">${callStatus(call, COUNTING_WORDS)}</div>`;
    const { graph, discretizer } = call?.result ?? {
      graph: subject.graph,
      discretizer: subject.discretizer,
    };
    const { player } = subject;
    const situation = call ? situationOf({ graph, discretizer, player }, seen.observation) : seen;
    const analysis = this.#analyse(subject, graph, discretizer);
    const { intentions } = analysis;
    if (analysis.followed?.game !== settings.game) {
      const seat = { discretizer, player };
      const timeline = intentions.timeline(subject.episode(settings.game).game as Game, seat);
      analysis.followed = { game: settings.game, timeline };
    }
    const scene = { state: situation.observation, watched: subject.player };
    return html`<div class="intentions">
      ${call ? html`<p class="quiet">Intentions speak of hands, pots and routes, so these are read from a second graph, which has only the predicates of ${subject.learned ? "D11" : settings.predicates}.</p>` : nothing}
      <div class="current-step">
        <div>
          ${subject.shown.picture(scene, example ? undefined : { frames, playback })}
          ${settings.hide?.includes("playback") ? nothing : playbackControls(playback, (speed) => choose({ speed }))}
        </div>
        ${this.#answers(intentions, situation)}
      </div>
      ${session.listed ? html`<p class="quiet">Close the open game to see the timeline of the usual one.</p>` : timelineView(analysis.followed.timeline, intentions.desires, playback)}
      <div class="checks">
        <section>
          <h3>How much do they explain?</h3>
          ${curveChart(analysis.curve, analysis.overall)}
        </section>
        <section>
          <h3>Do they come true?</h3>
          ${calibration(analysis)}
        </section>
      </div>
    </div>`;
  }

  dispose(): void {
    this.#dropAnalysis();
    this.#plain?.call.dispose();
    this.#plain = null;
  }

  #countPlain(subject: Cook): LongCall<Basis> {
    if (this.#plain?.subject === subject) return this.#plain.call;
    this.dispose();
    const call = new LongCall(async (controls, use) => {
      const discretizer = subject.learned
        ? use(subject.shown.env.predicates("D11"))
        : subject.discretizer;
      return { discretizer, graph: use(await subject.count(controls, discretizer, {})) };
    }, this.#host.refresh);
    this.#plain = { subject, call };
    return call;
  }

  #dropAnalysis(): void {
    const analysis = this.#analysis;
    this.#analysis = null;
    Promise.resolve(analysis?.check?.dispose()).then(() => analysis?.intentions.dispose());
  }

  #analyse(subject: Subject, graph: PolicyGraph, discretizer: Discretizer): Analysis {
    if (this.#analysis?.graph === graph) return this.#analysis;
    this.#dropAnalysis();
    const intentions = graph.intentions(kitchenDesires(graph));
    const check = this.#check(subject, intentions, discretizer);
    const [curve, overall] = [intentions.curve(), intentions.overall()];
    this.#analysis = { graph, intentions, curve, overall, check };
    return this.#analysis;
  }

  #check(
    { run }: Subject,
    intentions: Intentions,
    discretizer: Discretizer,
  ): LongCall<Calibration> | null {
    if (!run) return null;
    const fresh = { ...run, discretizer, seed: run.seed + 1, episodes: EVALUATION_DEFAULTS.trials };
    return new LongCall(
      (controls) => intentions.calibrate<unknown>({ ...fresh, ...controls }),
      this.#host.refresh,
    );
  }

  #answers(intentions: Intentions, { state, what: expected }: ObservedSituation) {
    const { taken, playback } = this.#host.session;
    const what = intentions.what(state);
    const [first] = what.intentions;
    const action = taken ?? expected?.actions[0]?.action ?? 0;
    const phrase = phraseOf(intentions.vocabulary, action);
    return html`<div class="reply">
      <p class="statement" aria-live=${playback.playing ? "off" : "polite"}>${what.text}</p>
      <dl>
        <dt>How?</dt>
        <dd>${first && intentions.how(first.desire, state).text}</dd>
        <dt>Why ${phrase}?</dt>
        <dd>${intentions.why(action, state).text}</dd>
      </dl>
      <div class="answer-footer">
        ${sourceBadge("graph")}
        <p class="quiet">An intention is something that the cook does within 10 steps at least half the time.</p>
      </div>
    </div>`;
  }
}

function calibration({ check }: Analysis) {
  if (!check) {
    return html`<p class="quiet">This cannot be checked: it takes fresh games, and the graph has already seen
      all the recorded ones. Watch an agent to see it done.</p>`;
  }
  return check.result ? calibrationChart(check.result) : callStatus(check, WORDS);
}
