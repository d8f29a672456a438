// Any file as text, whole or piece by piece.

import * as check from "../base/check.js";
import { PolicyGraphError } from "../base/errors.js";
import { Monitor } from "../base/monitor.js";
import { Decoder, join, SIGNATURE_BYTES } from "./decode.js";
import { gunzip, isGzip } from "./gunzip.js";
import { type FileInput, piecesOf, sizeOf } from "./source.js";

/** A little under V8's longest string. */
const MAX_TEXT_LENGTH = 500_000_000;

export async function readText(
  name: string,
  input: FileInput,
  monitor = new Monitor({}),
): Promise<string> {
  let text = "";
  for await (const chunk of textChunks(name, input, monitor)) {
    if (text.length + chunk.length > MAX_TEXT_LENGTH) {
      throw new PolicyGraphError("limit", `${name}: it passes the limit of 500 MB of text`);
    }
    text += chunk;
  }
  return text;
}

/** As `textPieces`, with every piece a string. */
export async function* textChunks(
  name: string,
  input: FileInput,
  monitor: Monitor,
): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  for await (const piece of textPieces(name, input, monitor)) {
    yield typeof piece === "string" ? piece : decoder.decode(piece);
  }
}

/**
 * Pieces of text that split no letter; those of ASCII may stay bytes. Between them it reports how
 * many bytes are read, and lets other tasks run. The last report is left to the caller.
 */
export async function* textPieces(
  name: string,
  input: FileInput,
  monitor: Monitor,
  progress = { done: 0, total: 0 },
): AsyncGenerator<string | Uint8Array> {
  Object.assign(progress, { done: 0, total: sizeOf(input) });
  async function* counted() {
    for await (const piece of piecesOf(name, input, monitor.signal)) {
      yield piece;
      progress.done += piece.length;
    }
  }
  let [held, isFirst] = ["", true];
  for await (const chunk of decoded(name, counted())) {
    if (typeof chunk === "string") {
      const text = held + (isFirst ? chunk.replace(/^\ufeff/, "") : chunk);
      held = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : "";
      yield held ? text.slice(0, -1) : text;
    } else {
      yield chunk;
    }
    isFirst &&= chunk.length === 0;
    await monitor.yieldIfDue(() => ({ ...progress }));
  }
  if (held) yield held;
}

async function* decoded(
  name: string,
  pieces: AsyncGenerator<Uint8Array | string>,
  mayBePacked = true,
): AsyncGenerator<string | Uint8Array> {
  try {
    let start: Uint8Array = new Uint8Array();
    while (start.length < SIGNATURE_BYTES) {
      const { done, value } = await pieces.next();
      if (done) break;
      if (typeof value === "string" && start.length === 0) yield value;
      else start = Uint8Array.from(join(start, asBytes(name, value)));
    }
    async function* bytes() {
      yield start;
      for await (const piece of pieces) yield asBytes(name, piece);
    }
    if (mayBePacked && isGzip(start)) return yield* decoded(name, gunzip(name, bytes()), false);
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
