// Gzip, by pako. The platform's `DecompressionStream` refuses several members or padding in a
// browser, and reads thousands of chunks ahead in Node.

import * as pako from "pako";
import { PolicyGraphError } from "../base/errors.js";
import { PIECE_SIZE } from "./input.js";

/** Logs shrink about tenfold. Only a decompression bomb comes near gzip's thousandfold. */
const MAX_EXPANSION = 250;
const ALWAYS_ALLOWED_BYTES = 32 << 20;
/** zlib's `windowBits` for the gzip format with the largest window. */
const GZIP_FORMAT = 16 + 15;

export function isGzip(start: Uint8Array): boolean {
  return start[0] === 0x1f && start[1] === 0x8b;
}

/** Each piece is valid only until the next is asked for. */
export async function* gunzip(
  name: string,
  compressed: AsyncIterable<Uint8Array>,
): AsyncGenerator<Uint8Array> {
  const damaged = (reason: string) =>
    new PolicyGraphError(
      "invalid-file",
      `${name}: the gzip file is damaged or cut short: ${reason}`,
    );
  const [stream, output] = [new pako.ZStream(), new Uint8Array(PIECE_SIZE)];
  let status = pako.zlibInflateInit2(stream, GZIP_FORMAT);
  let [bytesIn, bytesOut] = [0, 0];
  for await (const input of compressed) {
    bytesIn += input.length;
    for (let at = 0; at < input.length; at = stream.next_in) {
      if (status === pako.Z_STREAM_END) {
        // Zeros may follow a member, and then another member.
        while (input[at] === 0) at++;
        if (at === input.length) break;
        pako.zlibInflateReset(stream);
      }
      Object.assign(stream, { input, next_in: at, avail_in: input.length - at });
      Object.assign(stream, { output, next_out: 0, avail_out: output.length });
      status = pako.zlibInflate(stream, pako.Z_NO_FLUSH);
      if (status !== pako.Z_OK && status !== pako.Z_STREAM_END) throw damaged(stream.msg);
      bytesOut += stream.next_out;
      if (bytesOut > Math.max(ALWAYS_ALLOWED_BYTES, bytesIn * MAX_EXPANSION)) {
        const message = `${name}: the gzip file passes the limit of expanding ${MAX_EXPANSION} times; unpack it first if that is right`;
        throw new PolicyGraphError("limit", message);
      }
      yield output.subarray(0, stream.next_out);
    }
  }
  if (status !== pako.Z_STREAM_END) throw damaged("unexpected end of file");
}
