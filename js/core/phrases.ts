import * as check from "../base/check.js";

/** What `graph.reword` takes. Names stay as they are, so the graph still merges and plays. */
export interface Words {
  /** By an action's name, what follows "I will": `{ 0: "push left" }` */
  readonly actions?: Readonly<Record<string, string>> | undefined;
  /**
   * By a variable's name and its value's: `{ vx: { "below -0.5": "drifting left" } }`. A learned
   * test's values are `no` and `yes`. Give a `clause` too where the one made of the label reads badly.
   */
  readonly values?:
    | Readonly<
        Record<
          string,
          Readonly<Record<string, string | { readonly label: string; readonly clause: string }>>
        >
      >
    | undefined;
}

/** Checks the option `actions`, and returns its pairs of an action's name and its phrase. */
export function phrasesOf(actions: Words["actions"]): string[][] {
  const given = check.object("actions", actions, 'an object such as { 0: "push left" }');
  return Object.entries(given).map(([name, phrase]) => [
    name,
    check.text(`actions.${name}`, phrase, 'what follows "I will"'),
  ]);
}

/** Checks the option `values`, and returns for each a variable, a value, a label and any clause. */
export function valueWordsOf(values: NonNullable<Words["values"]>): string[][] {
  const entries = <T extends object>(name: string, given: T) =>
    Object.entries(check.object(name, given, "an object of words by name")) as [
      string,
      T[keyof T],
    ][];
  return entries("values", values).flatMap(([variable, byValue]) =>
    entries(`values.${variable}`, byValue).map(([value, words]) => {
      const texts = words && typeof words === "object" ? [words.label, words.clause] : [words];
      const expected = "a few words, or { label, clause }";
      const checked = texts.map((it) => check.text(`values.${variable}.${value}`, it, expected));
      return [variable, value, ...checked];
    }),
  );
}
