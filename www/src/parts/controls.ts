import { html } from "lit";
import { allAgents, allKitchens, allSubjects, PREDICATE_SETS, SEATS } from "../choices.js";
import { LARGEST_SEED } from "../link.js";
import type { Settings } from "../settings.js";
import type { Study } from "../study.js";
import { selectField } from "./select.js";

export type Choose = (changes: Partial<Settings>) => void;

/** The choices that decide whose graph is shown. */
export function controls(settings: Settings, study: Study | null, choose: Choose) {
  const subjects = allSubjects().map((subject) =>
    subject.name === "human" && study?.humanGames.length === 0
      ? { ...subject, title: "No human games here", disabled: true }
      : subject,
  );
  const seats = SEATS.slice(0, study?.kitchen.players);
  return html`<div class="controls" role="group" aria-label="What to watch">
    ${selectField("Kitchen", allKitchens(), settings.kitchen, (kitchen) => choose({ kitchen }))}
    ${selectField("Watch", subjects, settings.subject, (subject) => choose({ subject }))}
    ${settings.subject === "human" ? gameField(settings, study, choose) : agentFields(settings, choose)}
    ${selectField("Seat", seats, settings.seat, (seat) => choose({ seat }))}
    ${selectField("What the graph can see", PREDICATE_SETS, settings.predicates, (predicates) =>
      choose({ predicates }),
    )}
  </div>`;
}

function gameField(settings: Settings, study: Study | null, choose: Choose) {
  const games = (study?.humanGames ?? []).map(({ id, score }, index) => ({
    name: String(id),
    title: `No. ${index + 1}, ${score} points`,
  }));
  return selectField("Game", games, settings.game, (game) => choose({ game }));
}

function agentFields(settings: Settings, choose: Choose) {
  const onSeed = ({ target }: Event) => {
    const input = target as HTMLInputElement;
    if (input.reportValidity()) choose({ seed: input.valueAsNumber });
  };
  return html`
    ${selectField("Partner", allAgents(), settings.partner, (partner) => choose({ partner }))}
    <label class="field seed">
      <span>Seed</span>
      <input type="number" required min="0" max=${LARGEST_SEED} .value=${String(settings.seed)} @change=${onSeed} />
    </label>
  `;
}
