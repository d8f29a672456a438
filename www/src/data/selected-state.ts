import type { EpisodeStep, Episodes, PolicyGraph, State, TraceReport } from "policygraph";
import { ACTION_SETTINGS, type Question } from "../../../js/ui/questions.js";
import type { Situation } from "../../../js/ui/situation.js";
import { isTree } from "../../../js/ui/view-choices.js";
import { nearestState } from "./nearest-state.js";
import { inRoundNumbers, type ObservedState, observedState } from "./observed-state.js";
import type { DataSettings } from "./settings.js";

/** Beside a log's cuts, the menus of their bins say more. */
function takesNumbers({ vocabulary }: PolicyGraph, report: TraceReport | null): boolean {
  return report ? isTree(vocabulary) : vocabulary.columns !== undefined;
}

/** A step of an episode as the state wanted: its own values, where the page takes values. */
export function stateAt(step: EpisodeStep, graph: PolicyGraph, report: TraceReport | null): State {
  const { state, observation } = step;
  // With a value that the graph lacks, the step is in none of its states.
  if (!state || !takesNumbers(graph, report)) return state ?? {};
  return inRoundNumbers(graph, state, observation) ?? state;
}

/** The state that the visitor asks about, with the answers that each render needs. */
export class SelectedState implements Situation {
  readonly graph: PolicyGraph;
  readonly state: State;
  /** Whether the visitor gives an observation's values, in place of a state's. */
  readonly takesNumbers: boolean;
  readonly columns: State | undefined;
  readonly what: NonNullable<Situation["what"]>;
  readonly neighbourhood: NonNullable<Situation["neighbourhood"]>;
  readonly #wanted: string;
  readonly #episodes: Episodes | undefined;
  readonly #differences: readonly string[];

  /**
   * Asks about the nearest state to the one wanted, or with none wanted about the busiest. With
   * `episodes`, intervals are by episode.
   */
  constructor(
    graph: PolicyGraph,
    wanted: State | null,
    report: TraceReport | null,
    episodes?: Episodes,
  ) {
    const { vocabulary } = graph;
    const asked = wanted ?? graph.neighbourhood({}).state;
    this.takesNumbers = takesNumbers(graph, report);
    const { state, differences, columns }: ObservedState = this.takesNumbers
      ? observedState(graph, asked)
      : nearestState(asked, vocabulary, report?.details ?? []);
    this.columns = columns;
    this.graph = graph;
    this.state = state;
    this.what = episodes?.what(state, { graph }) ?? graph.what(state);
    this.neighbourhood = graph.neighbourhood(state, { pooled: true });
    this.#wanted = JSON.stringify(wanted);
    this.#episodes = episodes;
    this.#differences = differences;
  }

  matches(graph: PolicyGraph, wanted: State | null, episodes?: Episodes): boolean {
    return (
      this.graph === graph && this.#episodes === episodes && this.#wanted === JSON.stringify(wanted)
    );
  }

  /** Unless others are chosen, "when" asks about the usual action here, and "why not" the next. */
  asking({ ask, when, whyNot }: DataSettings): Question {
    const ranked = this.what.actions.map(({ action }) => action);
    const [usual = "", next = usual] = ranked;
    const known = (action: string | null) => ranked.find((name) => name === action);
    return { ask, when: known(when) ?? usual, whyNot: known(whyNot) ?? next };
  }

  /** The question with its defaults spelled out, so that another graph is asked the same one. */
  pinned(settings: DataSettings): Partial<DataSettings> {
    const key = ACTION_SETTINGS[settings.ask];
    const action = key && { [key]: settings[key] ?? this.asking(settings)[key] };
    // Another tree has other tests, and may read other columns.
    return { state: settings.state ?? (this.takesNumbers ? null : this.state), ...action };
  }

  /** A sentence for each way in which the question answered differs from the one in the settings. */
  differencesFrom(settings: DataSettings): readonly string[] {
    const key = ACTION_SETTINGS[settings.ask];
    const action = key && settings[key];
    if (!key || action === null || action === this.asking(settings)[key]) return this.#differences;
    const lost = `The question was about the action “${action}”, which this graph lacks.`;
    return [...this.#differences, lost];
  }
}
