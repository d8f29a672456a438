import type { ErrorCode } from "../../base/errors.js";
import type { WorkOptions } from "../../base/monitor.js";
import type { Observations } from "../../base/vocabulary.js";
import type { ReaderOptions } from "../../files/readers.js";
import type { PolicyGraph } from "../graph.js";

/** Which column holds what. Null means that there is none. */
export interface TraceColumns {
  /** Tells apart runs, or environments, that each number their own episodes. */
  readonly run: string | null;
  readonly episode: string | null;
  readonly step: string | null;
  readonly agent: string | null;
  /** For a joint action, the name of its list, or its columns' names between commas. */
  readonly action: string | null;
  readonly reward: string | null;
  readonly terminated: string | null;
  readonly truncated: string | null;
  /** True in an episode's first row, as Stable-Baselines3's `episode_starts`. */
  readonly start?: string | null;
  /** In a table that was aggregated elsewhere, how many decisions a row stands for. */
  readonly count: string | null;
  /** The file's columns that become the graph's variables, or that `learn` chooses among. */
  readonly state: readonly string[];
  /** By state column, the column with its next value. With null, the next row has it. */
  readonly next: Readonly<Record<string, string>> | null;
}

/** A column's name, or its place in the file from 0. */
export type ColumnName = string | number;

/** The columns that are not to be guessed. A list's name, such as `obs`, stands for its columns. */
export type GivenColumns = {
  readonly [Role in Exclude<keyof TraceColumns, "action" | "state" | "next">]?: ColumnName | null;
} & {
  readonly action?: ColumnName | readonly ColumnName[] | null;
  readonly state?: readonly ColumnName[];
  readonly next?: TraceColumns["next"];
  /** Keeps columns from any guess, and defined ones out of the state. */
  readonly ignore?: readonly ColumnName[] | undefined;
};

/** The first and the last episode, by the episode column's numbers, or else counted from 0. */
export interface EpisodeRange {
  readonly from?: number | undefined;
  readonly to?: number | undefined;
}

/** How rows become a graph. Whatever is left out is guessed. */
export interface TraceSettings {
  /** Names match whatever their spaces and letter case. */
  readonly columns?: GivenColumns | undefined;
  /** By state or action column, where to cut it into bins. With null, it holds categories. */
  readonly cuts?: Readonly<Record<string, readonly number[] | null>> | undefined;
  /** Counts only this agent's rows. By default all agents are pooled. */
  readonly agent?: string | number | null | undefined;
  /** Whether a row holds the observation before its action, or only the one after it. */
  readonly observed?: "before" | "after" | undefined;
  /** When a vector environment reset itself. With `next-step`, the row after an end is no decision. */
  readonly autoreset?: "disabled" | "next-step" | "same-step" | undefined;
  /** How to read a date such as 01/02/2024, where the file leaves that open. */
  readonly dates?: "day-first" | "month-first" | null | undefined;
  /** Reads only these episodes. A `TraceSample` takes them when it is read. */
  readonly episodes?: EpisodeRange | null | undefined;
  /**
   * Further state columns, each computed from the file's and from earlier ones:
   * `{ speed: "abs(vx)" }`. `cuts` takes their names too.
   */
  readonly define?: Readonly<Record<string, string>> | undefined;
  /** Learns a tree of tests in place of the cuts. It has 2 to 256 states, by default at most 32. */
  readonly learn?: boolean | { readonly maxStates?: number | undefined } | undefined;
  /** Counts by this graph's predicates, words and actions, so that the two graphs can be merged. */
  readonly discretizer?: PolicyGraph | undefined;
}

/** How the text is read. Progress is in bytes, and `total` is infinite until a stream ends. */
export interface TraceReadOptions extends WorkOptions, ReaderOptions {
  /** By default a comma, semicolon, tab, bar or space, whichever fits. */
  readonly delimiter?: string | undefined;
  /** The decimal mark. By default the numbers show which it is. */
  readonly decimal?: "." | "," | undefined;
}

/** What `PolicyGraph.fromTraces` and `Episodes.fromTraces` take. */
export interface FromTracesOptions extends TraceSettings, TraceReadOptions {
  /** By an action's name in the log, what follows "I will" in answers: `{ 0: "push left" }`. */
  readonly actions?: Readonly<Record<string, string>> | undefined;
  /** With 1 or more, one worker counts a graph from CSV or JSON that is no stream. By default none does. */
  readonly workers?: number | undefined;
  /** False keeps every row until the end. Only a stream that falls out of order late needs it. */
  readonly inOrder?: boolean | undefined;
  /** Told, in a sentence each, what was skipped, left out or assumed. */
  readonly onNote?: ((note: string) => void) | undefined;
}

/** What a column is used for. An `input` is only there for a definition to read. */
export type ColumnRole = keyof TraceColumns | "input" | "unused";

/** What one column holds. */
export interface ColumnReport {
  readonly name: string;
  readonly role: ColumnRole;
  /** How many different values it has, and how many empty cells. */
  readonly distinct: number;
  readonly empty: number;
  /** Its commonest values, 12 at most, the commonest first. */
  readonly values: readonly { readonly name: string; readonly count: number }[];
  /** Of a column of numbers: equal bars from `min` to `max`. Null for any other column. */
  readonly histogram: {
    readonly min: number;
    readonly max: number;
    readonly counts: readonly number[];
  } | null;
  /** Null where the column is not binned. */
  readonly cuts: readonly number[] | null;
  /** Only a defined column has one. */
  readonly expression?: string;
}

/** How well a graph of four fifths of the episodes predicts the decisions in the rest. */
export interface HeldOutFidelity {
  /** The share of decisions that are the graph's usual action. */
  readonly agreement: number;
  /** In bits per decision. */
  readonly logLoss: number;
  /** The share of decisions in states that the graph has not seen. */
  readonly unseen: number;
  /** The same figures for knowing only how common each action is. */
  readonly baseline: { readonly agreement: number; readonly logLoss: number };
  /** What was held out. Without five numbered episodes it is stretches of rows, and this is null. */
  readonly episodes: number | null;
  readonly decisions: number;
}

/** What a sample of a file holds. As the options of `fromTraces`, it gives that graph. */
export interface TraceReport extends Pick<TraceSettings, "define" | "learn" | "discretizer"> {
  /** `ignore` lists any defined columns that are not in the state. */
  readonly columns: TraceColumns & { readonly ignore?: readonly string[] };
  /** For each state column of numbers, and such an action. Null marks categories. */
  readonly cuts: Readonly<Record<string, readonly number[] | null>>;
  readonly agent: string | null;
  readonly observed: NonNullable<TraceSettings["observed"]>;
  readonly autoreset: NonNullable<TraceSettings["autoreset"]>;
  readonly dates: NonNullable<TraceSettings["dates"]> | null;
  readonly episodes: EpisodeRange | null;
  /** The roles whose columns were guessed. */
  readonly guessed: readonly Exclude<ColumnRole, "state" | "next" | "input" | "unused">[];
  readonly agents: readonly string[];
  /** Every column, in the file's order, and then the defined ones. */
  readonly details: readonly ColumnReport[];
  /** How many rows were looked at, and whether that is all of them. */
  readonly rows: number;
  readonly complete: boolean;
  /** Whether they are from all over a long file, because its first rows are unlike the rest. */
  readonly spread: boolean;
  /** What was skipped, left out or assumed, in a sentence each. */
  readonly notes: readonly string[];
  /** Those of the notes that say the graph may mislead. */
  readonly warnings: readonly string[];
  /** Why `fromTraces` would refuse these settings. The next two are null if it would. */
  readonly problem: { readonly code: ErrorCode; readonly message: string } | null;
  readonly summary: TraceSummary | null;
  /** Also null for a table of counts, and where there are too few rows. */
  readonly fidelity: HeldOutFidelity | null;
  /** Null without `learn`, or with a problem. */
  readonly learned: LearnedTree | null;
}

/** What `learn` found. */
export interface LearnedTree {
  /** Fewer than `maxStates` if no further test helps. */
  readonly states: number;
  /** For each smaller tree, from 2 states up to all. Empty where nothing is held out. */
  readonly curve: readonly LearnedSize[];
}

/** The held-out fidelity of a tree's first tests. */
export interface LearnedSize extends Pick<HeldOutFidelity, "agreement" | "logLoss"> {
  readonly states: number;
}

/** Observations from a sample, which may lack some of the graph's actions. */
export interface SampledObservations extends Observations {
  /** The names of the actions, which `actions` holds positions in. */
  readonly actionNames: readonly string[];
}

/** The graph of the rows that were looked at. */
export interface TraceSummary {
  readonly nodes: number;
  readonly edges: number;
  readonly decisions: number;
  readonly episodes: number;
  readonly sequences: number;
  /** How many sequences ended in each way. */
  readonly terminated: number;
  readonly truncated: number;
  /** The mean sum of a sequence's rewards. Null without rewards. */
  readonly meanReturn: number | null;
}

/** One change to the predicates. */
export interface TraceChange {
  readonly column: string;
  /** In plain words: "Cut pole angle at 0.02 too". */
  readonly text: string;
  /** What shows it, in a sentence. */
  readonly reason: string;
  /** The held-out log-loss that it saves, in bits per decision. */
  readonly gain: number;
  /** The settings with this change made, for `inspect` or `fromTraces`. */
  readonly settings: Pick<
    TraceReport,
    "columns" | "cuts" | "agent" | "observed" | "autoreset" | "dates" | "episodes" | "define"
  >;
}

/** What `sample.advise` returns. */
export interface TraceAdvice {
  /** Unused columns and finer cuts that help to predict the action, the best first. */
  readonly add: readonly TraceChange[];
  /** State columns that do not help. They can all go at once. */
  readonly remove: readonly TraceChange[];
}
