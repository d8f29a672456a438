/**
 * Importing this registers `<policygraph-demo>` and `<policygraph-view>`, and exports only types.
 * All else loads when one of them scrolls into view.
 * @module
 */

import type { PolicyGraphDemoElement } from "./demo/element.js";
import { register } from "./register.js";
import type { GraphInput, PolicyGraphViewElement } from "./view/element.js";

export type { GraphInput, PolicyGraphDemoElement, PolicyGraphViewElement };

declare global {
  interface HTMLElementTagNameMap {
    "policygraph-demo": PolicyGraphDemoElement;
    "policygraph-view": PolicyGraphViewElement;
  }
}

register();
