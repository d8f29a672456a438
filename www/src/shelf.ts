// The visitor's own kitchens and agents, kept in the browser between visits.

import { createStore, delMany, set, values } from "idb-keyval";

export const LONGEST_TITLE = 40;

/** Records of any other version are left alone. */
const VERSION = 1;
/** In milliseconds. Some browsers never answer, and the site must open all the same. */
const LONGEST_WAIT = 2000;

/** An item never changes, so an agent always fits its kitchen. */
interface Item {
  /** Its spelling in a link. */
  readonly name: string;
  readonly title: string;
  readonly created: number;
}

export interface OwnKitchen extends Item {
  readonly kind: "kitchen";
  readonly layout: string;
  /** The saved games that it came with, whose rules it keeps. */
  readonly games?: readonly string[];
}

export interface OwnAgent extends Item {
  readonly kind: "agent";
  /** The name of a bundled kitchen, or of one on the shelf. */
  readonly kitchen: string;
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** Whether the bytes are an ONNX model, rather than one of our own agents. */
  readonly onnx?: boolean;
}

export type OwnItem = OwnKitchen | OwnAgent;

class Shelf {
  /** False once storage has failed: items then last until the page is closed. */
  lasting = true;
  #items: OwnItem[] = [];
  #store: ReturnType<typeof createStore> | undefined;

  get kitchens(): OwnKitchen[] {
    return this.#items.filter((item) => item.kind === "kitchen");
  }

  get agents(): OwnAgent[] {
    return this.#items.filter((item) => item.kind === "agent");
  }

  load(): Promise<void> {
    return this.#useStorage(async (store) => {
      const kept = (await values<unknown>(store)).filter(isItem);
      const unseen = kept.filter(({ name }) => !this.#items.some((item) => item.name === name));
      this.#items = [...unseen, ...this.#items].sort((a, b) => a.created - b.created);
    });
  }

  addKitchen(title: string, layout: string, games?: readonly string[]): Promise<OwnKitchen> {
    return this.#add({ ...this.#label(title), kind: "kitchen", layout, games });
  }

  addAgent(
    title: string,
    kitchen: string,
    bytes: Uint8Array<ArrayBuffer>,
    onnx = false,
  ): Promise<OwnAgent> {
    return this.#add({ ...this.#label(title), kind: "agent", kitchen, bytes, onnx });
  }

  /** A kitchen takes its agents with it. */
  remove(name: string): Promise<void> {
    const names = [name, ...this.agents.filter((it) => it.kitchen === name).map((it) => it.name)];
    this.#items = this.#items.filter((item) => !names.includes(item.name));
    return this.#useStorage((store) => delMany(names, store));
  }

  /** Names are random, so that a link from another browser never opens the wrong thing. */
  #label(wanted: string): Item {
    const titles = new Set(this.#items.map(({ title }) => title));
    let title = wanted;
    for (let copy = 2; titles.has(title); copy++) title = `${wanted} ${copy}`;
    const name = `own-${crypto.getRandomValues(new Uint32Array(1))[0]?.toString(36)}`;
    return { name, title, created: Date.now() };
  }

  async #add<Added extends OwnItem>(item: Added): Promise<Added> {
    this.#items.push(item);
    await this.#useStorage((store) => set(item.name, { ...item, version: VERSION }, store));
    return item;
  }

  async #useStorage(use: (store: ReturnType<typeof createStore>) => Promise<void>): Promise<void> {
    try {
      this.#store ??= createStore("policygraph", "shelf");
      await Promise.race([use(this.#store), new Promise((end) => setTimeout(end, LONGEST_WAIT))]);
    } catch {
      this.lasting = false;
    }
  }
}

function isItem(record: unknown): record is OwnItem {
  const {
    version,
    kind,
    name,
    title,
    created,
    layout,
    kitchen,
    bytes,
    games = [],
  } = Object(record);
  const texts = [name, title, kind === "kitchen" ? layout : kitchen].concat(games);
  return (
    version === VERSION &&
    typeof created === "number" &&
    Array.isArray(games) &&
    texts.every((text) => typeof text === "string") &&
    (kind === "kitchen" || (kind === "agent" && bytes instanceof Uint8Array))
  );
}

export const shelf = new Shelf();
