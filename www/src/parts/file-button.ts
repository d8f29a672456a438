import { html } from "lit";
import { messageOf } from "../../../js/ui/long-call.js";
import { rounded } from "../../../js/ui/words.js";
import { quote } from "../settings/link.js";
import { LONGEST_TITLE } from "../storage/saved-items.js";

export const PRIVACY = "Files are read in this tab and never leave your machine.";

/** A file's name without its extension, short enough for a menu. */
export function titleOfFile({ name }: File): string {
  return name.replace(/\.[^.]*$/, "").slice(0, LONGEST_TITLE) || "Untitled";
}

/** Takes the files out of an input, so that choosing the same again counts as a change. */
export function chosenFiles({ target }: Event): File[] {
  const input = target as HTMLInputElement;
  const files = [...(input.files ?? [])];
  input.value = "";
  return files;
}

export interface FileButtonProps {
  readonly label: string;
  readonly accept: string;
  readonly megabytes: number;
  /** Throws, having changed nothing, if the file cannot be used. */
  readonly open: (file: File) => Promise<void>;
  readonly onFault: (notice: string) => void;
}

/** A button that opens one of the visitor's files. */
export function fileButton({ label, accept, megabytes, open, onFault }: FileButtonProps) {
  const onChange = async (event: Event) => {
    const [file] = chosenFiles(event);
    if (!file) return;
    try {
      if (file.size > megabytes * 1e6) {
        throw new RangeError(
          `it has ${rounded(file.size)} bytes; expected at most ${megabytes} MB`,
        );
      }
      await open(file);
    } catch (error) {
      onFault(`${quote(file.name)} could not be opened: ${messageOf(error)}. Nothing was changed.`);
    }
  };
  return html`<label class="button">${label}<input type="file" class="visually-hidden" accept=${accept} @change=${onChange} /></label>`;
}
