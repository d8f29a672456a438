// How the visitor's own ONNX model is played.

import "../../styles/model-panel.css";
import { html, nothing } from "lit";
import type { OnnxAgent } from "policygraph/onnx";
import { withResources } from "../../../js/ui/disposable-stack.js";
import { isKitchen } from "../../../js/ui/envs.js";
import { messageOf } from "../../../js/ui/long-call.js";
import { selectField } from "../../../js/ui/select.js";
import { CHOICES, fitIn, PLANE_ORDERS } from "../agents/agent-file.js";
import { envTitle, openEnv, openKitchen, openModel } from "../kitchens/registry.js";
import { manualLink } from "../parts/manual-link.js";
import { type ModelOptions, type OwnAgent, savedItems } from "../storage/saved-items.js";
import type { Panel, PanelHost } from "./lazy-panel.js";
import type { Subject } from "./subject.js";

const SUFFIXES = {
  greedy: "greedy",
  sample: "sampling",
  "width-height": "width by height",
  "height-width": "height by width",
};

/** Other options make another saved agent, so that a name in a link keeps its meaning. */
export class ModelPanel implements Panel {
  readonly #host: PanelHost;

  constructor(host: PanelHost) {
    this.#host = host;
  }

  render({ run, player }: Subject) {
    const saved = savedItems.find(this.#host.session.settings.agent);
    // The subject may still be that of earlier settings.
    const { choose, encoding } = (run?.agents[player] ?? {}) as Partial<OnnxAgent>;
    if (saved?.kind !== "agent" || !choose) return nothing;
    const { planes = PLANE_ORDERS[0].name, kitchen } = saved;
    return html`<div class="model-options" role="group" aria-label="How your model plays">
      ${selectField("Your model takes", CHOICES, choose, (choose) => this.#change(saved, { choose }))}
      ${
        encoding?.startsWith("planes")
          ? selectField("Its planes are", PLANE_ORDERS, planes, (planes) =>
              this.#change(saved, { planes }),
            )
          : nothing
      }
      ${
        isKitchen(kitchen)
          ? nothing
          : html`<p class="size">
              It is in ${envTitle(kitchen)} because its inputs and outputs fit. Worse than in training? It may need
              ${manualLink("onnx.html#from-stable-baselines3", "its normalisation exported too")}.
            </p>`
      }
    </div>`;
  }

  dispose(): void {}

  async #change(saved: OwnAgent, changes: ModelOptions): Promise<void> {
    const { session, choose } = this.#host;
    const model = { ...saved, ...changes };
    const obstacle = await obstacleTo(model).catch(messageOf);
    if (session.settings.agent !== saved.name) return;
    if (obstacle) return session.notify(`“${saved.title}” cannot play so: ${obstacle}.`);
    const suffix = SUFFIXES[changes.choose ?? changes.planes ?? "greedy"];
    const title = `${saved.title} (${suffix})`;
    const { name } = await savedItems.addAgent({ ...model, title }, saved.kitchen);
    choose({ agent: name, ...(session.settings.partner === saved.name && { partner: name }) });
  }
}

async function obstacleTo(model: OwnAgent): Promise<string | null> {
  if (isKitchen(model.kitchen)) {
    const { misfit } = await fitIn(model, () => openKitchen(model.kitchen));
    if (misfit) return misfit;
  }
  return withResources(async (use) => {
    const { choose } = use(await openModel(model, use(await openEnv(model.kitchen))));
    const isIgnored = model.choose && model.choose !== choose;
    return isIgnored ? "it gives only its chosen action, so there is nothing to draw from" : null;
  });
}
