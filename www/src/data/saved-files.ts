// The files that the visitor has opened, and their corrections, kept in the browser between visits.

import type { TraceSettings } from "policygraph";
import { areValueNames, areWords, type ValueNames } from "../settings/predicates.js";
import { RecordStore, withTimeLimit } from "../storage/record-store.js";
import type { Source, Words } from "./sources.js";

/** A larger file lasts until the page is closed. */
export const MOST_KEPT_MEGABYTES = 100;
const COMPARED_BYTES = 1 << 20;

export interface NewFile extends Pick<Source, "title" | "kind" | "decimal"> {
  readonly content: Blob;
}

/** Written once, and never changed. */
interface FileRecord extends NewFile {
  /** The file's key in the store, and its name in a link. */
  readonly name: string;
  readonly created: number;
}

/** What the visitor has changed about a file. */
export interface Corrections {
  readonly reading: TraceSettings | null;
  readonly actions: Words | null;
  readonly names: ValueNames | null;
}

/** Apart from the file's record, so that saving settings neither copies nor restores the file. */
interface SettingsRecord {
  readonly kind: "reading";
  /** The file's name. */
  readonly name: string;
  readonly reading: TraceSettings | null;
  readonly actions?: Words | null;
  readonly names?: ValueNames;
}

export type StorageStatus = "kept" | "too large" | "not stored";

class SavedFiles extends EventTarget {
  /** False until storage has answered or failed. */
  isLoaded = false;
  readonly #store = new RecordStore({
    database: "policygraph-data",
    store: "files",
    version: 2,
    versionOf,
    isValid: isRecord,
  });
  #stored: FileRecord[] = [];
  /** The files that are only in memory. */
  #unstored: FileRecord[] = [];
  #settings = new Map<string, Corrections>();
  readonly #loading = this.#reload();

  /** Dispatches a `change` event whenever the list may have changed. */
  constructor() {
    super();
    this.#store.onChangeElsewhere(() => this.#reload());
  }

  /** The newest first. */
  get sources(): Source[] {
    return this.#files.sort((a, b) => b.created - a.created).map(sourceOf);
  }

  storageStatusOf(name: string): StorageStatus {
    const unstored = this.#unstored.find((file) => file.name === name);
    if (!unstored) return "kept";
    return isTooLarge(unstored.content) ? "too large" : "not stored";
  }

  /** The latest corrections to a file, from any tab. */
  settingsOf(name: string): Corrections {
    return this.#settings.get(name) ?? { reading: null, actions: null, names: null };
  }

  /** A file that is here already is not added again. */
  async add(file: NewFile, signal: AbortSignal): Promise<Source> {
    await withTimeLimit(this.#loading);
    const isKeepable = !isTooLarge(file.content);
    // A `File` stops being readable when it changes on the disk, as a log does.
    const content = isKeepable ? new Blob([await file.content.arrayBuffer()]) : file.content;
    for (const known of this.#files) {
      if (known.decimal === file.decimal && (await areEqual(known.content, content, signal))) {
        return sourceOf(known);
      }
    }
    signal.throwIfAborted();
    const record = { ...file, ...this.#label(file.title), content, created: Date.now() };
    this.#unstored.push(record);
    if (isKeepable) {
      await this.#store.put(record.name, record);
      await withTimeLimit(this.#reload());
    }
    return sourceOf(record);
  }

  /** Does nothing for a sample, or a file that is not stored. */
  saveSettings(name: string, { reading, actions, names }: Corrections): void {
    if (!this.#stored.some((file) => file.name === name)) return;
    this.#settings.set(name, { reading, actions, names });
    this.#store.put(settingsKey(name), {
      kind: "reading",
      name,
      reading,
      actions,
      ...(names && { names }),
    });
  }

  /** The file stays in the list if storage still has it. */
  async remove(name: string): Promise<void> {
    this.#unstored = this.#unstored.filter((file) => file.name !== name);
    await this.#store.delete([name, settingsKey(name)]);
    await withTimeLimit(this.#reload());
  }

  get #files(): FileRecord[] {
    return [...this.#unstored, ...this.#stored];
  }

  /** Names are random, so that a link from another browser never opens the wrong file. */
  #label(wanted: string) {
    const titles = new Set(this.#files.map(({ title }) => title));
    let title = wanted;
    for (let copy = 2; titles.has(title); copy++) title = `${wanted} (${copy})`;
    return { title, name: `own-${crypto.getRandomValues(new BigUint64Array(1))[0]?.toString(36)}` };
  }

  async #reload(): Promise<void> {
    const records = await this.#store.all();
    if (records) {
      this.#stored = records.filter((record) => record.kind !== "reading");
      const stored = new Set(this.#stored.map(({ name }) => name));
      this.#unstored = this.#unstored.filter(({ name }) => !stored.has(name));
      const readings = records.filter((record) => record.kind === "reading");
      this.#settings = new Map(
        readings.map(({ name, reading, actions, names }) => [
          name,
          {
            reading,
            actions: areWords(actions) ? actions : null,
            names: areValueNames(names) ? names : null,
          },
        ]),
      );
    }
    this.isLoaded = true;
    this.dispatchEvent(new Event("change"));
  }
}

function sourceOf({ name, title, kind, decimal, content }: FileRecord): Source {
  const stem = title.replace(/(\.\w+)+$/, "");
  return { name, title, kind, decimal, stem, read: async () => content };
}

function settingsKey(name: string): string {
  return `${name}/reading`;
}

function isTooLarge({ size }: Blob): boolean {
  return size > MOST_KEPT_MEGABYTES * 1e6;
}

/** A file that can no longer be read equals no other. */
async function areEqual(first: Blob, second: Blob, signal: AbortSignal): Promise<boolean> {
  if (first.size !== second.size) return false;
  for (let start = 0; start < first.size; start += COMPARED_BYTES) {
    signal.throwIfAborted();
    const read = async (blob: Blob) =>
      new Uint8Array(await blob.slice(start, start + COMPARED_BYTES).arrayBuffer());
    const [a, b] = await Promise.all([read(first), read(second)]).catch(() => []);
    if (!a || !b || a.some((byte, index) => byte !== b[index])) return false;
  }
  return true;
}

/** The first release would show other predicates for these settings, or lose the names. */
function versionOf(record: FileRecord | SettingsRecord): number {
  const { reading, names } = record.kind === "reading" ? record : ({} as Partial<SettingsRecord>);
  return reading?.learn || reading?.define || names ? 2 : 1;
}

function isRecord(record: unknown): record is FileRecord | SettingsRecord {
  const { kind, name, title, created, content, reading } = Object(record);
  if (typeof name !== "string") return false;
  if (kind === "reading") return typeof reading === "object";
  return (
    (kind === "traces" || kind === "graph") &&
    typeof title === "string" &&
    typeof created === "number" &&
    content instanceof Blob
  );
}

export const savedFiles = new SavedFiles();
