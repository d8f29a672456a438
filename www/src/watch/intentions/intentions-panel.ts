import "../../../styles/checked.css";
import { html, nothing } from "lit";
import type { Attribution, Calibration, Intentions, PolicyGraph, Timeline } from "policygraph";
import { kitchenDesires } from "policygraph/overcooked";
import { describeKitchen } from "policygraph/views";
import { Job } from "../../job.js";
import type { Moment } from "../../moment.js";
import { basis } from "../../parts/basis.js";
import { kitchenView } from "../../parts/canvases.js";
import { jobStatus } from "../../parts/job-status.js";
import { motionAt } from "../../parts/motion.js";
import { transport } from "../../parts/transport.js";
import { TRIAL_DEFAULTS } from "../../trial.js";
import { awaitingGraph, type Panel, type PanelHost } from "../lazy-panel.js";
import type { Study } from "../study.js";
import { calibrationChart, curveChart } from "./charts.js";
import { timelineView } from "./timeline.js";

const WORDS = { running: "Checking them against fresh games…", again: "Check again" };

/** One graph's intentions, and all that is worked out once for them. */
interface Reading {
  readonly graph: PolicyGraph;
  readonly intentions: Intentions;
  readonly curve: readonly Attribution[];
  readonly overall: Attribution;
  /** Null for people, who cannot be asked for fresh games. */
  check: Job<Calibration> | null;
  followed?: { readonly game: string | null; readonly timeline: Timeline };
}

/** "What do you intend?": now, along the game, and how far that can be believed. */
export class IntentionsPanel implements Panel {
  readonly #host: PanelHost;
  #reading: Reading | null = null;

  constructor(host: PanelHost) {
    this.#host = host;
  }

  render(study: Study, moment: Moment) {
    const { watch, choose } = this.#host;
    const { playback, frames, settings, example } = watch;
    if (!study.graph || !watch.ready) return html`<div class="intentions">${awaitingGraph()}</div>`;
    const reading = this.#read(study, study.graph);
    const { intentions } = reading;
    if (reading.followed?.game !== settings.game) {
      const seat = { discretizer: study.discretizer, player: study.player };
      const timeline = intentions.timeline(study.game(settings.game), seat);
      reading.followed = { game: settings.game, timeline };
    }
    const scene = { grid: study.kitchen.grid, state: moment.kitchenState, watched: study.player };
    const motion = example ? undefined : motionAt(frames, playback);
    return html`<div class="intentions">
      <div class="present">
        <div>
          <canvas role="img" aria-label=${describeKitchen(scene.state)} ${kitchenView(scene, motion)}></canvas>
          ${settings.hide?.includes("playback") ? nothing : transport(playback, settings.speed, (speed) => choose({ speed }))}
        </div>
        ${this.#answers(intentions, moment)}
      </div>
      ${timelineView(reading.followed.timeline, intentions.desires, playback)}
      <div class="checks">
        <section>
          <h3>How much do they explain?</h3>
          ${curveChart(reading.curve, reading.overall)}
        </section>
        <section>
          <h3>Do they come true?</h3>
          ${this.#calibration(study, reading)}
        </section>
      </div>
    </div>`;
  }

  dispose(): void {
    const reading = this.#reading;
    this.#reading = null;
    Promise.resolve(reading?.check?.dispose()).then(() => reading?.intentions.dispose());
  }

  #read(study: Study, graph: PolicyGraph): Reading {
    if (this.#reading?.graph === graph) return this.#reading;
    this.dispose();
    const intentions = graph.intentions(kitchenDesires(graph));
    const check = this.#check(study, intentions);
    const [curve, overall] = [intentions.curve(), intentions.overall()];
    this.#reading = { graph, intentions, curve, overall, check };
    return this.#reading;
  }

  #check({ run }: Study, intentions: Intentions): Job<Calibration> | null {
    if (!run) return null;
    const fresh = { ...run, seed: run.seed + 1, episodes: TRIAL_DEFAULTS.trials };
    return new Job(
      (controls) => intentions.calibrate({ ...fresh, ...controls }),
      this.#host.refresh,
    );
  }

  #answers(intentions: Intentions, { state, what: expected }: Moment) {
    const { taken, playback } = this.#host.watch;
    const what = intentions.what(state);
    const [first] = what.intentions;
    const action = taken ?? expected?.actions[0]?.action ?? 0;
    const phrase = intentions.vocabulary.actions.find(({ name }) => name === action)?.phrase;
    return html`<div class="reply">
      <p class="saying" aria-live=${playback.playing ? "off" : "polite"}>${what.text}</p>
      <dl>
        <dt>How?</dt>
        <dd>${first && intentions.how(first.desire, state).text}</dd>
        <dt>Why ${phrase}?</dt>
        <dd>${intentions.why(action, state).text}</dd>
      </dl>
      <div class="footing">
        ${basis("graph")}
        <p class="quiet">An intention is something that the cook does within 10 steps at least half the time.</p>
      </div>
    </div>`;
  }

  #calibration(study: Study, reading: Reading) {
    const { check } = reading;
    if (!check) {
      return html`<p class="quiet">This cannot be checked: it takes fresh games, and the graph has already seen
        all the recorded ones. Watch an agent to see it done.</p>`;
    }
    if (check.result) return calibrationChart(check.result);
    return jobStatus(check, WORDS, () => {
      reading.check = this.#check(study, reading.intentions);
      this.#host.refresh();
    });
  }
}
