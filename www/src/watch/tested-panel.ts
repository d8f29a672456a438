import "../../styles/watch-panels.css";
import { html, nothing } from "lit";
import {
  type Counterfactual,
  type KitchenState,
  type Position,
  type TestedWhyNot,
  testWhyNot,
} from "policygraph/overcooked";
import { callStatus } from "../../../js/ui/call-status.js";
import { kitchenCanvas } from "../../../js/ui/canvases.js";
import { LongCall } from "../../../js/ui/long-call.js";
import type { KitchenSituation } from "../../../js/ui/situation.js";
import { counted, listed, percent, phraseOf } from "../../../js/ui/words.js";
import { bar } from "../parts/answer-tables.js";
import { sourceBadge } from "../parts/source-badge.js";
import type { Panel, PanelHost } from "./lazy-panel.js";
import type { Subject } from "./subject.js";

const MOST_ALTERNATIVES = 3;
const WORDS = { running: "Trying the agent in other kitchens…", again: "Try again" };
const METHOD =
  "The graph pools every kitchen that fits this state, and finds a contrast in its counts. " +
  "A test edits this very kitchen, and asks the agent itself, so its figures differ.";

interface TestCase {
  readonly subject: Subject;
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
  #test: (TestCase & { readonly call: LongCall<TestedWhyNot> }) | null = null;
  /** The last answer stays on show until the next arrives, so that the page holds still. */
  #shown: (TestCase & { readonly answer: TestedWhyNot }) | null = null;
  #chosen = 0;

  constructor(host: PanelHost) {
    this.#host = host;
  }

  render(subject: Subject, { kitchenState: state }: KitchenSituation) {
    const { ready, playback, settings } = this.#host.session;
    const agent = subject.run?.agents[subject.player];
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
    if (test?.subject !== subject || test.state !== state || test.action !== action) {
      test?.call.cancel();
      const options = {
        env: subject.kitchen,
        agent,
        player: subject.player,
        limit: MOST_ALTERNATIVES,
      };
      const call = new LongCall(
        (controls) => testWhyNot(action, state, { ...options, ...controls }),
        this.#host.refresh,
      );
      test = { subject, state, action, call };
      [this.#test, this.#chosen] = [test, 0];
    }
    if (test.call.result) this.#shown = { ...test, answer: test.call.result };
    const shown = this.#shown?.subject === subject ? this.#shown : null;
    const status = callStatus(test.call, WORDS);
    return shown ? this.#answer(shown, shown.answer, test.call.result ? null : status) : status;
  }

  dispose(): void {
    this.#test?.call.cancel();
    [this.#test, this.#shown] = [null, null];
  }

  #answer(question: TestCase, answer: TestedWhyNot, status: unknown) {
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
    return html`<div class="counterfactual" aria-busy=${status !== null}>
      <div class="reply">
        <p class="statement" aria-live="polite">${chosen && this.#chosen > 0 ? sentenceOf(question, chosen) : answer.text}</p>
        <div class="answer-footer">${status ?? html`${sourceBadge("agent")} <p class="quiet">${effort(answer)}</p>`}</div>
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
function sentenceOf({ subject, action }: TestCase, { edits, probability }: Counterfactual): string {
  const phrase = phraseOf(subject.discretizer.vocabulary, action);
  const outcome = `my first choice would be to ${phrase} (${percent(probability)})`;
  return `There is another way. ${conditionOf(edits)}, ${outcome}.`;
}

function conditionOf(edits: Counterfactual["edits"]): string {
  return `If ${listed(edits.map(({ text }) => text))}`;
}

function effort({ trials }: TestedWhyNot): string {
  const own = "These are its own probabilities";
  return trials > 0 ? `${own}, from trying ${counted(trials, "kitchen")}.` : `${own}.`;
}

function side({ subject, action }: TestCase, { title, state, probabilities, highlighted }: Side) {
  const actions = subject.discretizer.vocabulary.actions.map(({ name, phrase }, index) => ({
    action: name,
    phrase,
    probability: probabilities[index] ?? 0,
  }));
  const { kitchen, player: watched } = subject;
  const scene = { grid: kitchen.grid, state, watched, highlighted, expected: actions };
  const row = (
    it: (typeof actions)[number],
  ) => html`<tr class=${it.action === action ? "in-question" : ""}>
    <th scope="row">${it.phrase}</th>
    <td aria-hidden="true">${bar(it.probability)}</td>
    <td>${percent(it.probability)}</td>
  </tr>`;
  return html`<figure>
    <figcaption>${title}</figcaption>
    ${kitchenCanvas(scene)}
    <table aria-label="The agent’s probabilities: ${title}">
      ${actions.map(row)}
    </table>
  </figure>`;
}
