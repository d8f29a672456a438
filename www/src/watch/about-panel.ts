// Outside a kitchen, this takes the place of the article in index.html.

import "../../styles/outside-kitchen.css";
import { html } from "lit";
import type { FeatureEnv } from "policygraph/envs";
import { isScaled } from "../../../js/ui/shown-feature-env.js";
import { listed } from "../../../js/ui/words.js";
import { faq } from "../parts/faq.js";
import { compareLink } from "./compare-link.js";
import type { Panel, PanelHost } from "./lazy-panel.js";
import type { Subject } from "./subject.js";

const TASKS: Readonly<Record<FeatureEnv["id"], string>> = {
  "CartPole-v1":
    "A cart is pushed left or right at every step, to keep a pole upright. Each step earns a point, up to 500. The episode ends early if the pole leans past 12°, or the cart runs out of track.",
  "MountainCar-v0":
    "A car is too weak to drive straight up to the flag, and has to swing to and fro. Each step costs a point, and time is up after 200.",
  "LunarLander-v3":
    "A lander has to come to rest on its pad. It earns points for getting nearer, slower and more upright, and pays for fuel. A landing adds 100, a crash takes 100 away, and 200 in all is a good score.",
};

function scales({ features }: FeatureEnv): string {
  const units = features.filter(isScaled).map(({ title, unit }) => `${unit} of ${title}`);
  return units.length > 0
    ? `The numbers are Gymnasium’s, in which 1 stands for ${listed(units)}.`
    : "";
}

export const aboutPanel = ({ session }: PanelHost): Panel => ({
  render({ shown }: Subject) {
    const [env, { actor }] = [shown.env as FeatureEnv, shown.words];
    const { settings } = session;
    const states =
      settings.predicates === "found"
        ? "A small tree of tests on them, called predicates, is grown to predict its actions. Moments that pass the same tests are the same state."
        : "Each is cut into ranges, called predicates, and moments that lie in the same ranges are the same state.";
    const first =
      settings.predicates === "found"
        ? "Move the slider, and see how few states it takes to keep the score."
        : "Pause, and point at the facts after “Here” to see them measured in the picture.";
    const lead = html`${TASKS[env.id]} We know nothing of the agent but what it does. A
      <em>policy graph</em> is a map of its habits, drawn from that alone.`;
    const answers = {
      "What is a state?": `The ${actor} is described by a few numbers. ${states} The graph counts each action taken in each state, and where it leads. ${scales(env)}`,
      "What should I try?": `${first} Ask why the agent did not do something else: the agent itself is tested first, and then the graph answers. The Episode menu says how each episode ends.`,
      "Is the agent really answering?":
        "No. The graph answers in its voice, and reports habits, not motives. It cannot tell two moments in the same state apart, though the agent may. Only an answer marked “Tested on the agent” is the agent’s own.",
      "How far can I trust a graph?": html`Let it play. A stand-in picks each action from the graph alone, in fresh episodes. Scores can be negative, so it is measured by how much of the agent’s lead over random play it keeps. If that is little, the predicates miss something that matters.
        <a href=${compareLink(settings)}>See this agent beside its stand-ins</a>.`,
    };
    return faq("What am I looking at?", answers, lead);
  },
  dispose() {},
});
