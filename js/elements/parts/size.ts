import { html } from "lit/html.js";
import type { PolicyGraph } from "../../core/graph.js";
import { counted } from "../../views/words.js";

export function sizeOf({ stats }: PolicyGraph) {
  const basis =
    stats.decisions === null ? "without counts" : `from ${counted(stats.decisions, "decision")}`;
  return html`<span class="size">${counted(stats.nodes, "state")}, ${basis}</span>`;
}
