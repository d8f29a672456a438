// Any input as text: decompressed, decoded, and handed over piece by piece.

import * as check from "../base/check.js";
import type { Monitor, Progress } from "../base/monitor.js";
import { CutShortError, concat, Decoder, SIGNATURE_BYTES } from "./decode.js";
import { gunzip, isGzip } from "./gunzip.js";
import { type FileInput, piecesOf, sizeOf } from "./input.js";

/**
 * Calls `push` with pieces of UTF-8 that split no character, until it returns true or the input ends.
 * Reports progress in between, and returns the last report for the caller to make.
 * With `onCutShort`, a file that ends within gzip or a character is no error.
 */
export async function readUtf8(
  name: string,
  input: FileInput,
  monitor: Monitor,
  push: (utf8: Uint8Array) => unknown,
  onCutShort?: () => void,
): Promise<Progress> {
  const total = sizeOf(input);
  let done = 0;
  async function* counted() {
    for await (const piece of piecesOf(name, input, monitor.signal)) {
      yield piece;
      done += piece.length;
    }
  }
  try {
    for await (const utf8 of encoded(decoded(name, counted()))) {
      if (await push(utf8)) break;
      await monitor.yieldIfDue(() => ({ done, total }));
    }
  } catch (error) {
    if (!(onCutShort && error instanceof CutShortError)) throw error;
    onCutShort();
  }
  const size = Number.isFinite(total) ? total : done;
  return { done: size, total: size };
}

/** As `readUtf8`, with each piece as a string. */
export function readText(
  name: string,
  input: FileInput,
  monitor: Monitor,
  push: (text: string) => unknown,
): Promise<Progress> {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  return readUtf8(name, input, monitor, (utf8) => push(decoder.decode(utf8)));
}

/** Drops a leading byte-order mark, and rejoins a surrogate pair that two strings split. */
async function* encoded(pieces: AsyncIterable<string | Uint8Array>): AsyncGenerator<Uint8Array> {
  const encoder = new TextEncoder();
  let [surrogate, isFirst] = ["", true];
  for await (const piece of pieces) {
    if (typeof piece === "string") {
      const text = surrogate + (isFirst ? piece.replace(/^\ufeff/, "") : piece);
      surrogate = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : "";
      yield encoder.encode(surrogate ? text.slice(0, -1) : text);
    } else {
      yield piece;
    }
    isFirst &&= piece.length === 0;
  }
  if (surrogate) yield encoder.encode(surrogate);
}

/** Strings pass through, and so do bytes for as long as they are ASCII. */
async function* decoded(
  name: string,
  pieces: AsyncGenerator<Uint8Array | string>,
  mayBeGzip = true,
): AsyncGenerator<string | Uint8Array> {
  try {
    let start: Uint8Array = new Uint8Array();
    while (start.length < SIGNATURE_BYTES) {
      const { done, value } = await pieces.next();
      if (done) break;
      if (typeof value === "string" && start.length === 0) yield value;
      else start = concat(start, asBytes(name, value));
    }
    async function* bytes() {
      yield start;
      for await (const piece of pieces) yield asBytes(name, piece);
    }
    if (mayBeGzip && isGzip(start)) return yield* decoded(name, gunzip(name, bytes()), false);
    const decoder = new Decoder(name, start);
    for await (const piece of bytes()) yield decoder.canSkip(piece) ? piece : decoder.decode(piece);
    yield decoder.decode();
  } finally {
    await pieces.return(undefined);
  }
}

function asBytes(name: string, piece: Uint8Array | string): Uint8Array {
  if (typeof piece !== "string") return piece;
  throw check.invalid(`a chunk of ${name}`, piece, "bytes, like the chunks before it");
}
