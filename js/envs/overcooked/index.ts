export type { Algorithm } from "../../run/agent.js";
export type { TrainingProgress } from "../../run/specs.js";
export { type ProposeOptions, proposePredicates } from "./advice.js";
export type { Addition, Advice, Proposal, ProposalCase, SparePredicate } from "./advice-types.js";
export { checkLayout, type LayoutProblem } from "./check-layout.js";
export { kitchenDesires } from "./desires.js";
export type { Discretizer, PredicateOptions } from "./discretizer.js";
export { type Frame, type FromActionsOptions, Game } from "./game.js";
export { humanGames } from "./human-games.js";
export { type ImportGamesOptions, importGames } from "./import-games.js";
export { Kitchen, type KitchenOptions, kitchenNames, type StepResult } from "./kitchen.js";
export { type AgentName, agentNames, loadAgent } from "./load-agent.js";
export { recordGames } from "./record-games.js";
export { salience, salienceIn } from "./salience.js";
export type {
  Cook,
  Ingredient,
  KitchenObject,
  KitchenObjectInput,
  KitchenState,
  KitchenStateInput,
  Order,
  PlainObject,
  Position,
  Soup,
} from "./state.js";
export {
  type Counterfactual,
  type KitchenEdit,
  type TestedWhyNot,
  type TestWhyNotOptions,
  testWhyNot,
} from "./test-why-not.js";
export { type TrainOptions, train } from "./train.js";
