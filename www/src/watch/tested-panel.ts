import "../../styles/watch-panels.css";
import { html, nothing } from "lit";
import { callStatus } from "../../../js/ui/call-status.js";
import type { EnvWords } from "../../../js/ui/envs.js";
import { LongCall } from "../../../js/ui/long-call.js";
import type { Counterfactual, TestedAnswer } from "../../../js/ui/shown-env.js";
import type { ObservedSituation } from "../../../js/ui/situation.js";
import { counted, listed, percent, phraseOf } from "../../../js/ui/words.js";
import { bar } from "../parts/answer-tables.js";
import { sourceBadge } from "../parts/source-badge.js";
import type { Panel, PanelHost } from "./lazy-panel.js";
import type { Subject } from "./subject.js";

const MOST_ALTERNATIVES = 3;

interface TestCase {
  readonly subject: Subject;
  readonly state: unknown;
  readonly action: string;
}

/** One of the two situations, and what the agent does in it. */
interface Side {
  readonly title: string;
  readonly state: unknown;
  readonly probabilities: readonly number[];
  readonly highlighted: readonly unknown[];
}

/** "Why didn't you…?", put to the agent itself. */
export class TestedPanel implements Panel {
  readonly #host: PanelHost;
  #test: (TestCase & { readonly call: LongCall<TestedAnswer> }) | null = null;
  /** The last answer stays on show until the next arrives, so that the page holds still. */
  #shown: (TestCase & { readonly answer: TestedAnswer }) | null = null;
  #chosen = 0;

  constructor(host: PanelHost) {
    this.#host = host;
  }

  render(subject: Subject, { observation: state }: ObservedSituation) {
    const { ready, playback, settings } = this.#host.session;
    const { run, player } = subject;
    const agent = run?.agents[player];
    if (!ready || !run || !agent || playback.playing) {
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
      const options = { agent, player, seed: run.seed, limit: MOST_ALTERNATIVES };
      const call = new LongCall(
        (controls) => subject.shown.testWhyNot(action, state, { ...options, ...controls }),
        this.#host.refresh,
      );
      test = { subject, state, action, call };
      [this.#test, this.#chosen] = [test, 0];
    }
    if (test.call.result) this.#shown = { ...test, answer: test.call.result };
    const shown = this.#shown?.subject === subject ? this.#shown : null;
    const running = `Trying the agent in other ${subject.shown.words.situation}s…`;
    const status = callStatus(test.call, { running, again: "Try again" });
    return shown ? this.#answer(shown, shown.answer, test.call.result ? null : status) : status;
  }

  dispose(): void {
    this.#test?.call.cancel();
    [this.#test, this.#shown] = [null, null];
  }

  #answer(question: TestCase, answer: TestedAnswer, status: unknown) {
    const { alternatives, probabilities } = answer;
    const { words } = question.subject.shown;
    const chosen = alternatives[this.#chosen];
    const edits = chosen?.edits ?? [];
    const actual = {
      title: "As it is",
      state: question.state,
      probabilities,
      highlighted: edits.map((edit) => edit.actual),
    };
    const edited = chosen && {
      ...chosen,
      title: `With ${counted(edits.length, "change")}`,
      highlighted: edits.map((edit) => edit.edited),
    };
    return html`<div class="counterfactual" aria-busy=${status !== null}>
      <div class="reply">
        <p class="statement" aria-live="polite">${chosen && this.#chosen > 0 ? sentenceOf(question, chosen) : answer.text}</p>
        <div class="answer-footer">${status ?? html`${sourceBadge("agent")} <p class="quiet">${effort(answer, words)}</p>`}</div>
        ${alternatives.length > 1 ? this.#choices(alternatives) : nothing}
        <p class="quiet">${method(words)}</p>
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
  const phrase = phraseOf(subject.vocabulary, action);
  const outcome = `my first choice would be to ${phrase} (${percent(probability)})`;
  return `There is another way. ${conditionOf(edits)}, ${outcome}.`;
}

function conditionOf(edits: Counterfactual["edits"]): string {
  return `If ${listed(edits.map(({ text }) => text))}`;
}

function method({ situation }: EnvWords): string {
  return (
    `The graph pools every ${situation} that fits this state, and finds a contrast in its counts. ` +
    `A test edits this very ${situation}, and asks the agent itself, so its figures differ.`
  );
}

function effort({ trials }: TestedAnswer, { situation }: EnvWords): string {
  const own = "These are its own probabilities";
  return trials > 0 ? `${own}, from trying ${counted(trials, situation)}.` : `${own}.`;
}

function side({ subject, action }: TestCase, { title, state, probabilities, highlighted }: Side) {
  const actions = subject.vocabulary.actions.map(({ name, phrase }, index) => ({
    action: name,
    phrase,
    probability: probabilities[index] ?? 0,
  }));
  const scene = { state, watched: subject.player, highlighted, expected: actions };
  const row = (
    it: (typeof actions)[number],
  ) => html`<tr class=${it.action === action ? "in-question" : ""}>
    <th scope="row">${it.phrase}</th>
    <td aria-hidden="true">${bar(it.probability)}</td>
    <td>${percent(it.probability)}</td>
  </tr>`;
  return html`<figure>
    <figcaption>${title}</figcaption>
    ${subject.shown.picture(scene)}
    <table aria-label="The agent’s probabilities: ${title}">
      ${actions.map(row)}
    </table>
  </figure>`;
}
