import { html, nothing } from "lit";
import { callStatus } from "../../../js/ui/call-status.js";
import type { EnvWords } from "../../../js/ui/envs.js";
import { LongCall } from "../../../js/ui/long-call.js";
import type { Counterfactual, TestedAnswer } from "../../../js/ui/shown-env.js";
import type { ObservedSituation } from "../../../js/ui/situation.js";
import { counted, listed, percent } from "../../../js/ui/words.js";
import { sourceBadge } from "../parts/source-badge.js";
import { editedStates } from "./edited-states.js";
import type { Panel, PanelHost } from "./lazy-panel.js";
import type { Subject } from "./subject.js";

const MOST_ALTERNATIVES = 3;

interface TestCase {
  readonly subject: Subject;
  readonly state: unknown;
  readonly action: string;
  readonly wasTaken: boolean;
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
    const { ready, playback, settings, taken } = this.#host.session;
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
      const options = {
        agent,
        partner: run.agents[1 - player],
        player,
        seed: run.seed,
        limit: MOST_ALTERNATIVES,
      };
      const call = new LongCall(
        (controls) => subject.shown.testWhyNot(action, state, { ...options, ...controls }),
        this.#host.refresh,
      );
      test = { subject, state, action, wasTaken: taken === action, call };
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
    const actual = { state: question.state, probabilities };
    return html`<div class="counterfactual" aria-busy=${status !== null}>
      <div class="reply">
        ${question.wasTaken ? html`<p class="note">At this step the ${words.actor} did take that action.</p>` : nothing}
        <p class="statement" aria-live="polite">${chosen && this.#chosen > 0 ? `There is another way. ${chosen.text}` : answer.text}</p>
        <div class="answer-footer">${status ?? html`${sourceBadge("agent")} <p class="quiet">${effort(answer, words)}</p>`}</div>
        ${alternatives.length > 1 ? this.#choices(alternatives) : nothing}
        <p class="quiet">${method(words)}</p>
      </div>
      ${editedStates(question.subject, actual, chosen, question.action)}
    </div>`;
  }

  #choices(alternatives: readonly Counterfactual[]) {
    const choose = (index: number) => {
      this.#chosen = index;
      this.#host.refresh();
    };
    return html`<div class="edits" role="group" aria-label="Changes that are enough">
      ${alternatives.map(
        (it, index) =>
          html`<button type="button" aria-pressed=${index === this.#chosen} @click=${() => choose(index)}>
            <span>If ${listed(it.edits.map(({ text }) => text))} ${caveatOf(it)}</span> <b>${percent(it.probability)}</b>
          </button>`,
      )}
    </div>`;
  }
}

function caveatOf(alternative: Counterfactual) {
  const lacksEffect = "hasEffect" in alternative && !alternative.hasEffect;
  if (lacksEffect) return html`<small>no effect there</small>`;
  return alternative.familiar ? nothing : html`<small>outside its experience</small>`;
}

function method({ situation }: EnvWords): string {
  return (
    `A test edits this very ${situation}, and asks the agent itself. ` +
    `The graph, below, pools every ${situation} that fits this state, so its figures differ.`
  );
}

function effort({ trials }: TestedAnswer, { situation }: EnvWords): string {
  const own = "These are its own probabilities";
  return trials > 0 ? `${own}, from trying ${counted(trials, situation)}.` : `${own}.`;
}
