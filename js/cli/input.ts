// Opens files and standard input.

import { createReadStream, openAsBlob } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { type FileInput, PolicyGraphError } from "../index.js";
import { inFlagTerms } from "./messages.js";

/** A file is a `Blob`, which knows its size and can be read twice. A pipe is a stream. */
export async function open(path: string): Promise<FileInput> {
  if (path === "-") return process.stdin;
  const stats = await stat(path).catch(unreadable(path));
  const blob = stats.isFile() && (await openAsBlob(path).catch(unreadable(path)));
  // Node's blobs lose the size of a file over 4 GiB.
  return blob && blob.size === stats.size ? blob : createReadStream(path);
}

export function readBytes(path: string | URL): Promise<Buffer<ArrayBuffer>> {
  const read = path === "-" ? buffer(process.stdin) : readFile(path);
  return read.catch(unreadable(path)) as Promise<Buffer<ArrayBuffer>>;
}

function unreadable(path: string | URL) {
  return (cause: Error): never => {
    throw new PolicyGraphError("load-failed", `could not read ${path}: ${cause.message}`, {
      cause,
    });
  };
}

/** An error whose message begins with a file's name and is already in the terms of the command line. */
export class FileError extends PolicyGraphError {}

/** Puts the file's name before the message of any error from `work`. */
export async function withFileName<T>(path: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof PolicyGraphError) || error.message.includes(`read ${path}:`))
      throw error;
    const name = path === "-" ? "standard input" : path;
    const message = `${name}: ${inFlagTerms(error.message)}`;
    throw new FileError(error.code, message, { cause: error });
  }
}
