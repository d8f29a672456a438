import { PolicyGraphError, wrap } from "../base/errors.js";

/** Logs shrink about tenfold. Only a file made to fill memory comes near gzip's thousandfold. */
const MAX_EXPANSION = 250;
const ALWAYS_ALLOWED_BYTES = 32 << 20;
/** What one write can expand to is all in memory at once. */
const WRITE_BYTES = 16 << 10;

export function isGzip(start: Uint8Array): boolean {
  return start[0] === 0x1f && start[1] === 0x8b;
}

/** Writes only when all that came out is read, because Node's streams would run far ahead. */
export async function* gunzip(
  name: string,
  packed: AsyncIterable<Uint8Array>,
): AsyncGenerator<Uint8Array> {
  const { readable, writable } = new DecompressionStream("gzip");
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  const damaged = (cause: unknown): never => {
    throw wrap("invalid-file", `${name}: the gzip file is damaged or cut short`, cause);
  };
  let reading = reader.read();
  let [bytesIn, bytesOut] = [0, 0];

  /** Reads until `written` settles and nothing is waiting, or else to the end. */
  async function* drain(written?: Promise<void>): AsyncGenerator<Uint8Array> {
    for (;;) {
      const read = await Promise.race(written ? [reading, written] : [reading]).catch(damaged);
      if (!read || read.done) return;
      bytesOut += read.value.length;
      if (bytesOut > Math.max(ALWAYS_ALLOWED_BYTES, bytesIn * MAX_EXPANSION)) {
        const message = `${name}: the gzip file passes the limit of expanding ${MAX_EXPANSION} times; unpack it first if that is right`;
        throw new PolicyGraphError("limit", message);
      }
      yield read.value;
      reading = reader.read();
    }
  }

  try {
    for await (const chunk of packed) {
      for (let start = 0; start < chunk.length; start += WRITE_BYTES) {
        const piece = new Uint8Array(chunk.subarray(start, start + WRITE_BYTES));
        bytesIn += piece.length;
        yield* drain(writer.write(piece));
      }
    }
    // The reader hears of the same fault.
    writer.close().catch(() => {});
    yield* drain();
  } finally {
    // The stream is left to the garbage collector: cancelled while it works, Node 20's throws.
    reading.catch(() => {});
  }
}
