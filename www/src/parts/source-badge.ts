import { html } from "lit";

const WORDS = { graph: "Read from the graph", agent: "Tested on the agent" } as const;

/** Marks where an answer comes from. */
export function sourceBadge(source: keyof typeof WORDS) {
  return html`<span class="source-badge from-${source}">${WORDS[source]}</span>`;
}
