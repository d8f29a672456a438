// Questions of the form "why didn't you…?", drawn from an agent's own play.

import { recordGames } from "policygraph/overcooked";

const ACTIONS = [0, 1, 2, 3, 4, 5];
const QUESTIONS_PER_GAME = 20;

/**
 * Pairs of a state and an action, from both seats. The action is drawn evenly from those that were
 * neither taken nor the most probable, so each pair needs at least one edit.
 * @param {import("policygraph/overcooked").Kitchen} env
 * @param {import("policygraph").Agent} agent
 * @param {number} count
 */
export async function whyNotQuestions(env, agent, count, seed = 1) {
  const episodes = Math.ceil(count / QUESTIONS_PER_GAME);
  const games = await recordGames({ env, agents: [agent, agent], episodes, seed, workers: 0 });
  const frames = games.flatMap((game) => game.replay().slice(0, -1));
  let random = seed;
  /** @type {<Item>(items: readonly Item[]) => Item} */
  const draw = (items) => {
    random = (random * 48271) % 2147483647;
    const item = items[random % items.length];
    if (item === undefined) throw new RangeError("nothing to draw from");
    return item;
  };
  return Array.from({ length: count }, (_, index) => {
    const [{ state, actions }, player] = [draw(frames), index % 2];
    const policy = agent.probabilities(state, player);
    const excluded = [actions?.[player], policy.indexOf(Math.max(...policy))];
    return { state, player, action: draw(ACTIONS.filter((action) => !excluded.includes(action))) };
  });
}
