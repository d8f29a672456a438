import type { EnvSpec } from "../../run/specs.js";

/** A kitchen as plain data, which saved games and graphs record. */
export interface KitchenSpec {
  readonly name: string | null;
  readonly layout: string;
  readonly oldDynamics?: boolean | null | undefined;
  readonly horizon?: number | null | undefined;
  readonly overrides?: Readonly<Record<string, unknown>>;
}

export function envSpec(kitchen: KitchenSpec): EnvSpec {
  return { id: "overcooked", options: kitchen };
}
