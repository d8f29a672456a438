import { html, nothing } from "lit/html.js";
import type { Vocabulary } from "../base/vocabulary.js";
import type { PolicySummary, Rule, WhatAnswer, WhenAnswer } from "../core/answers.js";
import type { Episode } from "../ui/frames.js";
import {
  endingPreface,
  labelled,
  type Question,
  questions,
  sentence,
  summaryOf,
} from "../ui/questions.js";
import { type Situation, whenIn, whyNotAt } from "../ui/situation.js";
import { AWAITING_GRAPH, counted, percent, phraseOf } from "../ui/words.js";

/** Where a game on show stands. */
export interface GamePosition {
  readonly playing: boolean;
  /** The action that the cook took in the state on show. */
  readonly taken: string | null;
  /** The action that led to that state. */
  readonly takenBefore: string | null;
  /** If that state is the last. */
  readonly ending?: Episode["ending"];
}

const NO_GAME: GamePosition = { playing: false, taken: null, takenBefore: null };

/** The action that the questions begin with, where a graph has it. */
const DEFAULT_ACTION = "Interact";

/** The questions, and the engine's sentence for the one being asked. */
export class QuestionPanel {
  readonly #vocabulary: Vocabulary;
  readonly #onAsk: (question: Question) => void;
  readonly #defaultAction: string;
  #question: Question;
  /** Why-not's action follows the state, except while it is asked about or once it is chosen. */
  #whyNot: "following" | "asked" | "chosen" = "following";

  constructor(
    vocabulary: Vocabulary,
    onAsk: (question: Question) => void,
    defaultAction = DEFAULT_ACTION,
  ) {
    this.#defaultAction = defaultAction;
    this.#vocabulary = vocabulary;
    this.#onAsk = onAsk;
    const action =
      preferred(
        vocabulary.actions.map(({ name }) => name),
        defaultAction,
      ) ?? "";
    this.#question = { ask: "what", when: action, whyNot: action };
  }

  render(situation: Situation, game = NO_GAME) {
    const { graph, what } = situation;
    // A menu that changed at every step of a game could not be used.
    if (what && this.#whyNot === "following" && !game.playing) {
      const whyNot = actionNotTaken(what, game, this.#defaultAction) ?? this.#question.whyNot;
      this.#question = { ...this.#question, whyNot };
      if (this.#question.ask === "why-not") this.#whyNot = "asked";
    }
    const { ask, when } = this.#question;
    return html`<div class="ask">
      ${questions(this.#question, this.#vocabulary, (changes) => this.#ask(changes))}
      <div class="reply">
        ${sentence(this.#answer(situation, game), !game.playing)}
        ${graph && ask === "when" ? ruleList(whenIn(graph, when)) : nothing}
        ${graph && ask === "summary" ? summaryList(summaryOf(graph), this.#vocabulary) : nothing}
      </div>
    </div>`;
  }

  #ask(changes: Partial<Question>): void {
    this.#question = { ...this.#question, ...changes };
    if (changes.whyNot !== undefined) this.#whyNot = "chosen";
    if (changes.ask !== "why-not" && this.#whyNot === "asked") this.#whyNot = "following";
    this.#onAsk(this.#question);
  }

  #answer(situation: Situation, game: GamePosition): string {
    const { graph, what } = situation;
    const { ask, when, whyNot } = this.#question;
    if (!graph || !what) return AWAITING_GRAPH;
    if (ask === "what") return endingPreface(game.ending) + what.text;
    if (ask === "summary") {
      const { rules, conclusion, text } = summaryOf(graph);
      return rules.length > 0 ? conclusion : text;
    }
    if (ask === "when") return whenIn(graph, when).text;
    return (
      endingPreface(game.ending) + justDid(whyNot, game) + whyNotAt(situation, graph, whyNot).text
    );
  }
}

function preferred(actions: readonly string[], first: string): string | undefined {
  return actions.includes(first) ? first : actions[0];
}

/** An action worth asking why not about: neither the usual one, nor one that was just taken. */
function actionNotTaken(
  { actions }: WhatAnswer,
  game: GamePosition,
  first: string,
): string | undefined {
  const candidates = actions.filter(
    ({ action, probability }) => probability !== actions[0]?.probability && !justDid(action, game),
  );
  return (
    preferred(
      candidates.map(({ action }) => action),
      first,
    ) ?? actions[1]?.action
  );
}

/** The answer's first sentence if the game on show contradicts the question, and otherwise "". */
function justDid(action: string, { taken, takenBefore }: GamePosition): string {
  if (action === taken) return "I just did: it is the move that I made from here. ";
  return action === takenBefore ? "I just did, on the step before this one. " : "";
}

/** Lists every rule exactly, since the sentence spells out only the first ones, or their labels. */
function ruleList({ rules }: WhenAnswer) {
  if (rules.length < 2 && !rules[0]?.approximate) return nothing;
  const item = ({ text, precision, recall, decisions }: Rule) =>
    html`<li>When ${text}: <span>${rate({ precision, decisions })}, which covers ${percent(recall)} of the times I do it</span></li>`;
  return html`<details class="rules">
    <summary>The ${rules.length > 1 ? `${rules.length} rules` : "exact rule"}</summary>
    <ol>${rules.map(item)}</ol>
  </details>`;
}

function summaryList({ rules, otherwise }: PolicySummary, vocabulary: Vocabulary) {
  if (rules.length === 0) return nothing;
  const doing = (it: NonNullable<typeof otherwise>) =>
    html`I ${phraseOf(vocabulary, it.action)} <span>(${rate(it)})</span>`;
  return html`<div class="rules">
    <ol>
      ${rules.map((it) => html`<li>${it.approximate ? html`${doing(it)} in this region: ${labelled(it, it.text)}` : html`When ${it.text}, ${doing(it)}`}</li>`)}
      ${otherwise && html`<li>Otherwise ${doing(otherwise)}</li>`}
    </ol>
  </div>`;
}

function rate({ precision, decisions }: Pick<Rule, "precision" | "decisions">): string {
  return `${percent(precision)} of ${decisions === null ? "the time" : counted(decisions, "time")}`;
}
