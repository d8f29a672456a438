// Bytes to text, as editors and spreadsheets save it. `TextDecoder` decodes, and this file only picks
// the encoding: charset detectors take short Windows-1252 text for Shift JIS or Big5.

import { PolicyGraphError } from "../base/errors.js";

/** How many bytes the longest magic number has. */
export const SIGNATURE_BYTES = 4;

const AS_NPZ = "save its arrays with numpy.savez, an entry for each step, and open that";
const IN_PYTHON =
  "Read it in Python, with h5py and policygraph's PolicyGraph.from_traces, and open the graph that it saves";

const BINARY_FORMATS: readonly (readonly [magic: string, kind: string, remedy?: string])[] = [
  ["PK\x03\x04", "a zip archive or a spreadsheet's own file"],
  ["\xd0\xcf\x11\xe0", "a spreadsheet's own file"],
  ["PAR1", "a Parquet file"],
  ["\x93NUM", "a NumPy file"],
  ["\x89HDF", "an HDF5 file", IN_PYTHON],
  ["\x80\x04\x95", "a Python pickle", `Load it in Python, ${AS_NPZ}`],
  ["\x80\x05\x95", "a Python pickle", `Load it in Python, ${AS_NPZ}`],
  ["\x1f\x8b", "a gzip file"],
];

/** The file has lost its end. What came before was sound. */
export class CutShortError extends PolicyGraphError {}

/** Reads UTF-16, UTF-8, or Windows-1252 if the first piece beyond ASCII is not valid UTF-8. */
export class Decoder {
  readonly #name: string;
  #decoder: TextDecoder;
  /** While the text is ASCII and the encoding still open, the bytes of an unfinished character. */
  #undecided: Uint8Array | undefined;

  /** @param start The first `SIGNATURE_BYTES` bytes or more. */
  constructor(name: string, start: Uint8Array) {
    const signature = String.fromCharCode(...start.subarray(0, SIGNATURE_BYTES));
    const [, kind, remedy] = BINARY_FORMATS.find(([magic]) => signature.startsWith(magic)) ?? [];
    const message = `${name}: this is ${kind}${remedy ? `. ${remedy}` : "; expected text"}`;
    if (kind) throw new PolicyGraphError("invalid-file", message);
    const encoding = declaredEncoding(signature);
    this.#name = name;
    this.#decoder = new TextDecoder(encoding ?? "utf-8", { fatal: true });
    this.#undecided = encoding ? undefined : new Uint8Array();
  }

  /** Whether all bytes so far are ASCII, and need no decoding. Without this, a CSV takes 21% longer. */
  canSkip(bytes: Uint8Array): boolean {
    return this.#undecided?.length === 0 && isAscii(bytes);
  }

  /** The text of the next bytes, without a byte-order mark. A call without bytes ends the text. */
  decode(bytes?: Uint8Array): string {
    const undecided = this.#undecided && concat(this.#undecided, bytes ?? new Uint8Array());
    try {
      const text = this.#decoder.decode(bytes, { stream: bytes !== undefined });
      const isStillAscii = undecided && !/[\u0080-\uffff]/.test(text);
      this.#undecided = isStillAscii ? undecided.slice(text.length) : undefined;
      return text;
    } catch (cause) {
      if (!undecided) {
        const message = `${this.#name}: it begins as ${this.#decoder.encoding} and goes on otherwise; expected one encoding`;
        throw new (bytes ? PolicyGraphError : CutShortError)("invalid-file", message, { cause });
      }
      this.#decoder = new TextDecoder("windows-1252");
      this.#undecided = undefined;
      // Unless it streams, Node 20 takes this encoding for Latin-1.
      return this.#decoder.decode(undecided, { stream: true });
    }
  }
}

export function decodeText(name: string, bytes: Uint8Array): string {
  const decoder = new Decoder(name, bytes);
  return decoder.decode(bytes) + decoder.decode();
}

/** Always a copy, since the source of a piece may reuse its buffer. */
export function concat(first: Uint8Array, second: Uint8Array): Uint8Array {
  const both = new Uint8Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

function isAscii(bytes: Uint8Array): boolean {
  const start = Math.min(-bytes.byteOffset & 3, bytes.length);
  const count = (bytes.length - start) >> 2;
  const words = count > 0 ? new Int32Array(bytes.buffer, bytes.byteOffset + start, count) : [];
  let bits = 0;
  for (let at = 0; at < count; at++) bits |= words[at] as number;
  for (const byte of [...bytes.subarray(0, start), ...bytes.subarray(start + 4 * count)])
    bits |= byte;
  return (bits & 0x80808080) === 0;
}

/** By the byte-order mark. Without one, UTF-16 shows in the zero byte of its first character. */
function declaredEncoding(signature: string): string | undefined {
  if (/^(\xff\xfe|[^\0]\0)/.test(signature)) return "utf-16le";
  if (/^(\xfe\xff|\0[^\0])/.test(signature)) return "utf-16be";
  return signature.startsWith("\xef\xbb\xbf") ? "utf-8" : undefined;
}
