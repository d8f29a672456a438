import { live } from "lit/directives/live.js";
import { html, nothing } from "lit/html.js";
import type { State, Vocabulary } from "../../base/vocabulary.js";
import { counted, percent } from "../../canvas/words.js";
import type { Rule, WhatAnswer, WhenAnswer } from "../../core/answers.js";
import type { PolicyGraph } from "../../core/graph.js";
import type { Session } from "../session.js";

const QUESTIONS = [
  { name: "what", title: "What will you do?" },
  { name: "when", title: "When do you" },
  { name: "why-not", title: "Why didn’t you" },
] as const;

type Question = (typeof QUESTIONS)[number]["name"];

/** In characters. A longer sentence is set smaller. */
const LONG_SENTENCE = 200;

/** Where a game on show stands. */
export interface Moment {
  readonly playing: boolean;
  /** The action that the cook took in the state on show. */
  readonly taken: string | null;
  /** The action that led to that state. */
  readonly takenBefore: string | null;
}

const NO_GAME: Moment = { playing: false, taken: null, takenBefore: null };

/** The action that the questions begin with, where a graph has it. */
const FAVOURITE = "Interact";

/** The three questions, and the engine's sentence for the one being asked. */
export class Questions {
  readonly #session: Session;
  readonly #vocabulary: Vocabulary;
  readonly #onAsk: ((question: Question) => void) | undefined;
  readonly #actions: Record<Exclude<Question, "what">, string>;
  /** Finding rules takes a while and needs no state, so each action's are found once. */
  readonly #whenAnswers = new Map<string, WhenAnswer>();
  #asked: Question = "what";
  /** Why-not's action follows the state, except while it is asked about or once it is chosen. */
  #whyNot: "open" | "asked" | "chosen" = "open";

  constructor(session: Session, vocabulary: Vocabulary, onAsk?: (question: Question) => void) {
    this.#session = session;
    this.#vocabulary = vocabulary;
    this.#onAsk = onAsk;
    const names = vocabulary.actions.map(({ name }) => name);
    const action = names.includes(FAVOURITE) ? FAVOURITE : (names[0] ?? "");
    this.#actions = { when: action, "why-not": action };
  }

  template(graph: PolicyGraph | null, state: State, moment = NO_GAME) {
    // A menu that changed at every step of a game could not be used.
    if (graph && this.#whyNot === "open" && !moment.playing) {
      this.#actions["why-not"] =
        actionNotTaken(graph.what(state), moment) ?? this.#actions["why-not"];
      if (this.#asked === "why-not") this.#whyNot = "asked";
    }
    const sentence = graph
      ? this.#answer(graph, state, moment)
      : "I can answer once the graph is built.";
    return html`<div class="ask">
      <div class="questions" role="group" aria-label="Questions">
        ${QUESTIONS.map(
          ({ name, title }) => html`<div class="question ${this.#asked === name ? "asked" : ""}">
            <button type="button" aria-pressed=${this.#asked === name} @click=${() => this.#ask(name)}>${title}</button>
            ${name === "what" ? nothing : this.#actionMenu(name, title)}
          </div>`,
        )}
      </div>
      <div class="reply">
        <p class="sentence ${sentence.length > LONG_SENTENCE ? "long" : ""}" aria-live=${moment.playing ? "off" : "polite"}>${sentence}</p>
        ${graph && this.#asked === "when" ? ruleList(this.#when(graph)) : nothing}
      </div>
    </div>`;
  }

  #actionMenu(question: Exclude<Question, "what">, title: string) {
    const onChange = ({ target }: Event) => {
      this.#actions[question] = (target as HTMLSelectElement).value;
      if (question === "why-not") this.#whyNot = "chosen";
      this.#ask(question);
    };
    return html`<select aria-label="${title}…" @change=${onChange}>
      ${this.#vocabulary.actions.map(
        ({ name, phrase }) =>
          html`<option value=${name} .selected=${live(name === this.#actions[question])}>${phrase}?</option>`,
      )}
    </select>`;
  }

  #ask(question: Question): void {
    this.#asked = question;
    if (question !== "why-not" && this.#whyNot === "asked") this.#whyNot = "open";
    this.#onAsk?.(question);
    this.#session.redraw();
  }

  #answer(graph: PolicyGraph, state: State, moment: Moment): string {
    if (this.#asked === "what") return graph.what(state).text;
    if (this.#asked === "when") return this.#when(graph).text;
    const action = this.#actions["why-not"];
    return (
      justDid(action, moment) + graph.whyNot(action, state, { preferWellSupported: true }).text
    );
  }

  #when(graph: PolicyGraph): WhenAnswer {
    const action = this.#actions.when;
    const answer = this.#whenAnswers.get(action) ?? graph.when(action);
    this.#whenAnswers.set(action, answer);
    return answer;
  }
}

/** One that is worth asking why not about: neither the usual action, nor one that was just taken. */
function actionNotTaken({ actions }: WhatAnswer, moment: Moment): string | undefined {
  const names = actions
    .filter(
      ({ action, probability }) =>
        probability !== actions[0]?.probability && !justDid(action, moment),
    )
    .map(({ action }) => action);
  return names.includes(FAVOURITE) ? FAVOURITE : (names[0] ?? actions[1]?.action);
}

/** The answer's first sentence if the game on show belies the question, and otherwise nothing. */
function justDid(action: string, { taken, takenBefore }: Moment): string {
  if (action === taken) return "I just did: it is the move that I made from here. ";
  return action === takenBefore ? "I just did, on the step before this one. " : "";
}

/** The sentence spells out the first rules, and only counts the others. */
function ruleList({ rules }: WhenAnswer) {
  if (rules.length < 2) return nothing;
  const item = ({ text, precision, recall, decisions }: Rule) =>
    html`<li>When ${text}: <span>${percent(precision)} of ${decisions === null ? "the time" : counted(decisions, "time")}, which covers ${percent(recall)} of the times I do it</span></li>`;
  return html`<details class="rules">
    <summary>The ${rules.length} rules</summary>
    <ol>${rules.map(item)}</ol>
  </details>`;
}
