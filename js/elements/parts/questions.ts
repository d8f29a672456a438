import { html, nothing } from "lit/html.js";
import type { PolicyGraph } from "../../graph.js";
import type { StateInput, Vocabulary } from "../../vocabulary.js";
import type { Stage } from "../stage.js";

const QUESTIONS = [
  { name: "what", title: "What will you do?" },
  { name: "when", title: "When do you" },
  { name: "why-not", title: "Why didn’t you" },
] as const;

type Question = (typeof QUESTIONS)[number]["name"];

/** In characters. A longer sentence is set smaller. */
const LONG_SENTENCE = 200;

/** The three questions, and the engine's sentence for the one being asked. */
export class Questions {
  readonly #stage: Stage;
  readonly #vocabulary: Vocabulary;
  readonly #onAsk: ((question: Question) => void) | undefined;
  readonly #actions: Record<Exclude<Question, "what">, string>;
  /** Finding rules takes a while and needs no state, so each action's are found once. */
  readonly #whenAnswers = new Map<string, string>();
  #asked: Question = "what";

  constructor(stage: Stage, vocabulary: Vocabulary, onAsk?: (question: Question) => void) {
    this.#stage = stage;
    this.#vocabulary = vocabulary;
    this.#onAsk = onAsk;
    const names = vocabulary.actions.map(({ name }) => name);
    const action = names.includes("Interact") ? "Interact" : (names[0] ?? "");
    this.#actions = { when: action, "why-not": action };
  }

  /** @param announce Whether a screen reader should read out each new sentence. */
  template(graph: PolicyGraph | null, state: StateInput, announce: boolean) {
    const sentence = graph ? this.#answer(graph, state) : "I can answer once the graph is built.";
    return html`<div class="ask">
      <div class="questions" role="group" aria-label="Questions">
        ${QUESTIONS.map(
          ({ name, title }) => html`<div class="question">
            <button type="button" aria-pressed=${this.#asked === name} @click=${() => this.#ask(name)}>${title}</button>
            ${name === "what" ? nothing : this.#actionMenu(name, title)}
          </div>`,
        )}
      </div>
      <div class="reply">
        <p class="sentence ${sentence.length > LONG_SENTENCE ? "long" : ""}" aria-live=${announce ? "polite" : "off"}>${sentence}</p>
      </div>
    </div>`;
  }

  #actionMenu(question: Exclude<Question, "what">, title: string) {
    const onChange = ({ target }: Event) => {
      this.#actions[question] = (target as HTMLSelectElement).value;
      this.#ask(question);
    };
    return html`<select aria-label="${title}…" @change=${onChange}>
      ${this.#vocabulary.actions.map(
        ({ name, phrase }) =>
          html`<option value=${name} ?selected=${name === this.#actions[question]}>${phrase}?</option>`,
      )}
    </select>`;
  }

  #ask(question: Question): void {
    this.#asked = question;
    this.#onAsk?.(question);
    this.#stage.redraw();
  }

  #answer(graph: PolicyGraph, state: StateInput): string {
    if (this.#asked === "what") return graph.what(state).text;
    const action = this.#actions[this.#asked];
    if (this.#asked === "why-not") return graph.whyNot(action, state).text;
    const text = this.#whenAnswers.get(action) ?? graph.when(action).text;
    this.#whenAnswers.set(action, text);
    return text;
  }
}
