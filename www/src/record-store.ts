// What the site keeps in the browser between visits, as versioned records in IndexedDB.

import { createStore, delMany, get, set, type UseStore, values } from "idb-keyval";

/** In milliseconds. Some browsers never answer, and the site must work all the same. */
const LONGEST_WAIT = 2000;

export interface RecordFormat<Value> {
  readonly database: string;
  readonly store: string;
  /** Records of any other version are left alone. */
  readonly version: number;
  isValid(record: unknown): record is Value;
}

/** No method rejects. Where storage fails, reads find nothing and `lasting` turns false. */
export class RecordStore<Value extends object> {
  /** False once storage has failed: what was made since then lasts until the page is closed. */
  lasting = true;
  readonly #format: RecordFormat<Value>;
  readonly #otherTabs: BroadcastChannel;
  #store: UseStore | undefined;

  constructor(format: RecordFormat<Value>) {
    this.#format = format;
    this.#otherTabs = new BroadcastChannel(`${format.database}/${format.store}`);
  }

  /** Undefined if storage did not answer, which is not the same as being empty. */
  async all(): Promise<Value[] | undefined> {
    const records = await this.#use((store) => values<unknown>(store));
    return records?.filter((record) => this.#isCurrent(record));
  }

  async get(key: string): Promise<Value | undefined> {
    const record = await this.#use((store) => get<unknown>(key, store));
    return this.#isCurrent(record) ? record : undefined;
  }

  put(key: string, value: Value): Promise<void> {
    return this.#write((store) => set(key, { ...value, version: this.#format.version }, store));
  }

  delete(keys: readonly string[]): Promise<void> {
    return this.#write((store) => delMany([...keys], store));
  }

  /** Calls the listener whenever another tab has written to the store. */
  onChangeElsewhere(listener: () => void): void {
    this.#otherTabs.addEventListener("message", listener);
  }

  #isCurrent(record: unknown): record is Value {
    return Object(record).version === this.#format.version && this.#format.isValid(record);
  }

  #write(change: (store: UseStore) => Promise<void>): Promise<void> {
    return this.#use(async (store) => {
      await change(store);
      this.#otherTabs.postMessage(null);
    });
  }

  #use<Result>(use: (store: UseStore) => Promise<Result>): Promise<Result | undefined> {
    const attempt = async () => {
      try {
        this.#store ??= createStore(this.#format.database, this.#format.store);
        return await use(this.#store);
      } catch {
        this.lasting = false;
        return undefined;
      }
    };
    const timeout = new Promise<undefined>((end) => setTimeout(end, LONGEST_WAIT));
    return Promise.race([attempt(), timeout]);
  }
}
