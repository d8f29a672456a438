// The visitor's own predicates as text, one on each line.

import type { Definitions } from "../settings/predicates.js";

const DEFINITION = /^\s*([^\s=<>!][^=<>!]*?)\s*=(?!=)\s*/;
/** The package's message goes on with the expression, and a caret under the fault. */
const ENGINE_FAULT = /^(?:character (\d+): )?(.*)$/s;

const PLAIN_NAME = /^[a-z_][\w.]*(\(\w+\))?$/i;
const KEYWORD = /^(and|or|not|in|true|false)$/i;

export interface DefinitionLine {
  readonly name: string;
  readonly expression: string;
  /** From 1. */
  readonly number: number;
  /** Where in the text the line and its expression begin. */
  readonly start: number;
  readonly expressionStart: number;
}

/** What is wrong with the text, and where in it, if that is known. */
export class DefinitionError extends Error {
  readonly position: number | null;

  constructor(message: string, position: number | null) {
    super(message);
    this.position = position;
  }
}

export function textOf(definitions: Definitions | null): string {
  return Object.entries(definitions ?? {})
    .map(([name, expression]) => `${name} = ${expression}`)
    .join("\n");
}

/** Only splits the lines. The package reads the expressions. */
export function linesOf(text: string): DefinitionLine[] {
  const lines: DefinitionLine[] = [];
  let next = 0;
  for (const [index, line] of text.split("\n").entries()) {
    const [start, number] = [next, index + 1];
    next += line.length + 1;
    if (line.trim() === "") continue;
    const refuse = (problem: string) => new DefinitionError(`Line ${number} ${problem}`, start);
    const [head = "", name] = DEFINITION.exec(line) ?? [];
    if (name === undefined) throw refuse("has no name; expected a name, then =, then a formula");
    // An object would put such a name first, and later lines may depend on earlier ones.
    if (/^\d+$/.test(name)) throw refuse("has a number for a name; expected a word");
    if (lines.some((it) => it.name === name))
      throw refuse(`has ${name} again; expected a new name`);
    const expression = line.slice(head.length).trimEnd();
    lines.push({ name, expression, number, start, expressionStart: start + head.length });
  }
  return lines;
}

export function definitionsOf(lines: readonly DefinitionLine[]): Definitions | null {
  return lines.length > 0 ? Object.fromEntries(lines.map((it) => [it.name, it.expression])) : null;
}

/** The package's refusal of some definitions, in terms of their lines. */
export function located(message: string, lines: readonly DefinitionLine[]): DefinitionError {
  for (const { name, expression, number, start, expressionStart } of lines) {
    const prefix = `define.${name}: `;
    if (!message.startsWith(prefix)) continue;
    const [, character, problem] = ENGINE_FAULT.exec(message.slice(prefix.length)) ?? [];
    // The engine counts code points, and a text area UTF-16 units.
    const before = [...expression].slice(0, Number(character) - 1).join("");
    const position = character ? expressionStart + before.length : start;
    return new DefinitionError(`Line ${number}: ${problem}`, position);
  }
  return new DefinitionError(message.replace(/^define: /, ""), null);
}

/** A name as an expression must write it. */
export function spellName(name: string): string {
  const isPlain = PLAIN_NAME.test(name) && !KEYWORD.test(name);
  return isPlain ? name : `\`${name.replaceAll("`", "``")}\``;
}
