// Collects the watched players' decisions as rows of numbers, to learn predicates from.

import * as check from "../../base/check.js";
import type { Action, ActionOrPair, Column, Vocabulary } from "../../base/vocabulary.js";
import type { StartObserver } from "./observers.js";
import type { DiscretizerFunction } from "./types.js";
import { actionText } from "./values.js";

/** As `Played` in src/api/learning.rs describes them. */
export interface Rows {
  readonly vocabulary: Vocabulary;
  readonly rows: Float64Array;
  readonly path: number;
  readonly parts?: readonly string[];
  readonly listed?: boolean;
}

interface Decision {
  readonly cells: ReadonlyMap<string, string>;
  readonly action: ActionOrPair;
}

/** An action with fractions that takes more values than this is continuous. */
const MOST_DISCRETE_ACTIONS = 20;
const FLAG = ["false", "true"];

/** The first rows settle the columns' kinds. Later ones may add categories and actions. */
export class RowTable {
  #episodes: Decision[][] = [];
  #offered: readonly Action[] = [];
  #columns: { name: string; kind: Column["kind"]; values: Map<string, number> }[] | undefined;
  #actions: Action[] = [];
  /** For a continuous action, the names of its numbers. */
  #parts: string[] = [];

  observer(discretizer: DiscretizerFunction<unknown>, rowsPerEpisode: number): StartObserver {
    return (actions, context) => {
      this.#offered = actions;
      const seen: Decision["cells"][] = [];
      let [episode, stride, step] = [[] as Decision[], 1, 0];
      return {
        async see(player, observation) {
          const terms = await context.describe(discretizer, observation, player);
          if (typeof terms === "string") {
            throw check.invalid("the result of the discretizer", terms, "an object of columns");
          }
          seen[player] = new Map(terms);
        },
        decide(player, action) {
          if (step++ % stride > 0) return;
          // An agent may fill one array anew at every step.
          const copy = typeof action === "object" ? Array.from(action) : action;
          episode.push({ cells: seen[player] ?? new Map(), action: copy });
          if (episode.length <= rowsPerEpisode) return;
          // By thirds, so as not to fall in step with two players, or an agent that alternates.
          [episode, stride] = [episode.filter((_, index) => index % 3 === 0), stride * 3];
        },
        endEpisode: () => {
          this.#episodes.push(episode);
          [episode, stride, step] = [[], 1, 0];
        },
        finish: () => undefined,
        dispose() {},
      };
    };
  }

  /** Those collected since the last call. */
  takeRows(): Rows {
    const [decisions, path] = [this.#episodes.flat(), this.#episodes[0]?.length ?? 0];
    this.#episodes = [];
    if (!this.#columns) this.#settleActions(decisions);
    this.#columns ??= columnsIn(decisions);
    const columns = this.#columns;
    const width = columns.length + Math.max(this.#parts.length, 1) + 1;
    const rows = new Float64Array(decisions.length * width);
    for (const [row, { cells, action }] of decisions.entries()) {
      const numbers = columns.map(({ name, kind, values }) => {
        const text = cells.get(name) ?? "";
        if (kind === "category" && text && !values.has(text)) values.set(text, values.size);
        return values.get(text) ?? (text ? Number(text) : Number.NaN);
      });
      rows.set([...numbers, ...this.#encode(action), 1], row * width);
    }
    const described = columns.map(({ name, kind, values }) => {
      const title = name.replaceAll("_", " ");
      const words = (value: string) => ({
        name: value,
        label: `${title}: ${value}`,
        clause: `${title} is ${value}`,
      });
      return { name, title, subject: title, kind, values: Array.from(values.keys(), words) };
    });
    const vocabulary = { variables: [], actions: this.#actions, columns: described };
    return {
      vocabulary,
      rows,
      path,
      parts: this.#parts,
      listed: typeof decisions[0]?.action === "object",
    };
  }

  #settleActions(decisions: readonly Decision[]): void {
    this.#actions = [...this.#offered];
    const taken = decisions.map(({ action }) => action);
    const hasFractions = taken.flat().some((it) => typeof it === "number" && !Number.isInteger(it));
    const distinct = new Map(taken.map((action) => [actionText(action), action]));
    const [first] = taken;
    if (hasFractions && distinct.size > MOST_DISCRETE_ACTIONS) {
      this.#parts =
        typeof first === "object" && first.length > 1
          ? first.map((_, part) => `action ${part}`)
          : ["action"];
      return;
    }
    const inOrder = [...distinct].sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }));
    for (const [, action] of inOrder) this.#encode(action);
  }

  /** A continuous action's numbers, or else its position among the actions. */
  #encode(action: ActionOrPair): readonly number[] {
    const length = this.#parts.length;
    if (length > 0) {
      const numbers = [action].flat();
      if (numbers.length === length && numbers.every(Number.isFinite)) return numbers as number[];
      throw check.invalid(
        "an action",
        action,
        `${length} ${length > 1 ? "numbers" : "number"}, as at first`,
      );
    }
    if (typeof action === "number" && action in this.#offered) return [action];
    const name = actionText(action);
    const known = this.#actions.findIndex((it) => it.name === name);
    if (known >= 0) return [known];
    const values = typeof action === "object" ? { values: action } : {};
    return [this.#actions.push({ name, phrase: `choose ${name}`, ...values }) - 1];
  }
}

function columnsIn(decisions: readonly Decision[]) {
  const names = new Set<string>();
  for (const { cells } of decisions) for (const name of cells.keys()) names.add(name);
  return Array.from(names, (name) => {
    const texts = decisions.flatMap(({ cells }) => cells.get(name) || []);
    const isFlag = texts.length > 0 && texts.every((text) => FLAG.includes(text));
    const isNumber = texts.every((text) => String(Number(text)) === text);
    const kind: Column["kind"] = isFlag ? "flag" : isNumber ? "number" : "category";
    const values = isFlag ? FLAG : isNumber ? [] : [...new Set(texts)].sort();
    return { name, kind, values: new Map(values.map((value, index) => [value, index])) };
  });
}
