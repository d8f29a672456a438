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

/** Refuses a flag that is not among `own`, but belongs to other sources. Keys are what errors call them. */
export function checkSourceFlags(
  values: object,
  own: object,
  sources: Record<string, object>,
): void {
  for (const flag of Object.keys(values).filter((it) => !(it in own))) {
    const owners = Object.entries(sources).flatMap(([name, flags]) => (flag in flags ? name : []));
    if (owners.length > 0) throw new UsageError(`--${flag} is only for ${owners.join(" or ")}`);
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
