// The part of `differences` that asks both agents about the same states.

import type { Owned } from "../../base/engine.js";
import { PolicyGraphError } from "../../base/errors.js";
import type { Monitor } from "../../base/monitor.js";
import type { DifferencesHandle, EpisodesHandle } from "../../generated/policygraph-import.js";
import { runJob } from "../../run/execute.js";
import type { Job } from "../../run/job.js";
import { callFor } from "../../run/runtime.js";
import type { Recording } from "../../run/specs.js";
import type { Recordings, Stage } from "./sample.js";
import { startAt } from "./starts.js";
import type { Moment } from "./types.js";

/** Episodes that agents played in a built-in environment. */
export interface Side {
  readonly episodes: Owned<EpisodesHandle>;
  readonly stage: Stage;
  readonly recordings: Recordings;
}

/** Adds the agents' choices to the answer, unless they played by different rules. */
export async function askBoth(
  answer: Owned<DifferencesHandle>,
  sides: readonly [Side, Side],
  seed: number,
  monitor: Monitor,
): Promise<void> {
  if (!haveSameRules(sides[0].stage.job, sides[1].stage.job)) return;
  const pause = () => monitor.yieldIfDue(() => ({ done: 0, total: 1 }));
  const findings: Moment[][][] = answer.use((it) => it.moments());
  for (const [position, moments] of findings.entries()) {
    const chosen: number[][] = [[], []];
    for (const [side, { episodes, stage, recordings }] of sides.entries()) {
      const [{ env, seats }, player] = [stage.job, playerOf(stage.job)];
      const starts = [];
      for (const { index, step } of moments[side] ?? []) {
        const recording = recordings.get(episodes.use((it) => it.number(index))) as Recording;
        starts.push(startAt(env, recording, step, stage.hasFeatures ? {} : undefined).spec);
        await pause();
      }
      // Each takes the seat of the one whose states these are, for one step with the same draws.
      for (const [asked, { job }] of sides.map((it) => it.stage).entries()) {
        const { recordings: played } = await runJob(
          {
            env,
            seats: seats.with(player, job.seats[playerOf(job)] as Job["seats"][number]),
            episodes: { seed, first: 0, count: starts.length },
            intervention: [starts, 1, null],
            record: "actions",
          },
          pause,
        );
        chosen[asked]?.push(...played.map((it) => Object(it).played.actions[player]));
      }
    }
    const [first, second] = chosen.map((it) => Uint8Array.from(it)) as [Uint8Array, Uint8Array];
    answer.use((it) => it.addAsked(position, first, second));
  }
}

function playerOf(job: Job): number {
  return job.watch?.player ?? 0;
}

function haveSameRules({ env }: Job, other: Job): boolean {
  try {
    callFor(env, (it) => it.checkSuits(env, other.env, "others"));
    return true;
  } catch (error) {
    if (error instanceof PolicyGraphError && error.code === "mismatch") return false;
    throw error;
  }
}
