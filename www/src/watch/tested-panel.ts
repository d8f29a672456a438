import "../../styles/checked.css";
import { html, nothing } from "lit";
import { styleMap } from "lit/directives/style-map.js";
import {
  type Counterfactual,
  type KitchenState,
  type Position,
  type TestedWhyNot,
  testWhyNot,
} from "policygraph/overcooked";
import { describeKitchen } from "policygraph/views";
import { Job } from "../job.js";
import type { Moment } from "../moment.js";
import { basis } from "../parts/basis.js";
import { kitchenView } from "../parts/canvases.js";
import { jobStatus } from "../parts/job-status.js";
import { counted, percent } from "../words.js";
import type { Panel, PanelHost } from "./lazy-panel.js";
import type { Study } from "./study.js";

const MOST_ALTERNATIVES = 3;
const AND = new Intl.ListFormat("en-GB");
const WORDS = { running: "Trying the agent in other kitchens…", again: "Try again" };
const METHOD =
  "The graph pools every kitchen that fits this state, and finds a contrast in its counts. " +
  "A test edits this very kitchen, and asks the agent itself, so its figures differ.";

interface Question {
  readonly study: Study;
  readonly state: KitchenState;
  readonly action: string;
}

/** One of the two kitchens, and what the agent does in it. */
interface Side {
  readonly title: string;
  readonly state: KitchenState;
  readonly probabilities: readonly number[];
  readonly highlighted: readonly Position[];
}

/** "Why didn't you…?", put to the agent itself. */
export class TestedPanel implements Panel {
  readonly #host: PanelHost;
  #test: (Question & { readonly job: Job<TestedWhyNot> }) | null = null;
  /** Stays on show until the next answer is there, so that the page holds still. */
  #shown: (Question & { readonly answer: TestedWhyNot }) | null = null;
  #chosen = 0;

  constructor(host: PanelHost) {
    this.#host = host;
  }

  render(study: Study, { kitchenState: state }: Moment) {
    const { ready, playback, settings } = this.#host.watch;
    const agent = study.run?.agents[study.player];
    if (!ready || !agent || playback.playing) {
      this.dispose();
      if (!ready) return nothing;
      return agent
        ? html`<button type="button" class="button" @click=${() => playback.pause()}>Pause, and test this on the agent</button>`
        : html`<p class="quiet">This cannot be tested: these games are recordings, so the cook cannot be put in another kitchen.
            Watch an agent to see its answer tested.</p>`;
    }
    const action = settings.whyNot;
    let test = this.#test;
    if (test?.study !== study || test.state !== state || test.action !== action) {
      test?.job.cancel();
      const options = { env: study.kitchen, agent, player: study.player, limit: MOST_ALTERNATIVES };
      const job = new Job(
        (controls) => testWhyNot(action, state, { ...options, ...controls }),
        this.#host.refresh,
      );
      test = { study, state, action, job };
      [this.#test, this.#chosen] = [test, 0];
    }
    if (test.job.result) this.#shown = { ...test, answer: test.job.result };
    const shown = this.#shown?.study === study ? this.#shown : null;
    const status = jobStatus(test.job, WORDS, () => {
      this.#test = null;
      this.#host.refresh();
    });
    return shown ? this.#answer(shown, shown.answer, test.job.result ? null : status) : status;
  }

  dispose(): void {
    this.#test?.job.cancel();
    [this.#test, this.#shown] = [null, null];
  }

  #answer(question: Question, answer: TestedWhyNot, status: unknown) {
    const { alternatives, probabilities } = answer;
    const chosen = alternatives[this.#chosen];
    const edits = chosen?.edits ?? [];
    const actual = {
      title: "As it is",
      state: question.state,
      probabilities,
      highlighted: edits.map(({ actualCell }) => actualCell),
    };
    const edited = chosen && {
      ...chosen,
      title: `With ${counted(edits.length, "change")}`,
      highlighted: edits.map(({ editedCell }) => editedCell),
    };
    return html`<div class="trial" aria-busy=${status !== null}>
      <div class="reply">
        <p class="saying" aria-live="polite">${chosen && this.#chosen > 0 ? sentenceOf(question, chosen) : answer.text}</p>
        <div class="footing">${status ?? html`${basis("agent")} <p class="quiet">${effort(answer)}</p>`}</div>
        ${alternatives.length > 1 ? this.#choices(alternatives) : nothing}
        <p class="quiet">${METHOD}</p>
      </div>
      <div class="sides">${side(question, actual)} ${edited ? side(question, edited) : nothing}</div>
    </div>`;
  }

  #choices(alternatives: readonly Counterfactual[]) {
    const choose = (index: number) => {
      this.#chosen = index;
      this.#host.refresh();
    };
    return html`<div class="edits" role="group" aria-label="Changes that are enough">
      ${alternatives.map(
        ({ edits, probability }, index) =>
          html`<button type="button" aria-pressed=${index === this.#chosen} @click=${() => choose(index)}>
            <span>${conditionOf(edits)}</span> <b>${percent(probability)}</b>
          </button>`,
      )}
    </div>`;
  }
}

/** The answer's own text speaks of its first alternative only. */
function sentenceOf({ study, action }: Question, { edits, probability }: Counterfactual): string {
  const { phrase } = study.discretizer.vocabulary.actions.find(({ name }) => name === action) ?? {};
  const outcome = `my first choice would be to ${phrase} (${percent(probability)})`;
  return `There is another way. ${conditionOf(edits)}, ${outcome}.`;
}

function conditionOf(edits: Counterfactual["edits"]): string {
  return `If ${AND.format(edits.map(({ text }) => text))}`;
}

function effort({ trials }: TestedWhyNot): string {
  const own = "These are its own probabilities";
  return trials > 0 ? `${own}, from trying ${counted(trials, "kitchen")}.` : `${own}.`;
}

function side({ study, action }: Question, { title, state, probabilities, highlighted }: Side) {
  const actions = study.discretizer.vocabulary.actions.map(({ name, phrase }, index) => ({
    action: name,
    phrase,
    probability: probabilities[index] ?? 0,
  }));
  const { kitchen, player: watched } = study;
  const scene = { grid: kitchen.grid, state, watched, highlighted, expected: actions };
  return html`<figure>
    <figcaption>${title}</figcaption>
    <canvas role="img" aria-label=${describeKitchen(state)} ${kitchenView(scene)}></canvas>
    <table aria-label="The agent’s probabilities: ${title}">
      ${actions.map(
        ({
          action: name,
          phrase,
          probability,
        }) => html`<tr class=${name === action ? "in-question" : ""}>
          <th scope="row">${phrase}</th>
          <td aria-hidden="true">
            <span class="bar"><span class="bar-fill" style=${styleMap({ width: `${100 * probability}%` })}></span></span>
          </td>
          <td>${percent(probability)}</td>
        </tr>`,
      )}
    </table>
  </figure>`;
}
