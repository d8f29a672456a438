// What an element says when it has nothing to show.

function paragraph(className: string, role: string, text: string): HTMLElement {
  return Object.assign(document.createElement("p"), { className, role, textContent: text });
}

export function loading(): HTMLElement {
  return paragraph("loading", "status", "Loading the policy graph…");
}

export function failure(element: Element, error: unknown): HTMLElement {
  const reason = reasonFor(error).replace(/[^.?]$/, "$&.");
  return paragraph("failure", "alert", `This <${element.localName}> cannot be shown: ${reason}`);
}

function reasonFor(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  // The browser's own message for this is long, and quotes the whole policy.
  if ([error, error.cause].some((fault) => (fault as Error | undefined)?.name === "CompileError")) {
    return "it needs WebAssembly with SIMD. Either this browser is too old, or the page’s Content Security Policy lacks 'wasm-unsafe-eval'";
  }
  return error.message;
}
