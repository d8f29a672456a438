// Tells a file's kind from its first bytes.

import * as check from "../base/check.js";
import { PolicyGraphError, wrap } from "../base/errors.js";
import { Monitor } from "../base/monitor.js";
import { readText } from "./read.js";
import { type ReaderOptions, withReaders } from "./readers.js";

const HEAD_LENGTH = 64 << 10;

export async function identifyHead(
  content: unknown,
  name: string | undefined,
  options: ReaderOptions,
): Promise<string | undefined> {
  check.object("options", options);
  const ownName = (content as Partial<File> | null)?.name;
  const fileName = check.text("name", name ?? ownName ?? "", "a file's name");
  const bytes = await firstBytes(content);
  return withReaders(options, async (it) =>
    it.identifyFile(bytes, await firstText(bytes), fileName),
  );
}

async function firstBytes(content: unknown): Promise<Uint8Array> {
  if (typeof content === "string") return new TextEncoder().encode(content.slice(0, HEAD_LENGTH));
  if (content instanceof Blob) {
    const head = await content
      .slice(0, HEAD_LENGTH)
      .arrayBuffer()
      .catch((cause: unknown) => {
        throw wrap("load-failed", "the file could not be read", cause);
      });
    return new Uint8Array(head);
  }
  const view = content instanceof ArrayBuffer ? new Uint8Array(content) : content;
  if (!ArrayBuffer.isView(view)) throw check.invalid("content", content, "text, bytes or a Blob");
  return new Uint8Array(view.buffer, view.byteOffset, Math.min(view.byteLength, HEAD_LENGTH));
}

/** As much as decodes: the bytes may not be text, and may end within a character or a gzip block. */
async function firstText(bytes: Uint8Array): Promise<string> {
  let text = "";
  try {
    await readText("the file", bytes, new Monitor({}), (piece) => {
      text += piece;
      return text.length >= HEAD_LENGTH / 4;
    });
  } catch (error) {
    if (!(error instanceof PolicyGraphError)) throw error;
  }
  return text.slice(0, HEAD_LENGTH);
}
