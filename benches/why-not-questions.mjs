// Questions of the form "why didn't you…?", drawn from an agent's own play.

import { recordGames, testWhyNot } from "policygraph/overcooked";

const ACTIONS = [0, 1, 2, 3, 4, 5];
const [STAY, INTERACT] = [4, 5];
const QUESTIONS_PER_GAME = 20;

/** @typedef {import("policygraph/overcooked").Kitchen} Kitchen */
/** @typedef {import("policygraph/overcooked").KitchenState} KitchenState */
/** @typedef {readonly [import("policygraph").Agent, import("policygraph").Agent]} Pair */

/**
 * Pairs of a state and an action, from both seats. The action is drawn evenly from those `among`
 * that were neither taken nor the most probable, so each pair needs at least one edit.
 * @param {Kitchen} env
 * @param {Pair} agents
 * @param {number} count
 */
export async function whyNotQuestions(env, agents, count, among = ACTIONS, seed = 1) {
  const episodes = Math.ceil(count / QUESTIONS_PER_GAME);
  const games = await recordGames({ env, agents, episodes, seed, workers: 0 });
  const frames = games.flatMap((game) => game.replay().slice(0, -1));
  let random = seed;
  /** @type {<Item>(items: readonly Item[]) => Item} */
  const draw = (items) => {
    random = (random * 48271) % 2147483647;
    const item = items[random % items.length];
    if (item === undefined) throw new RangeError("nothing to draw from");
    return item;
  };
  /** @type {{ state: KitchenState, agent: Pair[0], player: number, action: number }[]} */
  const questions = [];
  while (questions.length < count) {
    const [{ state, actions }, player] = [draw(frames), questions.length % 2];
    const agent = agents[player === 0 ? 0 : 1];
    const policy = agent.probabilities(state, player);
    const excluded = [actions?.[player], policy.indexOf(Math.max(...policy))];
    const open = among.filter((action) => !excluded.includes(action));
    if (open.length > 0) questions.push({ state, agent, player, action: draw(open) });
  }
  return questions;
}

/**
 * Whether interacting leaves the kitchen otherwise than staying does, by stepping the kitchen itself.
 * @param {Kitchen} env
 * @param {KitchenState} state
 * @param {number} player
 */
export function interactHasEffect(env, state, player) {
  const after = (/** @type {number} */ action) => {
    env.reset({ state });
    env.step(state.players.map((_, seat) => (seat === player ? action : STAY)));
    return JSON.stringify([env.state.players, env.state.objects]);
  };
  return after(INTERACT) !== after(STAY);
}

/**
 * Puts "Why didn't you interact?" with the default options. Each share is of the questions, of the
 * first answers, or of all that are listed.
 * @param {Kitchen} env
 * @param {Pair} agents
 * @param {number} count
 */
export async function askWhyNotInteract(env, agents, count) {
  const answers = [];
  for (const { state, agent, player } of await whyNotQuestions(env, agents, count, [INTERACT])) {
    const { alternatives } = await testWhyNot(INTERACT, state, { env, agent, player });
    answers.push(
      alternatives.map((it) => ({ ...it, works: interactHasEffect(env, it.state, player) })),
    );
  }
  const [first, listed] = [answers.flatMap((it) => it.slice(0, 1)), answers.flat()];
  /** @type {(among: typeof first, holds: (it: (typeof first)[number]) => unknown) => number} */
  const share = (among, holds) => among.filter(holds).length / among.length;
  return {
    answered: first.length / count,
    firstWithEffect: share(first, (it) => it.works),
    listedWithEffect: share(listed, (it) => it.works),
    firstFamiliar: share(first, (it) => it.familiar),
    firstWithMajority: share(first, (it) => it.probability >= 0.6),
    firstMovesCook: share(first, (it) => it.movesCook),
  };
}
