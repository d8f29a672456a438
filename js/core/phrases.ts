import * as check from "../base/check.js";

/** Checks the option `actions`, and returns its pairs of an action's name and its phrase. */
export function phrasesOf(actions: Readonly<Record<string, string>>): string[][] {
  const given = check.object("actions", actions, 'an object such as { 0: "push left" }');
  return Object.entries(given).map(([name, phrase]) => [
    name,
    check.text(`actions.${name}`, phrase, 'what follows "I will"'),
  ]);
}
