// Reading attributes. A bad value throws an error that says what was expected.

import { PolicyGraphError, wrap } from "../base/errors.js";

function reject(attribute: string, value: string, expected: string): never {
  throw new RangeError(`${attribute} is ${JSON.stringify(value)}; expected ${expected}`);
}

/** Runs what uses an attribute's value, and names the attribute if the engine refuses that. */
export function namingAttribute<Result>(
  element: Element,
  attribute: string,
  use: () => Result,
): Result {
  try {
    return use();
  } catch (cause) {
    const value = text(element, attribute);
    if (value === undefined || !(cause instanceof PolicyGraphError)) throw cause;
    throw wrap(cause.code, `${attribute} is ${JSON.stringify(value)}`, cause);
  }
}

/** An empty attribute counts as a missing one, as templates often leave them. */
export function text(element: Element, attribute: string): string | undefined {
  return element.getAttribute(attribute)?.trim() || undefined;
}

export function words(element: Element, attribute: string): string[] | undefined {
  return text(element, attribute)?.match(/[^\s,]+/g) ?? undefined;
}

export function oneOf<Name extends string>(
  element: Element,
  attribute: string,
  names: readonly Name[],
): Name | undefined {
  const value = text(element, attribute);
  if (value === undefined) return undefined;
  const known = names.find((name) => name === value);
  return known ?? reject(attribute, value, `one of: ${names.join(", ")}`);
}

export function someOf<Name extends string>(
  element: Element,
  attribute: string,
  names: readonly Name[],
): Name[] {
  return (words(element, attribute) ?? []).map(
    (word) =>
      names.find((name) => name === word) ?? reject(attribute, word, `any of: ${names.join(", ")}`),
  );
}

export function wholeNumber(element: Element, attribute: string): number | undefined {
  const value = text(element, attribute);
  if (value === undefined) return undefined;
  if (/^\d{1,9}$/.test(value)) return Number(value);
  return reject(attribute, value, "a whole number from 0 to 999999999");
}
