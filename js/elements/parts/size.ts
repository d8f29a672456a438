import { html } from "lit/html.js";
import { counted } from "../../canvas/words.js";
import type { PolicyGraph } from "../../core/graph.js";

export function sizeOf({ stats }: PolicyGraph) {
  const basis =
    stats.decisions === null ? "without counts" : `from ${counted(stats.decisions, "decision")}`;
  return html`<span class="size">${counted(stats.nodes, "state")}, ${basis}</span>`;
}
