import "../../../styles/watch-panels.css";
import { html, nothing } from "lit";
import type { Attribution, Calibration, Intentions, PolicyGraph, Timeline } from "policygraph";
import { type Game, kitchenDesires } from "policygraph/overcooked";
import { callStatus } from "../../../../js/ui/call-status.js";
import { LongCall } from "../../../../js/ui/long-call.js";
import { playbackControls } from "../../../../js/ui/playback-controls.js";
import type { ObservedSituation } from "../../../../js/ui/situation.js";
import { phraseOf } from "../../../../js/ui/words.js";
import { sourceBadge } from "../../parts/source-badge.js";
import { EVALUATION_DEFAULTS } from "../../settings/evaluation.js";
import { awaitingGraph, type Panel, type PanelHost } from "../lazy-panel.js";
import type { Subject } from "../subject.js";
import { calibrationChart, curveChart } from "./charts.js";
import { timelineView } from "./timeline.js";

const WORDS = { running: "Checking them against fresh games…", again: "Check again" };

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

  constructor(host: PanelHost) {
    this.#host = host;
  }

  render(subject: Subject, situation: ObservedSituation) {
    const { session, choose } = this.#host;
    const { playback, frames, settings, example } = session;
    if (!subject.graph || !session.ready)
      return html`<div class="intentions">${awaitingGraph()}</div>`;
    const analysis = this.#analyse(subject, subject.graph);
    const { intentions } = analysis;
    if (analysis.followed?.game !== settings.game) {
      const seat = { discretizer: subject.discretizer, player: subject.player };
      const timeline = intentions.timeline(subject.episode(settings.game).game as Game, seat);
      analysis.followed = { game: settings.game, timeline };
    }
    const scene = { state: situation.observation, watched: subject.player };
    return html`<div class="intentions">
      <div class="current-step">
        <div>
          ${subject.shown.picture(scene, example ? undefined : { frames, playback })}
          ${settings.hide?.includes("playback") ? nothing : playbackControls(playback, (speed) => choose({ speed }))}
        </div>
        ${this.#answers(intentions, situation)}
      </div>
      ${timelineView(analysis.followed.timeline, intentions.desires, playback)}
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
    const analysis = this.#analysis;
    this.#analysis = null;
    Promise.resolve(analysis?.check?.dispose()).then(() => analysis?.intentions.dispose());
  }

  #analyse(subject: Subject, graph: PolicyGraph): Analysis {
    if (this.#analysis?.graph === graph) return this.#analysis;
    this.dispose();
    const intentions = graph.intentions(kitchenDesires(graph));
    const check = this.#check(subject, intentions);
    const [curve, overall] = [intentions.curve(), intentions.overall()];
    this.#analysis = { graph, intentions, curve, overall, check };
    return this.#analysis;
  }

  #check({ run }: Subject, intentions: Intentions): LongCall<Calibration> | null {
    if (!run) return null;
    const fresh = { ...run, seed: run.seed + 1, episodes: EVALUATION_DEFAULTS.trials };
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
