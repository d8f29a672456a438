// The anywidget module behind every graph in a notebook. It is sent once, and `_widget.py` calls it.

import packedWasm from "virtual:packed-wasm";
import { unpack } from "../base/wasm-source.js";
import { EmbeddedElement } from "../elements/embedded-element.js";
import { PolicyGraphViewElement } from "../elements/view/element.js";

/** What this needs of a graph's widget. */
interface GraphModel {
  /** The saved graph, as gzip in base64. */
  get(trait: "graph"): string;
  get(trait: "attributes"): Readonly<Record<string, string>>;
}

const TAG = "policygraph-view";

let wasm: Promise<WebAssembly.Module> | undefined;

function initialize() {
  EmbeddedElement.supplyWasm = () => {
    wasm ??= unpack(packedWasm).then((bytes) => WebAssembly.compile(bytes));
    return wasm;
  };
  // Another notebook in the page, or an earlier kernel, may have defined it.
  if (!customElements.get(TAG)) customElements.define(TAG, PolicyGraphViewElement);
  return { show };
}

async function show(model: GraphModel, parent: HTMLElement): Promise<void> {
  const view = document.createElement(TAG);
  for (const [name, value] of Object.entries(model.get("attributes"))) {
    view.setAttribute(name, value);
  }
  // Otherwise JupyterLab takes the arrow keys and Enter for its own shortcuts.
  view.dataset.lmSuppressShortcuts = "true";
  view.style.cssText = "max-width: 900px; margin-block: 4px";
  view.graph = new TextDecoder().decode(await unpack(model.get("graph")));
  parent.append(view);
}

export default { initialize };
