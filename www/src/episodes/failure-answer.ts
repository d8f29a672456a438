// The answer to "When do you fail?", with the state of the work behind it.

import { html, nothing } from "lit";
import type { Failure, WhyFailAnswer } from "policygraph";
import { callStatus } from "../../../js/ui/call-status.js";
import { counted, rounded } from "../../../js/ui/words.js";
import { otherFailures } from "./failure-field.js";
import type { FailureQuestion } from "./failure-question.js";

const READING_WORDS = { running: "Looking for causes…", again: "Look again" };
const TESTING_WORDS = {
  running: "Replaying the failures without each cause…",
  again: "Replay them",
};

export interface FailureAnswerProps {
  /** How the causes are tested, or could be. */
  readonly remark: unknown;
  readonly causeList: (answer: WhyFailAnswer) => unknown;
  readonly choose: (failure: Failure) => void;
  /** Null if the graph cannot be coloured by risk. */
  readonly onColour: (() => void) | null;
}

/** "23 of 100 episodes fail" */
export function headlineOf({ failures, episodes, failure }: WhyFailAnswer): string {
  const all =
    typeof failure === "string"
      ? counted(episodes, "episode")
      : counted(episodes, "stretch", "stretches");
  return `${rounded(failures)} of ${all} ${failures === 1 ? "fails" : "fail"}`;
}

export function failureAnswer(question: FailureQuestion, props: FailureAnswerProps) {
  const { answer, inquiry, testing, isStale, error } = question;
  const { remark, causeList, choose, onColour } = props;
  const status = inquiry && callStatus(inquiry.reading, READING_WORDS);
  if (!answer) {
    const hint = html`<p class="quiet">No reward, ending or outcome tells these apart as failures. Type a condition that does.</p>`;
    return html`${status ?? (error === null ? hint : nothing)} ${remark}`;
  }
  const [first] = answer.causes;
  return html`${status}
    ${isStale ? html`<p class="quiet">This answer is from before your last change.</p>` : nothing}
    <div class="failure-answer ${isStale ? "stale" : ""}" ?inert=${isStale}>
      <div class="headline">
        <p class="count ${first ? "brief" : ""}" aria-live="polite">${answer.text.replace(first?.text ?? "", "")}</p>
        ${onColour && answer.failures > 0 ? html`<button type="button" class="link" @click=${onColour}>Colour the graph by risk</button>` : nothing}
      </div>
      ${remark} ${testing ? callStatus(testing, TESTING_WORDS) : nothing}
      ${first ? causeList(answer) : otherFailures(question, choose)}
    </div>`;
}
