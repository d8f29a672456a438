import { loaded } from "../../base/errors.js";
import { EmbeddedElement } from "../embedded-element.js";
import type { OpenContent } from "../session.js";

const SOURCES = ["kitchen", "env", "agent", "partner", "seat", "predicates", "states", "seed"];

/**
 * `<policygraph-demo>`: an agent at work, with its policy graph following it. Its attributes are
 * `kitchen` or `env`, `agent`, `partner`, `seat`, `predicates`, `states`, `seed` and `hide`.
 */
export class PolicyGraphDemoElement extends EmbeddedElement {
  /** @internal */
  static readonly observedAttributes = [...SOURCES, "hide"];

  /** @internal */
  protected override async loadOpener(): Promise<OpenContent> {
    return (await loaded("its code", import("./demo.js"))).openDemo;
  }

  /** @internal */
  protected override isSource(attribute: string): boolean {
    return SOURCES.includes(attribute);
  }
}
