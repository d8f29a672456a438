// What the page can explain: a sample, or what the visitor has opened.

import type { Choice } from "../../../js/ui/choices.js";
import { fetchAsset } from "./fetch-asset.js";

/** By an action's name, what follows "I will". */
export type Words = Readonly<Record<string, string>>;

export interface Source extends Choice {
  /** A saved graph has no columns to choose from. */
  readonly kind: "traces" | "graph";
  /** The name of its exported files, without an extension. */
  readonly stem: string;
  /** A log has only the actions' names. */
  readonly phrases?: Words;
  /** By a built-in environment's feature, its column, where a sample has another name for it. */
  readonly columnsOfFeatures?: Readonly<Record<string, string>>;
  /** The decimal mark, where the visitor had to say which it is. */
  readonly decimal?: "." | "," | undefined;
  read(): Promise<Blob>;
}

function sample(name: string, title: string, address: URL, phrases: Source["phrases"]): Source {
  const read = () => fetchAsset("the sample", address);
  return { name, title, kind: "traces", stem: name, phrases, read };
}

export const SAMPLES: readonly Source[] = [
  {
    ...sample(
      "cartpole",
      "Sample: balancing a pole",
      new URL("../../../data/traces/cartpole.csv", import.meta.url),
      { 0: "push left", 1: "push right" },
    ),
    columnsOfFeatures: { pole_spin: "pole_angular_velocity" },
  },
  sample(
    "taxi",
    "Sample: driving a taxi",
    new URL("../../../data/traces/taxi.csv", import.meta.url),
    {
      north: "go north",
      south: "go south",
      east: "go east",
      west: "go west",
      pickup: "pick up",
      dropoff: "drop off",
    },
  ),
  sample(
    "tictactoe",
    "Sample: tic-tac-toe",
    new URL("../../../data/traces/tictactoe_aec.csv", import.meta.url),
    Object.fromEntries(Array.from({ length: 9 }, (_, cell) => [cell, `take cell ${cell}`])),
  ),
  sample(
    "pursuit",
    "Sample: three pursuers",
    new URL("../../../data/traces/pursuit_parallel.csv", import.meta.url),
    { 0: "step to x−1", 1: "step to x+1", 2: "step to y+1", 3: "step to y−1", 4: "stay still" },
  ),
];
