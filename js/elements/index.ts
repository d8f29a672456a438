// Importing this registers the elements. All else loads when one of them scrolls into view.

import type { PolicyGraphDemoElement } from "./demo/element.js";
import { register } from "./register.js";
import type { PolicyGraphViewElement } from "./view/element.js";

export type { PolicyGraphDemoElement, PolicyGraphViewElement };

declare global {
  interface HTMLElementTagNameMap {
    "policygraph-demo": PolicyGraphDemoElement;
    "policygraph-view": PolicyGraphViewElement;
  }
}

register();
