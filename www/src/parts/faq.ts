import "../../styles/faq.css";
import { html, nothing } from "lit";

/** A page's short answers to a newcomer's questions. */
export function faq(title: string, answers: Readonly<Record<string, unknown>>, lead?: unknown) {
  return html`<article class="explanation faq">
    <h2>${title}</h2>
    ${lead ? html`<p class="lead">${lead}</p>` : nothing}
    <div class="faq-list">
      ${Object.entries(answers).map(
        ([question, answer]) => html`<section><h3>${question}</h3><p>${answer}</p></section>`,
      )}
    </div>
  </article>`;
}
