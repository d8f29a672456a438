import { PolicyGraphDemoElement } from "./demo/element.js";
import { EmbeddedElement, type WasmSupplier } from "./embedded-element.js";
import { PolicyGraphViewElement } from "./view/element.js";

const ELEMENTS = {
  "policygraph-demo": PolicyGraphDemoElement,
  "policygraph-view": PolicyGraphViewElement,
};

/** @internal Does nothing outside a page, or where another copy came first. */
export function register(supplyWasm?: WasmSupplier): void {
  if (typeof customElements === "undefined") return;
  EmbeddedElement.supplyWasm = supplyWasm;
  for (const [name, element] of Object.entries(ELEMENTS)) {
    if (!customElements.get(name)) customElements.define(name, element);
  }
}
