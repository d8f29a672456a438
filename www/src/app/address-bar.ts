import { onGesture } from "./gestures.js";

/** In milliseconds. Browsers refuse to rewrite the address at the pace of a dragged slider. */
const REWRITE_DELAY = 150;

/**
 * Writes the address, and decides which changes Back can undo: the first after each of the
 * visitor's gestures. A page cannot add an entry by itself, so it cannot trap Back.
 */
export class AddressBar {
  /** The fragment as last read or written here. */
  #known = location.hash;
  #mayAddEntry = false;
  #pending: { address: string; timer: ReturnType<typeof setTimeout> } | null = null;

  constructor() {
    onGesture(() => {
      // The gesture may follow a link, and the entry that it leaves must be up to date.
      this.#flush();
      this.#mayAddEntry = true;
    });
  }

  /** The fragment that the browser has gone to. Whatever was still to be written is dropped. */
  read(): string {
    this.#cancel();
    this.#mayAddEntry = false;
    this.#known = location.hash;
    return this.#known;
  }

  /** For a change that may be the visitor's choice. */
  push(address: string): void {
    if (!this.#mayAddEntry) {
      this.replace(address);
      return;
    }
    this.#mayAddEntry = false;
    this.#flush();
    this.#write("pushState", address);
  }

  replace(address: string): void {
    this.#cancel();
    this.#pending = { address, timer: setTimeout(() => this.#flush(), REWRITE_DELAY) };
  }

  #flush(): void {
    if (this.#pending) this.#write("replaceState", this.#pending.address);
    this.#cancel();
  }

  #cancel(): void {
    clearTimeout(this.#pending?.timer);
    this.#pending = null;
  }

  #write(method: "pushState" | "replaceState", address: string): void {
    // A link may have been followed a moment ago, with its event still to come.
    if (location.hash !== this.#known) return;
    history[method](null, "", address);
    this.#known = location.hash;
  }
}
