// Sensitivity in the user's own environment, where each value of an observation is a factor.

import * as check from "../../base/check.js";
import { PolicyGraphError } from "../../base/errors.js";
import type { Monitor } from "../../base/monitor.js";
import type { Action } from "../../base/vocabulary.js";
import { columnsOf, withColumn } from "../../run/columns.js";
import type { Script } from "../../run/job.js";
import { EpisodeContext } from "../../run/live/context.js";
import { runCustom } from "../../run/live/custom.js";
import type { Observer } from "../../run/live/observers.js";
import { Player, seat } from "../../run/live/players.js";
import { checkEnv, protocolOf } from "../../run/live/protocols.js";
import type { LiveRunOptions } from "../../run/live/types.js";
import { loadAgents, runProbe } from "../../run/probe.js";
import type { EpisodeRange } from "../../run/specs.js";
import { Thinned } from "./thinned.js";
import type { SensitivityAnswer } from "./types.js";

const MAX_COLUMNS = 256;
/** Of all the observations kept. The default number of episodes never reaches it. */
const MAX_VALUES = 5_000_000;
/** Of each episode. The engine chooses among them. */
const MOST_DECISIONS_KEPT = 120;

interface Decision {
  readonly episode: number;
  readonly step: number;
  readonly player: number;
  readonly observation: unknown;
  readonly info: unknown;
  readonly mask: Uint8Array | undefined;
}

/** As `Observation` in src/explain/sensitivity/table.rs. */
interface Positions {
  readonly row: number;
  readonly edit: readonly [column: number, donor: number] | null;
}

export async function measureCustom(
  options: LiveRunOptions<unknown>,
  episodes: EpisodeRange,
  playing: Monitor,
  testing: Monitor,
): Promise<SensitivityAnswer> {
  const { decisions, columns, actions } = await collect(options, episodes, playing);
  const cells = decisions.map(({ observation }) => new Map(Object.entries(columnsOf(observation))));
  const at = (row: number) => decisions[row] as Decision;
  const observationAt = ({ row, edit }: Positions) =>
    withColumn(at(row).observation, edit && [columns[edit[0]] ?? "", at(edit[1]).observation]);

  const context = new EpisodeContext(testing.signal);
  const players = seat(options.agents, protocolOf(checkEnv(options.env)).names).map(
    ({ agent, who }, index) => new Player(agent, index, who, actions),
  );
  const script: Script = async (queue) => {
    const positions: Positions | null = queue.use((handle) => handle.state());
    if (!positions) return;
    const { player, info, mask } = at(positions.row);
    const asked = players[player] as Player;
    // With the same draws in a state and its edits, only a reaction can change the action.
    asked.begin(episodes.seed, positions.row);
    const action = await asked.ask(observationAt(positions), info, mask, context);
    queue.use((handle) => handle.answerAction(actions[Number(action)]?.name ?? "", "the agent"));
  };
  const spec = {
    table: { columns, rows: cells.map((row) => columns.map((name) => row.get(name) ?? null)) },
    steps: decisions.map(({ episode, step }) => [episode, step]),
    actions,
    seed: episodes.seed,
  };
  const { tableSensitivity } = await loadAgents();
  const answer = await runProbe<SensitivityAnswer<Positions>>(
    () => tableSensitivity(spec),
    { spec: "script", script },
    testing,
  );
  const factors = answer.factors.map(({ example, ...reaction }) => ({
    ...reaction,
    example: example && {
      ...example,
      state: observationAt(example.state),
      editedState: observationAt(example.editedState),
    },
  }));
  return { ...answer, factors };
}

async function collect(options: LiveRunOptions<unknown>, episodes: EpisodeRange, monitor: Monitor) {
  const decisions: Decision[] = [];
  const columns = new Set<string>();
  let actions: readonly Action[] = [];
  await runCustom(options, { episodes, monitor }, (offered, context): Observer => {
    if (offered.length === 0) {
      const expected = "their names or number, since the environment has no actionSpace.n";
      throw check.invalid("actions", options.actions, expected);
    }
    actions = offered;
    const seen: unknown[] = [];
    const kept = new Thinned<Decision>(MOST_DECISIONS_KEPT);
    return {
      async see(player, observation) {
        for (const name of Object.keys(columnsOf(observation))) columns.add(name);
        if (columns.size > MAX_COLUMNS) {
          const message = `the observations have ${columns.size} values; the limit for sensitivity is ${MAX_COLUMNS}`;
          throw new PolicyGraphError("limit", message);
        }
        // An environment may fill one object anew at every step.
        seen[player] = withColumn(observation, null);
      },
      decide(player, _action, mask, info) {
        const [{ episode, step }, observation] = [context, seen[player]];
        kept.offer(() => ({ episode, step, player, observation, info: { ...Object(info) }, mask }));
      },
      endEpisode() {
        if (decisions.push(...kept.take()) * columns.size <= MAX_VALUES) return;
        const message = `the observations to test pass the limit of ${MAX_VALUES} values; ask for fewer episodes`;
        throw new PolicyGraphError("limit", message);
      },
      finish: () => undefined,
      dispose() {},
    };
  });
  return { decisions, columns: [...columns], actions };
}
