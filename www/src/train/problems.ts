import { html } from "lit";
import { checkLayout, type LayoutProblem } from "policygraph/overcooked";
import { SEATS } from "../../../js/ui/choices.js";

/** What is missing or out of reach. Training also needs exactly two cooks. */
export function problemsOf(plan: string, layout: string): LayoutProblem[] {
  const fatal = (message: string) => [{ message, cells: [], fatal: true }];
  const absent = SEATS.slice(0, 2).filter((_, seat) => !plan.includes(String(seat + 1)));
  if (absent.length > 0)
    return absent.flatMap(({ name }) => fatal(`The kitchen needs the ${name} cook.`));
  if (/[34]/.test(plan)) return fatal("An agent can only be trained in a kitchen for two cooks.");
  return checkLayout(layout).problems.map((problem) => ({
    ...problem,
    message: inBoardTerms(problem.message),
  }));
}

/** The board has no lines of text, and knows its cooks by their colours. */
function inBoardTerms(message: string): string {
  const cook = (digit: string) => `the ${SEATS[Number(digit) - 1]?.name} cook`;
  return message
    .replace(/^line \d+, grid: (.*)/, "$1.")
    .replace(/\bcook (\d)\b/gi, (_, digit) => cook(digit))
    .replace(/a second (\d)/, (_, digit) => `${cook(digit)} again`)
    .replace(/^./, (initial) => initial.toUpperCase());
}

export function problemList(problems: readonly LayoutProblem[]) {
  const item = (kind: string, sign: string, text: string) =>
    html`<p class=${kind}><i aria-hidden="true">${sign}</i> ${text}</p>`;
  return html`<div class="problems" role="status">
    ${
      problems.length === 0
        ? item("fine", "✓", "Everything is within reach. Soup can be made here.")
        : problems.map(({ message, fatal }) =>
            fatal ? item("fatal", "✕", message) : item("warning", "!", message),
          )
    }
  </div>`;
}
