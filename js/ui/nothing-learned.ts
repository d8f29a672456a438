import type { PolicyGraphError } from "policygraph";

/** Whether `learn` failed because no test helps, as for an agent that plays at random or never varies. */
export function isNothingLearned(error: unknown): boolean {
  return (error as Partial<PolicyGraphError> | null)?.code === "empty-graph";
}
