// Explains an agent that balances a pole, then checks the explanation by letting the graph play.
//   node examples/explain-cartpole.mjs

import { evaluate, init, PolicyGraph } from "policygraph";
import { CartPole } from "./cartpole.mjs";

await init();

const balancer = {
  name: "balancer",
  act([, , angle, spin], _player, { random }) {
    if (random() < 0.1) return random() < 0.5 ? "left" : "right";
    return angle + 0.5 * spin > 0 ? "right" : "left";
  },
};

const side = (value, margin, middle) => {
  if (Math.abs(value) < margin) return middle;
  return value < 0 ? "to the left" : "to the right";
};

const run = {
  env: new CartPole(),
  agents: [balancer],
  actions: ["left", "right"],
  discretizer: ([, , angle, spin]) => ({
    "the lean": side(angle, 0.02, "slight"),
    "the swing": side(spin, 0.05, "slow"),
  }),
};

const graph = await PolicyGraph.fit({ ...run, episodes: 50, seed: 1 });
console.log(graph.what({ "the lean": "to the left", "the swing": "slow" }).text);
console.log(graph.when("right").text);

const fidelity = await evaluate({ ...run, graph, strategy: "greedy", episodes: 20, seed: 2 });
console.log(
  `The agent lasts ${fidelity.original.mean} steps, its graph ${fidelity.surrogate.mean}.`,
);
