export type { Discretizer, PredicateOptions } from "./discretizer.js";
export { type Frame, Game } from "./game.js";
export { humanGames } from "./human-games.js";
export { Kitchen, type KitchenOptions, kitchenNames, type StepResult } from "./kitchen.js";
export { type AgentName, loadAgent } from "./load-agent.js";
export { recordGames } from "./record-games.js";
export type * from "./state.js";
