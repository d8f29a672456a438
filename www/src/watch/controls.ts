import { html, nothing } from "lit";
import { type Choice, SEATS } from "../../../js/ui/choices.js";
import { selectField } from "../../../js/ui/select.js";
import { allAgents, allKitchens, HUMAN } from "../kitchens/choices.js";
import { hasGames } from "../kitchens/registry.js";
import { predicatesField, seedField } from "../parts/fields.js";
import { savedItems } from "../storage/saved-items.js";
import type { Settings } from "./settings.js";
import type { Subject } from "./subject.js";

export type Choose = (changes: Partial<Settings>) => void;

/** The choices that decide whose graph is shown. */
export function controls(settings: Settings, subject: Subject | null, choose: Choose) {
  const agents = subject?.agentChoices ?? allAgents();
  const subjects = [recordedSubject(settings, subject), ...agents];
  const seats = SEATS.slice(0, subject?.kitchen.players);
  return html`<div class="controls" role="group" aria-label="What to watch">
    ${selectField("Kitchen", allKitchens(), settings.kitchen, (kitchen) => choose({ kitchen }))}
    ${selectField("Watch", subjects, settings.agent, (agent) => choose({ agent }))}
    ${settings.agent === "human" ? gameField(settings, subject, choose) : agentFields(settings, agents, choose)}
    ${selectField("Seat", seats, settings.seat, (seat) => choose({ seat }))}
    ${predicatesField(settings.predicates, choose)} ${additions(settings, choose)}
  </div>`;
}

function recordedSubject({ kitchen }: Settings, subject: Subject | null): Choice {
  if (subject && !hasGames(kitchen))
    return { ...HUMAN, title: "No human games here", disabled: true };
  const isBrought = savedItems.kitchens.some(({ name, games }) => name === kitchen && games);
  return isBrought ? { ...HUMAN, title: "The recorded games" } : HUMAN;
}

function additions({ extra }: Settings, choose: Choose) {
  if (!extra) return nothing;
  return html`<button type="button" class="button additions" title=${extra.join(", ")}
    @click=${() => choose({ extra: null })}>Remove ${extra.length} added</button>`;
}

function gameField(settings: Settings, subject: Subject | null, choose: Choose) {
  const games = (subject && !subject.run ? subject.games : []).map(({ id, score }, index) => ({
    name: String(id),
    title: `No. ${index + 1}, ${score} points`,
  }));
  return selectField("Game", games, settings.game, (game) => choose({ game }));
}

function agentFields(settings: Settings, agents: readonly Choice[], choose: Choose) {
  return html`
    ${selectField("Partner", agents, settings.partner, (partner) => choose({ partner }))}
    ${seedField(settings.seed, choose)}
  `;
}
