// Whatever holds a file, as pieces of bounded size.

import * as check from "../base/check.js";
import { PolicyGraphError, wrap } from "../base/errors.js";
import { unlessAborted } from "../base/monitor.js";

/** A file's contents: text, bytes, a `Blob` or `File`, or a web or Node stream. It may be gzipped. */
export type FileInput =
  | string
  | ArrayBuffer
  | ArrayBufferView
  | Blob
  | ReadableStream<Uint8Array | string>
  | AsyncIterable<Uint8Array | string>;

/** A few milliseconds of work for whoever reads it. */
const PIECE = 256 << 10;
const EXPECTED = "text, bytes, a Blob or a stream";

/** Infinite for a stream, which is also the only input that cannot be read twice. */
export function sizeOf(input: FileInput): number {
  if (typeof input === "string") return input.length;
  if (input instanceof Blob) return input.size;
  return isBytes(input) ? input.byteLength : Number.POSITIVE_INFINITY;
}

/** A stream is closed when the reader stops early. */
export async function* piecesOf(
  name: string,
  input: FileInput,
  signal: AbortSignal | undefined,
): AsyncGenerator<Uint8Array | string> {
  if (typeof input === "string" || isBytes(input)) return yield* split(name, input);
  const stream = open(name, input instanceof Blob ? slices(input) : input);
  let isOver = false;
  try {
    for (;;) {
      const { done, value } = await unlessAborted(stream.next(), signal);
      isOver = Boolean(done);
      if (isOver) return;
      yield* split(name, value);
    }
  } catch (cause) {
    if (cause instanceof PolicyGraphError) throw cause;
    throw wrap("load-failed", `${name}: it could not be read`, cause);
  } finally {
    // Not awaited: a stream that has stalled would never answer.
    if (!isOver) Promise.resolve(stream.return?.()).catch(() => {});
  }
}

/** Unlike a blob's own stream, these have a known size and never read ahead. */
async function* slices(blob: Blob): AsyncGenerator<ArrayBuffer> {
  for (let start = 0; start < blob.size; start += 4 * PIECE) {
    yield blob.slice(start, start + 4 * PIECE).arrayBuffer();
  }
}

function isBytes(input: unknown): input is ArrayBuffer | ArrayBufferView {
  return input instanceof ArrayBuffer || ArrayBuffer.isView(input);
}

function open(name: string, input: unknown): AsyncIterator<unknown> {
  if (input instanceof ReadableStream) {
    if (input.locked) throw check.invalid(name, input, "a stream that nothing else is reading");
    // Safari cannot iterate over a stream.
    const reader = input.getReader();
    return {
      next: () => reader.read() as Promise<IteratorResult<unknown>>,
      return: async () => ({ done: true, value: await reader.cancel() }),
    };
  }
  const iterate = (input as Partial<AsyncIterable<unknown>> | null)?.[Symbol.asyncIterator];
  if (typeof iterate !== "function") throw check.invalid(name, input, EXPECTED);
  return iterate.call(input);
}

function* split(name: string, chunk: unknown): Generator<Uint8Array | string> {
  if (typeof chunk === "string") {
    for (let start = 0; start < chunk.length; start += PIECE) {
      yield chunk.slice(start, start + PIECE);
    }
    return;
  }
  if (!isBytes(chunk)) throw check.invalid(`a chunk of ${name}`, chunk, "text or bytes");
  const bytes = ArrayBuffer.isView(chunk)
    ? new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.byteLength)
    : new Uint8Array(chunk);
  for (let start = 0; start < bytes.length; start += PIECE) {
    yield bytes.subarray(start, start + PIECE);
  }
}
