import type { Subject } from "./subject.js";

/** In the order of the players. */
export const SEATS = ["blue", "green", "orange", "purple"] as const;

const AGENT_TITLES: Record<Subject["agent"], string> = {
  human: "a real person",
  ppo: "PPO agent",
  gail: "GAIL agent",
  "ppo-with-gail": "PPO with GAIL",
  scripted: "scripted",
  random: "random",
};

export function titleOf({ agent, player }: Subject): string {
  return `${capitalised(SEATS[player] ?? "")} cook: ${AGENT_TITLES[agent]}`;
}

function capitalised(text: string): string {
  return text.replace(/^./, (initial) => initial.toUpperCase());
}
