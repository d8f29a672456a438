// Kitchens and agents as files.

import { PolicyGraphError } from "policygraph";
import { loadAgent } from "policygraph/overcooked";
import { adoptKitchen, openKitchen, readLayout } from "../catalogue.js";
import { allKitchens } from "../choices.js";
import { download } from "../download.js";
import { holding } from "../holdings.js";
import { titleOfFile } from "../parts/file-button.js";
import { type OwnItem, shelf } from "../shelf.js";

export function downloadItem(item: OwnItem): void {
  if (item.kind === "kitchen") download(item.title, "layout", item.layout);
  else download(item.title, item.onnx ? "onnx" : "safetensors", item.bytes);
}

/** Puts a kitchen or an agent on the shelf, and returns the name of the kitchen concerned. */
export async function openFile(file: File, currentKitchen: string): Promise<string> {
  return file.name.endsWith(".safetensors")
    ? openAgentFile(file, currentKitchen)
    : adoptKitchen(titleOfFile(file), await readLayout(file));
}

/** The agent goes to the first kitchen that it fits. */
async function openAgentFile(file: File, currentKitchen: string): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  for (const kitchen of [currentKitchen, ...allKitchens().map(({ name }) => name)]) {
    try {
      await holding(async (keep) => keep(await loadAgent(bytes, keep(openKitchen(kitchen)))));
    } catch (error) {
      if (error instanceof PolicyGraphError && error.code === "mismatch") continue;
      throw error;
    }
    await shelf.addAgent(titleOfFile(file), kitchen, bytes);
    return kitchen;
  }
  throw new RangeError(
    "it was trained in a kitchen that is not here, so open that kitchen’s file first",
  );
}
