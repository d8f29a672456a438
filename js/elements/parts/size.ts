import { html } from "lit/html.js";
import type { PolicyGraph } from "../../graph.js";
import { counted } from "../../views/words.js";

export function sizeOf({ stats }: PolicyGraph) {
  return html`<span class="size">${counted(stats.nodes, "state")}, from ${counted(stats.decisions, "decision")}</span>`;
}
