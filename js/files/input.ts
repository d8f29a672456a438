// Any input as pieces of bounded size.

import * as check from "../base/check.js";
import { PolicyGraphError, wrap } from "../base/errors.js";
import { unlessAborted } from "../base/monitor.js";
import { nodeModule } from "../base/platform.js";

/** A file's contents: text, bytes, a `Blob` or `File`, or a web or Node stream. It may be gzipped. */
export type FileInput =
  | string
  | ArrayBuffer
  | ArrayBufferView
  | Blob
  | ReadableStream<Uint8Array | string>
  | AsyncIterable<Uint8Array | string>;

/** In bytes or characters. Parsing a piece takes a few milliseconds. */
export const PIECE_SIZE = 256 << 10;

/** In bytes or characters. Infinite for a stream, which is also the only input that cannot be read twice. */
export function sizeOf(input: FileInput): number {
  if (typeof input === "string") return input.length;
  if (input instanceof Blob) return input.size;
  return isBytes(input) ? input.byteLength : Number.POSITIVE_INFINITY;
}

/** Whether it can be posted to a worker. In Node a `Blob` may be backed by a file, and then cannot. */
export function isCloneable(input: FileInput): boolean {
  if (input instanceof Blob) return !nodeModule("node:worker_threads");
  return Number.isFinite(sizeOf(input));
}

/** Closes a stream if the caller stops early. */
export async function* piecesOf(
  name: string,
  input: FileInput,
  signal: AbortSignal | undefined,
): AsyncGenerator<Uint8Array | string> {
  if (typeof input === "string" || isBytes(input)) return yield* split(name, input);
  const stream = iterate(name, input instanceof Blob ? slices(input) : input);
  let isDone = false;
  try {
    for (;;) {
      const { done, value } = await unlessAborted(stream.next(), signal);
      isDone = Boolean(done);
      if (isDone) return;
      yield* split(name, value);
    }
  } catch (cause) {
    if (cause instanceof PolicyGraphError) throw cause;
    throw wrap("load-failed", `${name}: it could not be read`, cause);
  } finally {
    // Not awaited: a stream that has stalled would never answer.
    if (!isDone) Promise.resolve(stream.return?.()).catch(() => {});
  }
}

/** Unlike the chunks of `blob.stream()`, slices have a known size and never read ahead. */
async function* slices(blob: Blob): AsyncGenerator<ArrayBuffer> {
  for (let start = 0; start < blob.size; start += 4 * PIECE_SIZE) {
    yield blob.slice(start, start + 4 * PIECE_SIZE).arrayBuffer();
  }
}

function isBytes(input: unknown): input is ArrayBuffer | ArrayBufferView {
  return input instanceof ArrayBuffer || ArrayBuffer.isView(input);
}

function iterate(name: string, input: unknown): AsyncIterator<unknown> {
  if (input instanceof ReadableStream) {
    if (input.locked) throw check.invalid(name, input, "a stream that nothing else is reading");
    // Safari cannot iterate over a stream.
    const reader = input.getReader();
    return {
      next: () => reader.read() as Promise<IteratorResult<unknown>>,
      return: async () => ({ done: true, value: await reader.cancel() }),
    };
  }
  const method = (input as Partial<AsyncIterable<unknown>> | null)?.[Symbol.asyncIterator];
  if (typeof method === "function") return method.call(input);
  throw check.invalid(name, input, "text, bytes, a Blob or a stream");
}

function* split(name: string, chunk: unknown): Generator<Uint8Array | string> {
  if (typeof chunk === "string") {
    for (let start = 0; start < chunk.length; start += PIECE_SIZE) {
      yield chunk.slice(start, start + PIECE_SIZE);
    }
    return;
  }
  if (!isBytes(chunk)) throw check.invalid(`a chunk of ${name}`, chunk, "text or bytes");
  const bytes = ArrayBuffer.isView(chunk)
    ? new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.byteLength)
    : new Uint8Array(chunk);
  for (let start = 0; start < bytes.length; start += PIECE_SIZE) {
    yield bytes.subarray(start, start + PIECE_SIZE);
  }
}
