import { html, nothing } from "lit";
import { type Reaction, type SensitivityAnswer, sensitivity } from "policygraph";
import { callStatus } from "../../../js/ui/call-status.js";
import { LongCall } from "../../../js/ui/long-call.js";
import { counted, percent } from "../../../js/ui/words.js";
import { bar } from "../parts/answer-tables.js";
import { sourceBadge } from "../parts/source-badge.js";
import { editedStates } from "./edited-states.js";
import type { Panel, PanelHost } from "./lazy-panel.js";
import type { Subject } from "./subject.js";

/** "Does it react to its partner?", or to what else. */
export class ReactionsPanel implements Panel {
  readonly #host: PanelHost;
  #test: { readonly subject: Subject; readonly call: LongCall<SensitivityAnswer> } | null = null;
  /** The name of the factor whose example is on show. */
  #chosen: string | null = null;

  constructor(host: PanelHost) {
    this.#host = host;
  }

  /** The test starts when first shown. */
  render(subject: Subject) {
    const { run } = subject;
    if (!this.#host.session.ready) {
      this.dispose();
      return nothing;
    }
    if (!run) {
      return html`<p class="quiet">This cannot be tested: these games are recordings, so the cook cannot be put in another kitchen.</p>`;
    }
    if (this.#test?.subject !== subject) {
      this.dispose();
      const call = new LongCall(
        (controls) => sensitivity<unknown>({ ...run, ...controls }),
        this.#host.refresh,
      );
      this.#test = { subject, call };
    }
    const { call } = this.#test;
    const running = `Changing one thing at a time in real ${subject.shown.words.situation}s…`;
    return call.result
      ? this.#answer(subject, call.result)
      : callStatus(call, { running, again: "Try again" });
  }

  dispose(): void {
    this.#test?.call.cancel();
    this.#test = null;
  }

  #answer(subject: Subject, { factors, states, episodes, text }: SensitivityAnswer) {
    const { situation, episode } = subject.shown.words;
    const reactions = factors.filter(({ reacts }) => reacts);
    const chosen =
      reactions.find(({ name }) => name === this.#chosen) ??
      reactions.find(({ partner }) => partner) ??
      reactions[0];
    return html`<div class="counterfactual">
      <div class="reply">
        <p class="statement" role="status">${text}</p>
        <div class="answer-footer">
          ${sourceBadge("agent")}
          <p class="quiet">In ${counted(states, `real ${situation}`)} from ${counted(episodes, episode)}.</p>
        </div>
        <div class="edits" role="group" aria-label="How often each change alters the likeliest choice">
          ${factors.map((factor) => this.#row(factor, factor === chosen))}
        </div>
        <p class="quiet">Each bar is how often the likeliest choice changes when that one thing takes another
          real value, with its 95% interval. A reaction need not be a helpful one.</p>
      </div>
      ${chosen ? exampleOf(subject, chosen) : nothing}
    </div>`;
  }

  #row({ name, subject, trials, reacts, changes }: Reaction, isChosen: boolean) {
    const choose = () => {
      this.#chosen = name;
      this.#host.refresh();
    };
    return html`<button type="button" class="reaction" aria-pressed=${isChosen} ?disabled=${!reacts} @click=${choose}>
      <span>${subject}</span>
      ${trials > 0 ? html`${bar(changes.mean, changes)} <b>${percent(changes.mean)}</b>` : html`<small>never varied</small>`}
    </button>`;
  }
}

function exampleOf(subject: Subject, { example, subject: changed }: Reaction) {
  if (!example) return nothing;
  const { editedState: state, editedProbabilities: probabilities, edit } = example;
  return html`<div class="strongest">
    <p aria-live="polite"><b>The strongest reaction to ${changed}.</b> ${example.text}</p>
    ${editedStates(subject, example, { state, probabilities, edits: [edit] })}
  </div>`;
}
