import { wrap } from "../../errors.js";
import { PolicyGraph } from "../../graph.js";

export async function fetchGraph(src: string, signal: AbortSignal): Promise<PolicyGraph> {
  try {
    return PolicyGraph.load(await fetchText(src, signal));
  } catch (cause) {
    throw wrap("load-failed", `could not open ${src}`, cause);
  }
}

async function fetchText(src: string, signal: AbortSignal): Promise<string> {
  // A browser does not tell a script why a fetch failed, so these name the likely causes.
  const response = await fetch(src, { signal }).catch(() => {
    throw new Error(
      new URL(src, document.baseURI).protocol === "file:"
        ? "a page cannot fetch from file://, so serve it or set the graph property"
        : "the network is down, or CORS or the page’s Content Security Policy forbids it",
    );
  });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.text();
}
