import { html, nothing } from "lit";
import type { State, WhenAnswer } from "policygraph";
import { type Situation, whyNotAt } from "../moment.js";
import {
  actionTable,
  alternativesToggle,
  alternativeTable,
  ruleTable,
  stateList,
  stateListToggle,
} from "./answers.js";
import { basis } from "./basis.js";
import type { Asking } from "./questions.js";

export interface AnswerProps {
  readonly settings: Asking;
  readonly moment: Situation;
  /** Finding rules takes a while and needs no moment, so the caller keeps the answer. */
  readonly when: () => WhenAnswer | null;
  /** Whether a screen reader should read out each new sentence. */
  readonly announce: boolean;
  /** A remark under the sentence. */
  readonly note: string;
  /** Takes the remark's place, to lead on to more. */
  readonly onward?: unknown;
  readonly listLength: number;
  readonly onResizeList: (length: number) => void;
  readonly inspect: (state: State) => void;
}

/** In characters. A longer sentence is set smaller, to stay on the first screen. */
const LONG_SENTENCE = 280;

interface Answer {
  readonly text: string;
  readonly table?: unknown;
  readonly toggle?: unknown;
  readonly list?: unknown;
}

function answerTo(props: AnswerProps): Answer {
  const { settings, moment, inspect, listLength: length, onResizeList: onResize } = props;
  const { graph, what } = moment;
  if (!graph || !what) return { text: "I can answer once the graph is built." };
  const { vocabulary } = graph;

  const answer = settings.ask === "when" && props.when();
  if (answer) {
    const list = { answer, vocabulary, length, onResize, inspect };
    const table = ruleTable(answer);
    return { text: answer.text, table, toggle: stateListToggle(list), list: stateList(list) };
  }
  if (settings.ask === "why-not") {
    const whyNot = whyNotAt(moment, graph, settings.whyNot);
    const list = { answer: whyNot, vocabulary, length, onResize, inspect };
    return { text: whyNot.text, table: alternativeTable(list), toggle: alternativesToggle(list) };
  }
  return { text: what.text, table: actionTable(what, vocabulary) };
}

/** The answer to the question being asked: a sentence, and the counts behind it. */
export function answerPanel(props: AnswerProps) {
  const { text, table = nothing, toggle = nothing, list = nothing } = answerTo(props);
  return html`<div class="answer">
    <div class="reply">
      <p class="sentence ${text.length > LONG_SENTENCE ? "long" : ""}" aria-live=${props.announce ? "polite" : "off"}>${text}</p>
      <div class="footing">
        ${props.moment.graph ? basis("graph") : nothing}
        ${props.onward ?? html`<p class="note" role="status">${props.note}</p>`}
      </div>
    </div>
    <div class="evidence">${table}${toggle}</div>
    ${list}
  </div>`;
}
