// The kitchens against Overcooked-AI's own simulator from PyPI, step for step. It needs no ../shared.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { encode } from "policygraph/onnx";
import { Kitchen, kitchenNames, loadAgent, recordGames } from "policygraph/overcooked";
import { installPythonTools } from "../../scripts/lib/test-tools.mjs";
import { root } from "../examples.mjs";
import "../package/support.mjs";

const TEAMS = [
  ["scripted", "scripted"],
  ["scripted", "random"],
  ["random", "scripted"],
  ["random", "random"],
];

const python = installPythonTools();
const needsPython = { skip: !python && "it needs Python 3.11 or later" };

async function recordEachTeam(env) {
  const games = [];
  for (const [seed, team] of TEAMS.entries()) {
    const agents = await Promise.all(team.map((name) => loadAgent(name, env)));
    const [game] = await recordGames({ env, agents, seed, workers: 0 });
    const actions = game.replay().flatMap(({ actions }) => (actions ? [actions] : []));
    games.push({ team, layout: env.layout, oldDynamics: env.oldDynamics, actions });
  }
  return games;
}

function replayInOvercookedAi(games) {
  const script = join(root, "tests/python/replay_in_overcooked_ai.py");
  const options = { input: JSON.stringify(games), maxBuffer: Number.POSITIVE_INFINITY };
  return JSON.parse(execFileSync(python, [script], options));
}

/** The order of objects and of orders carries no meaning. */
function sorted(state) {
  const by = (key) => (a, b) => String(a[key]).localeCompare(String(b[key]));
  return {
    ...state,
    objects: state.objects.toSorted(by("position")),
    all_orders: state.all_orders.toSorted(by("ingredients")),
  };
}

for (const name of kitchenNames) {
  test(
    `${name} gives the same states, rewards and 96 features, under both rules`,
    needsPython,
    async () => {
      const kitchens = [false, true].map((oldDynamics) => new Kitchen(name, { oldDynamics }));
      const games = (await Promise.all(kitchens.map(recordEachTeam))).flat();
      const expected = replayInOvercookedAi(games);
      for (const [index, { team, oldDynamics, actions }] of games.entries()) {
        const env = new Kitchen(name, { oldDynamics });
        assert.equal(expected[index].length, env.horizon);
        for (const [step, { state, ...rest }] of expected[index].entries()) {
          const { rewards, shaped } = env.step(actions[step]);
          const where = JSON.stringify({ team, oldDynamics, step });
          const features = [0, 1].map((player) => [
            ...encode(env.state, { kitchen: env, encoding: "features96", player }).data,
          ]);
          const ours = { where, state: sorted(env.state), features, rewards, shaped };
          assert.deepEqual(ours, { where, state: sorted(state), ...rest });
        }
        const wasServed = expected[index].some(({ rewards }) => rewards.some(Boolean));
        assert.ok(wasServed || team.includes("random"), "the scripted cooks served nothing");
      }
    },
  );
}
