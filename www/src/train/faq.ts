const WOBBLE = "Why does the curve wobble?";
const WHY_EXPLAIN = "Why explain an agent that I trained myself?";
const METHOD =
  "The method is called proximal policy optimisation (PPO), and it runs on your own processor.";

export const KITCHEN_FAQ = {
  "What happens when I press Train?": `A small neural network plays both cooks, at first at random. After every batch of games it is nudged towards the moves that led to soup. ${METHOD}`,
  [WOBBLE]:
    "Each point is the average of the last few whole games, and the agent keeps trying new things as it learns. The same kitchen, steps and seed always give the same agent. Another seed may settle on quite another routine.",
  "What makes an interesting kitchen?":
    "Wall the cooks apart, with the onions on one side and the pot on the other, and they must learn to pass things over a counter. Or give them one narrow corridor. Long walks make soup rare, so a large kitchen needs more steps.",
  [WHY_EXPLAIN]:
    "Because training gave you thousands of weights, and no account of them. Nobody told the agent who fetches the dishes. Its policy graph shows the routine that it settled on.",
};

export const TASK_FAQ = {
  "What happens when I press Train?": `A small neural network turns the numbers that it sees into an action, at first at random. After every batch of steps it is nudged towards the actions that led to a better score. ${METHOD}`,
  [WOBBLE]:
    "Each point is the average of the last few episodes, in which the agent keeps trying new things. Once trained it always takes its best action, so its final score may differ from the curve’s end. The same steps and seed always give the same agent.",
  "What is a good score?":
    "These environments follow Gymnasium’s, which sets a mark for each: an average of 475 in CartPole, −110 in MountainCar and 200 in LunarLander. Higher is better, also below zero. An agent that falls short is worth questioning too, so try the fewest steps.",
  [WHY_EXPLAIN]:
    "Because training gave you thousands of weights, and no account of them. Nobody told the agent when to do what. Its policy graph shows the habits that it settled on.",
};
