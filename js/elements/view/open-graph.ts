// A view's graph, from its `src` or its `graph` property, with errors in the element's own terms.

import { PolicyGraphError } from "../../base/errors.js";
import { PolicyGraph } from "../../core/graph.js";

const SAVED_GRAPH = "the text that graph.save() returns";

export function graphFromProperty(saved: string): PolicyGraph {
  return load(saved, (fault) => new Error(`the graph property ${fault}`));
}

export async function graphFromSrc(src: string, signal: AbortSignal): Promise<PolicyGraph> {
  const refusal = (fault: string) => new Error(`src is ${JSON.stringify(src)}, which ${fault}`);
  const unreadable = (fault: string) =>
    refusal(`${fault}; expected the address of a file with ${SAVED_GRAPH}`);

  let address: URL;
  try {
    address = new URL(src, document.baseURI);
  } catch {
    throw unreadable("is not an address");
  }
  // A browser does not tell a script why a fetch failed, so these name the likely causes.
  const response = await fetch(address, { signal }).catch(() => {
    throw refusal(
      address.protocol === "file:"
        ? "could not be fetched: a page cannot fetch from file://, so serve it or set the graph property"
        : "could not be fetched: the network is down, or CORS or the page’s Content Security Policy forbids it",
    );
  });
  if (!response.ok) throw unreadable(`the server answered with ${response.status}`);
  const text = await response.text().catch(() => {
    throw refusal("broke off while it was being fetched; reload the page to try again");
  });
  return load(text, refusal);
}

/** @param refusal Makes an error from the rest of a sentence about the text, such as "is empty". */
function load(text: string, refusal: (fault: string) => Error): PolicyGraph {
  try {
    return PolicyGraph.load(text);
  } catch (error) {
    if (!(error instanceof PolicyGraphError)) throw error;
    if (error.code !== "invalid-file") throw refusal(`cannot be opened: ${error.message}`);
    throw refusal(`${faultIn(text, error)}; expected ${SAVED_GRAPH}`);
  }
}

/** The engine's own message helps only with a graph that is damaged within. */
function faultIn(text: string, error: Error): string {
  if (text.trim() === "") return "is empty";
  if (text.trimStart().startsWith("<")) return "is HTML or XML";
  try {
    const isGraph = JSON.parse(text)?.format === "policygraph/graph";
    return isGraph ? `is a damaged graph (${error.message})` : "is JSON of another kind";
  } catch {
    return "is not JSON, or is cut short";
  }
}
