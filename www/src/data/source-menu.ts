// The Data menu, and the warnings about files that are missing or not stored.

import { html, nothing } from "lit";
import { selectField } from "../../../js/ui/select.js";
import { isOwn } from "../storage/saved-items.js";
import { MOST_KEPT_MEGABYTES, savedFiles } from "./saved-files.js";
import { SAMPLES, type Source } from "./sources.js";

const NOT_KEPT = {
  "too large": `is over ${MOST_KEPT_MEGABYTES} MB, which is too large to keep in this browser`,
  "not stored": "could not be kept, as this browser’s storage is full or turned off",
};

export function allSources(): Source[] {
  return [...savedFiles.sources, ...SAMPLES];
}

export function sourceNamed(name: string): Source | undefined {
  return allSources().find((source) => source.name === name);
}

export function sourceMenu(
  chosen: string,
  onChoose: (name: string) => void,
  onRemove: (source: Source) => void,
) {
  const source = sourceNamed(chosen);
  const missing = source
    ? []
    : [{ name: chosen, title: "A file that is not here", disabled: true }];
  const removal = (own: Source) => {
    const question = `Remove “${own.title}” and your corrections to it from this browser? The file that you opened is not touched.`;
    return html`<button type="button" class="button" aria-label="Remove ${own.title}" @click=${() => confirm(question) && onRemove(own)}>Remove</button>`;
  };
  return html`<div class="source">
    ${selectField("Data", [...missing, ...allSources()], chosen, onChoose)}
    ${source && isOwn(source.name) ? removal(source) : nothing}
  </div>`;
}

/** Shown with a file that the browser could not store. */
export function storageWarning({ name, title }: Source) {
  const status = savedFiles.storageStatusOf(name);
  if (status === "kept") return nothing;
  return html`<p class="warning" role="status">
    “${title}” ${NOT_KEPT[status]}. After a reload or a visit to Docs, you will have to open it again.
  </p>`;
}

/** For a link to a file that this browser does not have. `opener` opens a copy of it. */
export function missingFileCard(opener: unknown) {
  if (!savedFiles.isLoaded) {
    return html`<p class="card page-status" role="status">Looking for the file in this browser…</p>`;
  }
  return html`<section class="card missing-file">
    <h2>This link’s file is not in this browser</h2>
    <p role="status">
      A file stays on its owner’s machine. A link holds only the cuts, the corrections and the question.
      If the file was yours, it has been removed or could not be kept.
    </p>
    <p>Open a copy to see what the link shows, or choose other data from the menu.</p>
    ${opener}
  </section>`;
}
