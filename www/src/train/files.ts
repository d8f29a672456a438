// Kitchens and agents as files.

import { identifyFile } from "policygraph";
import { Kitchen } from "policygraph/overcooked";
import { type AgentFile, misfitOf } from "../kitchens/agent-file.js";
import { allKitchens } from "../kitchens/choices.js";
import { inPageTerms } from "../kitchens/errors.js";
import { adoptKitchen, openKitchen, overridesOf, readLayout } from "../kitchens/registry.js";
import { titleOfFile } from "../parts/file-button.js";
import { download } from "../storage/download.js";
import { withKeys } from "../storage/layout-text.js";
import { type OwnAgent, type OwnItem, savedItems } from "../storage/saved-items.js";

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

/** Saves a kitchen or an agent, unless it is saved. Returns its name and its kitchen's. */
export async function openFile(
  file: File,
  currentKitchen: string,
): Promise<{ name: string; kitchen: string }> {
  const title = titleOfFile(file);
  const kind = await inPageTerms("the file", () => identifyFile(file));
  if (kind === "agent" || kind === "onnx") {
    const bytes = new Uint8Array(await file.arrayBuffer());
    return openAgentFile({ title, bytes, onnx: kind === "onnx" }, currentKitchen);
  }
  if (kind !== "layout") {
    const advice = kind ? "; open it on Your data" : "";
    throw new RangeError(`it is neither a kitchen’s layout nor an agent${advice}`);
  }
  const layout = await inPageTerms("the layout", () => readLayout(file));
  const name = await adoptKitchen(title, layout);
  return { name, kitchen: name };
}

/** The agent goes to the first kitchen that it fits. */
async function openAgentFile(agent: AgentFile, currentKitchen: string): Promise<OwnAgent> {
  const known = savedItems.copiesOf(agent.bytes).find((copy) => !savedItems.isOrphan(copy));
  if (known) return known;
  for (const kitchen of [currentKitchen, ...allKitchens().map(({ name }) => name)]) {
    if ((await misfitOf(agent, () => openKitchen(kitchen))) !== null) continue;
    return savedItems.addAgent(agent.title, kitchen, agent.bytes, agent.onnx);
  }
  throw new RangeError(
    "it was trained in a kitchen that is not here, so open that kitchen’s file first",
  );
}

/** Gives an orphan a kitchen. Returns why it does not fit there, or null. */
export async function moveAgent(agent: OwnAgent, kitchen: string): Promise<string | null> {
  const misfit = await misfitOf(agent, () => openKitchen(kitchen));
  if (misfit === null) await savedItems.addAgent(agent.title, kitchen, agent.bytes, agent.onnx);
  return misfit;
}
