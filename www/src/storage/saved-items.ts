// The visitor's own kitchens and agents, kept in the browser between visits and shared by its tabs.

import type { OnnxAgentOptions } from "policygraph/onnx";
import { isKitchen } from "../../../js/ui/envs.js";
import { layoutOfAgent } from "./layout-text.js";
import { RecordStore, withTimeLimit } from "./record-store.js";

export const LONGEST_TITLE = 40;

const OWN_PREFIX = "own-";

/** Whether a name is that of something a visitor made or opened. Such names are never shown. */
export function isOwn(name: string): boolean {
  return name.startsWith(OWN_PREFIX);
}

/** Only an item's title ever changes, so an agent always fits its kitchen and plays alike. */
interface Item {
  /** Its spelling in a link. */
  readonly name: string;
  readonly title: string;
  readonly created: number;
}

export interface OwnKitchen extends Item {
  readonly kind: "kitchen";
  readonly layout: string;
  /** For a layout that states no cooking rule. Without this, a cook starts the pot. */
  readonly oldDynamics?: true;
  /** The saved games that it came with, whose rules it keeps. */
  readonly games?: readonly string[];
}

/** How an ONNX model is played, as `loadOnnxAgent` takes it. */
export type ModelOptions = Pick<OnnxAgentOptions, "choose" | "planes">;

export interface SavedFile extends ModelOptions {
  readonly title: string;
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** Whether the bytes are an ONNX model, rather than one of our own agents. */
  readonly onnx?: boolean;
}

export interface OwnAgent extends Item, SavedFile {
  readonly kind: "agent";
  /** An environment's id, the name of a bundled kitchen, or of a saved one unless this is an orphan. */
  readonly kitchen: string;
}

export type OwnItem = OwnKitchen | OwnAgent;

class SavedItems {
  /** Called after each change by any tab. */
  onChange = () => {};
  #items: OwnItem[] = [];
  /** Writes that storage has not confirmed, by name. Null is a deletion. */
  readonly #pending = new Map<string, OwnItem | null>();
  /** Items that another tab has deleted, and that this one may still be using. */
  readonly #deletedElsewhere = new Map<string, OwnItem>();
  #openedStore: RecordStore<OwnItem> | undefined;

  /** False once storage has failed: items then last until the page is closed. */
  get persistent(): boolean {
    return this.#store.persistent;
  }

  /** All that is saved, the oldest first. */
  get items(): readonly OwnItem[] {
    return this.#items;
  }

  get kitchens(): OwnKitchen[] {
    return this.#menuItems.filter((item) => item.kind === "kitchen");
  }

  get agents(): OwnAgent[] {
    return this.#menuItems.filter((item) => item.kind === "agent");
  }

  /** Also finds what another tab has deleted, so that work with it can go on here. */
  find(name: string): OwnItem | undefined {
    return this.#saved(name) ?? this.#deletedElsewhere.get(name);
  }

  /** Whether the name is that of one of the visitor's items, and that item is gone. */
  isDeleted(name: string): boolean {
    return isOwn(name) && !this.#saved(name);
  }

  isModel(name: string): boolean {
    const item = this.find(name);
    return item?.kind === "agent" && item.onnx === true;
  }

  isOrphan({ kitchen }: OwnAgent): boolean {
    return this.isDeleted(kitchen);
  }

  /** The saved agents of a kitchen. */
  agentsOf(kitchen: string): OwnAgent[] {
    return this.#savedAgents.filter((agent) => agent.kitchen === kitchen);
  }

  /** The saved agents with these bytes, in any kitchen. */
  copiesOf(bytes: Uint8Array): OwnAgent[] {
    return this.#savedAgents.filter(
      (agent) =>
        agent.bytes.length === bytes.length && agent.bytes.every((byte, at) => byte === bytes[at]),
    );
  }

  load(): Promise<void> {
    return withTimeLimit(this.#read());
  }

  /** What storage holds now, which this tab may not have heard of yet. Undefined if it failed. */
  storedNames(): Promise<IDBValidKey[] | undefined> {
    return this.#store.keys();
  }

  addKitchen(
    title: string,
    layout: string,
    games?: readonly string[],
    rule?: Pick<OwnKitchen, "oldDynamics">,
  ): Promise<OwnKitchen> {
    return this.#put({ ...this.#label(title), kind: "kitchen", layout, games, ...rule });
  }

  /** An agent that the kitchen has already is not added again, and an orphan moves there. */
  async addAgent(file: SavedFile, kitchen: string): Promise<OwnAgent> {
    await this.#restoreKitchen(kitchen);
    const { title, bytes, onnx = false, choose, planes } = file;
    const copies = this.copiesOf(bytes).filter(
      (agent) => playOf(agent, kitchen) === playOf(file, kitchen),
    );
    const known = copies.find((agent) => agent.kitchen === kitchen);
    if (known) return known;
    const label = copies.find((agent) => this.isOrphan(agent)) ?? this.#label(title);
    const options = { ...(choose && { choose }), ...(planes && { planes }) };
    return this.#put({ ...label, kind: "agent", kitchen, bytes, onnx, ...options });
  }

  /** A title that another item has gets a number. */
  async rename(name: string, title: string): Promise<void> {
    const item = this.#saved(name);
    if (item) await this.#put({ ...item, title: this.#freeTitle(title, item) });
  }

  /** A kitchen takes its agents with it. */
  remove(name: string): Promise<void> {
    const names = [name, ...this.agentsOf(name).map((agent) => agent.name)];
    return this.#write(names, null, this.#store.delete(names));
  }

  /** Opened on first use, because the build imports this file in Node. */
  get #store(): RecordStore<OwnItem> {
    if (!this.#openedStore) {
      // The name of the store is part of the saved format.
      const place = { database: "policygraph", store: "shelf" };
      this.#openedStore = new RecordStore({ ...place, version: 2, versionOf, isValid: isItem });
      this.#openedStore.onChangeElsewhere(() => this.load());
    }
    return this.#openedStore;
  }

  get #savedAgents(): OwnAgent[] {
    return this.#items.filter((item) => item.kind === "agent");
  }

  /** A menu must list what is on show, even if another tab has deleted it. */
  get #menuItems(): OwnItem[] {
    const onShow = [...this.#deletedElsewhere.values()]
      .filter(({ name }) => location.hash.includes(name))
      .map((item) => ({ ...item, title: `${item.title} (deleted)` }));
    return [...this.#items, ...onShow];
  }

  #saved(name: string): OwnItem | undefined {
    return this.#items.find((item) => item.name === name);
  }

  /** Names are random, so that a link from another browser never opens the wrong thing. */
  #label(title: string): Item {
    const name = OWN_PREFIX + crypto.getRandomValues(new Uint32Array(1))[0]?.toString(36);
    return { name, title: this.#freeTitle(title), created: Date.now() };
  }

  #freeTitle(wanted: string, owner?: OwnItem): string {
    const taken = new Set(this.#items.filter((item) => item !== owner).map(({ title }) => title));
    let title = wanted;
    for (let copy = 2; taken.has(title); copy++) title = `${wanted} ${copy}`;
    return title;
  }

  async #read(): Promise<void> {
    const stored = await this.#store.all();
    if (!stored) return;
    for (const item of this.#items) {
      if (!this.#pending.has(item.name)) this.#deletedElsewhere.set(item.name, item);
    }
    this.#publish(stored);
    await this.#restoreOrphansKitchens();
  }

  /** Applies the pending writes to the records, and reports the change. */
  #publish(records: readonly OwnItem[]): void {
    const confirmed = records.filter(({ name }) => !this.#pending.has(name));
    const written = [...this.#pending.values()].filter((item) => item !== null);
    this.#items = [...confirmed, ...written].sort((a, b) => a.created - b.created);
    for (const { name } of this.#items) this.#deletedElsewhere.delete(name);
    this.onChange();
  }

  async #put<Saved extends OwnItem>(item: Saved): Promise<Saved> {
    await this.#write([item.name], item, this.#store.put(item.name, item));
    return item;
  }

  async #write(names: string[], item: OwnItem | null, storing: Promise<void>): Promise<void> {
    for (const name of names) this.#pending.set(name, item);
    this.#publish(this.#items);
    await storing;
    for (const name of names) {
      if (this.persistent && this.#pending.get(name) === item) this.#pending.delete(name);
    }
    this.#publish(this.#items);
  }

  async #restoreKitchen(name: string): Promise<void> {
    const kitchen = this.#deletedElsewhere.get(name);
    if (kitchen) await this.#put({ ...kitchen, title: this.#freeTitle(kitchen.title) });
  }

  /** Restores or rebuilds lost kitchens. A tab can delete one before it hears of a new agent there. */
  async #restoreOrphansKitchens(): Promise<void> {
    for (const agent of this.#savedAgents.filter((each) => this.isOrphan(each))) {
      await this.#restoreKitchen(agent.kitchen);
      // An ONNX model does not say which kitchen it is for.
      if (agent.onnx) continue;
      const layout = await Promise.resolve(agent.bytes)
        .then(layoutOfAgent)
        .catch(() => null);
      if (layout === null || !this.isOrphan(agent) || !this.#saved(agent.name)) continue;
      const label = this.#label(`Rebuilt for ${agent.title}`);
      await this.#put({ ...label, name: agent.kitchen, kind: "kitchen", layout });
    }
  }
}

/** A model's options with their defaults filled in, to compare them. */
function playOf({ choose, planes = "width-height" }: ModelOptions, env: string): string {
  return `${choose ?? (isKitchen(env) ? "sample" : "greedy")} ${planes}`;
}

/** Version 1 has only kitchens, and its readers would play a model without its options. */
function versionOf(item: OwnItem): number {
  return item.kind === "agent" && (!isKitchen(item.kitchen) || item.choose || item.planes) ? 2 : 1;
}

function isItem(record: unknown): record is OwnItem {
  const { kind, name, title, created, layout, kitchen, bytes, games = [] } = Object(record);
  const texts = [name, title, kind === "kitchen" ? layout : kitchen].concat(games);
  return (
    typeof created === "number" &&
    Array.isArray(games) &&
    texts.every((text) => typeof text === "string") &&
    (kind === "kitchen" || (kind === "agent" && bytes instanceof Uint8Array))
  );
}

export const savedItems = new SavedItems();
