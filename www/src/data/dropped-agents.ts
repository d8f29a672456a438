// Finds the environment for one dropped agent or a pair, and in a kitchen the rule and the seats.

import { Kitchen, kitchenNames } from "policygraph/overcooked";
import type { Choice, NameIn } from "../../../js/ui/choices.js";
import { type AgentFile, CHOICES, fitIn, PLANE_ORDERS, readAgent } from "../agents/agent-file.js";
import { allKitchens } from "../kitchens/choices.js";
import { adoptKitchen, envTitle, openKitchen } from "../kitchens/registry.js";
import { linkTo, quote } from "../settings/link.js";
import { fullOrders, hasKey, withKeys } from "../storage/layout-text.js";
import { savedItems } from "../storage/saved-items.js";
import type { Dropped, OpeningControls } from "./open-files.js";

type Ask = OpeningControls["ask"];

export interface DroppedLayout {
  readonly title: string;
  readonly text: string;
}

export const COOKING_RULES = [
  { name: "old", title: "By itself, once full" },
  { name: "new", title: "When a cook starts it" },
] as const;

/** Returns the link that shows them. Nothing is saved until every question is answered. */
export async function openAgents(
  dropped: readonly Dropped[],
  layout: DroppedLayout | undefined,
  { ask, signal }: OpeningControls,
): Promise<string> {
  const agents = await Promise.all(
    dropped.map(({ file, kind, weights }) =>
      readAgent(file, kind === "onnx", { weights, subject: subjectOf(file.name, dropped) }),
    ),
  );
  signal.throwIfAborted();
  const outsider = agents.find(({ env }) => env);
  if (!outsider?.env) return openCooks(agents, layout, ask);
  if (layout || agents.length > 1) {
    const what = `${quote(outsider.fileName)} is for ${envTitle(outsider.env)}`;
    throw new RangeError(`${what}, where it plays alone, so open it by itself`);
  }
  const { kitchen, name } = await savedItems.addAgent(outsider, outsider.env);
  return linkTo({ kitchen, agent: name });
}

async function openCooks(
  agents: readonly AgentFile[],
  layout: DroppedLayout | undefined,
  ask: Ask,
): Promise<string> {
  const target = layout
    ? { ...layout, text: await chooseRule(layout.text, agents, ask) }
    : await chooseKitchen(agents, ask);
  const open = () => (typeof target === "string" ? openKitchen(target) : new Kitchen(target.text));
  const seated: AgentFile[] = [];
  for (const agent of await chooseSeats(agents, ask)) {
    seated.push(await chooseOptions(agent, open, ask));
  }
  const kitchen =
    typeof target === "string" ? target : await adoptKitchen(target.title, target.text);
  const names: string[] = [];
  for (const agent of seated) names.push((await savedItems.addAgent(agent, kitchen)).name);
  return linkTo({ kitchen, agent: names[0], partner: names.at(-1) });
}

/** Errors name the file only if it is one of a pair. */
function subjectOf(fileName: string, all: readonly unknown[]): string | undefined {
  return all.length > 1 ? quote(fileName) : undefined;
}

async function firstMisfit(agents: readonly AgentFile[], open: () => Kitchen) {
  for (const agent of agents) {
    const name = subjectOf(agent.fileName, agents);
    const { misfit } = await fitIn(agent, open, name);
    if (misfit !== null) return name ? `for ${name}, ${misfit}` : misfit;
  }
  return null;
}

/** Asks what the model's file leaves in doubt. */
async function chooseOptions(agent: AgentFile, open: () => Kitchen, ask: Ask): Promise<AgentFile> {
  const { orders, hasQValues } = await fitIn(agent, open);
  const name = quote(agent.fileName);
  const planes =
    orders.length > 1
      ? await ask(`The shape of ${name} does not tell: how do its planes lie?`, PLANE_ORDERS)
      : orders[0];
  const question = `${name} seems to give Q-values, not probabilities. What should it take?`;
  const isGreedy = hasQValues && (await ask(question, CHOICES)) === "greedy";
  return {
    ...agent,
    planes: planes as NameIn<typeof PLANE_ORDERS> | undefined,
    choose: isGreedy ? "greedy" : undefined,
  };
}

/**
 * The layout under a cooking rule that suits the agents. Overcooked-AI's layouts seldom give the
 * rule, which its users pass as an argument.
 */
async function chooseRule(layout: string, agents: readonly AgentFile[], ask: Ask) {
  const misfit = await firstMisfit(agents, () => new Kitchen(layout));
  const isStated = hasKey(layout, "old_dynamics");
  if (misfit === null && isStated) return layout;
  const other = underOtherRule(layout);
  const otherMisfit = other ? await firstMisfit(agents, () => new Kitchen(other.text)) : misfit;
  if (!other || otherMisfit !== null) {
    if (misfit === null) return layout;
    throw new RangeError(misfit);
  }
  if (misfit === null) {
    const question = "The files do not say: when does a pot begin to cook?";
    return (await ask(question, COOKING_RULES)) === other.rule.name ? other.text : layout;
  }
  if (isStated) {
    const question = "The layout’s cooking rule does not suit the cook. Change when a pot begins?";
    await ask(question, [other.rule]);
  }
  return other.text;
}

/** Null if the layout orders soups that only a cook could start. */
function underOtherRule(layout: string) {
  const kitchen = new Kitchen(layout);
  const { oldDynamics, grid, state } = kitchen;
  kitchen.dispose();
  const [selfStarting, cookStarted] = COOKING_RULES;
  if (oldDynamics) return { rule: cookStarted, text: withKeys(layout, { old_dynamics: false }) };
  const hasSmallSoups = state.all_orders.some(({ ingredients }) => ingredients.length < 3);
  if (hasSmallSoups && hasKey(layout, "start_all_orders")) return null;
  // The layouts of 2019 list no orders, and any full soup paid.
  const orders = hasSmallSoups ? { start_all_orders: fullOrders(grid) } : {};
  return { rule: selfStarting, text: withKeys(layout, { ...orders, old_dynamics: true }) };
}

/** The only kitchen that fits, the one that a file's name tells, or else the visitor's choice. */
async function chooseKitchen(agents: readonly AgentFile[], ask: Ask): Promise<string> {
  const fitting: Choice[] = [];
  let reason: string | undefined;
  for (const kitchen of allKitchens()) {
    const misfit = await firstMisfit(agents, () => openKitchen(kitchen.name));
    if (misfit === null) fitting.push(kitchen);
    else reason ??= `in ${kitchen.title}: ${misfit}`;
  }
  if (fitting.length === 0) {
    throw new RangeError(
      `it fits no kitchen here, so open it together with its layout (${reason})`,
    );
  }
  // A model may suit many floor plans, but a trained agent that is here already has its kitchen.
  const copies = agents.flatMap(({ onnx, bytes }) => (onnx ? [] : savedItems.copiesOf(bytes)));
  const named = kitchenNames.filter((name) => agents.some((it) => it.fileName.includes(name)));
  const implied = [...copies.map(({ kitchen }) => kitchen), ...(named.length === 1 ? named : [])];
  const obvious = implied.find((wanted) => fitting.some(({ name }) => name === wanted));
  const only = fitting.length === 1 ? fitting[0]?.name : undefined;
  return only ?? obvious ?? ask("In which kitchen should it cook?", fitting);
}

/** In the order of the players. PantheonRL calls player 0 the ego, and its partner the alt. */
async function chooseSeats(agents: readonly AgentFile[], ask: Ask) {
  if (agents.length < 2) return agents;
  const egos = agents.filter(({ fileName }) => /(?<![a-z])ego(?![a-z])/i.test(fileName));
  const choices = agents.map(({ fileName }, index) => ({ name: String(index), title: fileName }));
  const blue =
    egos.length === 1
      ? egos[0]
      : agents[Number(await ask("Which of them is the blue cook, player 0?", choices))];
  return blue === agents[0] ? agents : agents.toReversed();
}
