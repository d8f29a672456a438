// Kitchens and agents as files.

import { identifyFile } from "policygraph";
import { Kitchen } from "policygraph/overcooked";
import { type AgentFile, fitIn, readAgent } from "../agents/agent-file.js";
import { NoEnvironmentError } from "../agents/model-errors.js";
import { allKitchens } from "../kitchens/choices.js";
import { inPageTerms } from "../kitchens/errors.js";
import { adoptKitchen, openKitchen, overridesOf, readLayout } from "../kitchens/registry.js";
import { titleOfFile } from "../parts/file-button.js";
import { download } from "../storage/download.js";
import { withKeys } from "../storage/layout-text.js";
import { type OwnAgent, type OwnItem, savedItems } from "../storage/saved-items.js";

interface Opened extends Pick<OwnAgent, "name" | "kitchen"> {
  /** What was guessed about a model. */
  readonly doubts?: readonly string[];
}

export function downloadItem(item: OwnItem): void {
  if (item.kind === "kitchen") download(item.title, "layout", layoutFile(item.name));
  else download(item.title, item.onnx ? "onnx" : "safetensors", item.bytes);
}

/** A kitchen's layout, with the rules that came from its recorded games written into it. */
export function layoutFile(name: string): string {
  const kitchen = openKitchen(name);
  const { layout, oldDynamics } = kitchen;
  kitchen.dispose();
  const text = withKeys(layout, overridesOf(name) ?? {});
  try {
    const asWritten = new Kitchen(text);
    asWritten.dispose();
    if (asWritten.oldDynamics === oldDynamics) return text;
  } catch {
    // Its orders may be valid only under the rule of its games.
  }
  return withKeys(text, { old_dynamics: oldDynamics });
}

/** Saves a kitchen or an agent, unless it is saved. Returns its name and its environment's. */
export async function openFile(file: File, currentKitchen: string): Promise<Opened> {
  const kind = await inPageTerms("the file", () => identifyFile(file));
  if (kind === "agent" || kind === "onnx") {
    const agent = await readAgent(file, kind === "onnx").catch((error) => {
      if (!(error instanceof NoEnvironmentError)) throw error;
      throw new RangeError(`${error.message}. Your data can explain it from a log of its steps`);
    });
    return openAgentFile(agent, currentKitchen);
  }
  if (kind !== "layout") {
    const advice = kind ? "; open it on Your data" : "";
    throw new RangeError(`it is neither a kitchen’s layout nor an agent${advice}`);
  }
  const layout = await inPageTerms("the layout", () => readLayout(file));
  const name = await adoptKitchen(titleOfFile(file), layout);
  return { name, kitchen: name };
}

/** An agent for a kitchen goes to the first that it fits. */
async function openAgentFile(agent: AgentFile, currentKitchen: string): Promise<Opened> {
  const known = savedItems.copiesOf(agent.bytes).find((copy) => !savedItems.isOrphan(copy));
  if (known) return known;
  if (agent.env) return savedItems.addAgent(agent, agent.env);
  for (const kitchen of [currentKitchen, ...allKitchens().map(({ name }) => name)]) {
    const { misfit, orders, hasQValues } = await fitIn(agent, () => openKitchen(kitchen));
    if (misfit !== null) continue;
    const doubts = [
      hasQValues && "Its scores look like Q-values, yet its actions are drawn at random by them.",
      orders.length > 1 && "Its planes are read as width by height, which JaxMARL’s are not.",
    ].filter((doubt) => doubt !== false);
    return { ...(await savedItems.addAgent({ ...agent, planes: orders[0] }, kitchen)), doubts };
  }
  throw new RangeError(
    "it was trained in a kitchen that is not here, so open that kitchen’s file first",
  );
}

/** Gives an orphan a kitchen. Returns why it does not fit there, or null. */
export async function moveAgent(agent: OwnAgent, kitchen: string): Promise<string | null> {
  const { misfit, orders } = await fitIn(agent, () => openKitchen(kitchen));
  if (misfit !== null) return misfit;
  if (orders[0] === "height-width") return "its width and height are the other way round";
  await savedItems.addAgent(agent, kitchen);
  return null;
}
