import { type ParseArgsConfig, parseArgs } from "node:util";
import type { Terminal } from "./terminal.js";

export interface Command {
  readonly help: string;
  run(args: string[], terminal: Terminal): Promise<void>;
}

/** The command was typed wrongly. */
export class UsageError extends Error {}

export const TEXT = { type: "string" } as const;
export const TEXTS = { type: "string", multiple: true } as const;
export const FLAG = { type: "boolean" } as const;
export const OUTPUT = { type: "string", short: "o" } as const;

type Options = NonNullable<ParseArgsConfig["options"]>;
export type Parsed<T extends Options> = ReturnType<
  typeof parseArgs<{ options: T; allowPositionals: true }>
>;

export function parse<T extends Options>(args: string[], options: T): Parsed<T> {
  try {
    return parseArgs({
      args,
      options: { ...options, json: FLAG },
      allowPositionals: true,
    }) as Parsed<T>;
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
}

export function number(option: string, text: string): number {
  if (text.trim() !== "" && Number.isFinite(Number(text))) return Number(text);
  throw new UsageError(`--${option} has "${text}"; expected a number`);
}

export function optionalNumber(option: string, text: string | undefined): number | undefined {
  return text === undefined ? undefined : number(option, text);
}

/** Splits `a,b`. An empty string is an empty list. */
export function splitList(text: string): string[] {
  return text === "" ? [] : text.split(",");
}
