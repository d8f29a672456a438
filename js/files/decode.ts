// Bytes to text, as editors and spreadsheets save it.

import { PolicyGraphError } from "../base/errors.js";

/** How many bytes tell what kind of file it is. */
export const SIGNATURE_BYTES = 4;

const NOT_TEXT: readonly (readonly [string, string])[] = [
  ["PK\x03\x04", "a zip archive or a spreadsheet's own file"],
  ["\xd0\xcf\x11\xe0", "a spreadsheet's own file"],
  ["PAR1", "a Parquet file"],
  ["\x93NUM", "a NumPy file"],
  ["\x89HDF", "an HDF5 file"],
  ["\x1f\x8b", "a gzip file"],
];

/** Reads UTF-8, UTF-16 or Windows-1252, and drops a byte-order mark. */
export class Decoder {
  readonly #name: string;
  #decoder: TextDecoder;
  /** The bytes of an unfinished letter, for as long as all before it was ASCII. */
  #undecided: Uint8Array | undefined;

  /** @param start The first `SIGNATURE_BYTES` bytes or more. */
  constructor(name: string, start: Uint8Array) {
    const signature = String.fromCharCode(...start.subarray(0, SIGNATURE_BYTES));
    const kind = NOT_TEXT.find(([magic]) => signature.startsWith(magic))?.[1];
    if (kind) throw new PolicyGraphError("invalid-file", `${name}: this is ${kind}; expected text`);
    const encoding = encodingOf(start);
    this.#name = name;
    this.#decoder = new TextDecoder(encoding, { fatal: true });
    this.#undecided =
      encoding === "utf-8" && !signature.startsWith("\xef\xbb\xbf") ? new Uint8Array() : undefined;
  }

  /** Whether these next bytes are ASCII like all before them, and so need no decoding. */
  canSkip(bytes: Uint8Array): boolean {
    return this.#undecided?.length === 0 && isAscii(bytes);
  }

  /** The text of the next bytes. Without any, it ends the text. */
  decode(bytes?: Uint8Array): string {
    const undecided = this.#undecided && join(this.#undecided, bytes ?? new Uint8Array());
    try {
      const text = this.#decoder.decode(bytes, { stream: bytes !== undefined });
      const rest = undecided?.subarray(text.length);
      this.#undecided = rest && !/[\u0080-\uffff]/.test(text) ? Uint8Array.from(rest) : undefined;
      return text;
    } catch (cause) {
      if (!undecided) {
        const message = `${this.#name}: it begins as ${this.#decoder.encoding} and goes on otherwise; expected one encoding`;
        throw new PolicyGraphError("invalid-file", message, { cause });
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

export function join(first: Uint8Array, second: Uint8Array): Uint8Array {
  if (first.length === 0) return second;
  const both = new Uint8Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

function isAscii(bytes: Uint8Array): boolean {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let [bits, at] = [0, 0];
  for (const last = bytes.length - 4; at <= last; at += 4) bits |= view.getInt32(at, true);
  for (; at < bytes.length; at++) bits |= view.getUint8(at);
  return (bits & 0x80808080) === 0;
}

/** Without a byte-order mark, UTF-16 shows in the zero half of its first letter. */
function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return "utf-16be";
  return "utf-8";
}
