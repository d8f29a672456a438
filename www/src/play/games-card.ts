import { html } from "lit";
import { kitchenTitle } from "../catalogue.js";
import { download } from "../download.js";
import { type FileButtonProps, fileButton, PRIVACY } from "../parts/file-button.js";
import { counted } from "../words.js";
import { type Entry, entriesAt, forget } from "./logbook.js";
import type { PlaySettings } from "./settings.js";
import type { Sitting } from "./sitting.js";

/** The games behind the visitor's graph, to replay, download or leave out. */
export function gamesCard(
  sitting: Sitting,
  settings: PlaySettings,
  opener: Pick<FileButtonProps, "open" | "onFault">,
) {
  const place = kitchenTitle(settings.kitchen);
  const entries = entriesAt(settings);
  const remove = (entry: Entry) => {
    forget(entry);
    if (sitting.replay?.entry === entry) sitting.newGame();
    else sitting.recount();
  };
  const row = (entry: Entry, index: number) => {
    const { game } = entry;
    const title = `Game ${index + 1}`;
    const action = (verb: string, act: () => void) =>
      html`<button type="button" class="link" aria-label="${verb} ${title}" @click=${act}>${verb}</button>`;
    return html`<li aria-current=${sitting.replay?.entry === entry}>
      <p><b>${title}</b> <span class="quiet">${counted(game.score, "point")} in ${counted(game.steps, "step")}</span></p>
      ${action("Replay", () => {
        sitting.show(entry);
        sitting.playback.play();
      })}
      ${action("Download", () => download(`${place} ${title}`, "json", game.save()))}
      ${action("Remove", () => remove(entry))}
    </li>`;
  };
  return html`<section class="card games">
    <header>
      <h2>Your games as ${settings.seat} in ${place}</h2>
      ${fileButton({ label: "Open a game", accept: ".json", megabytes: 1, ...opener })}
    </header>
    <ul class="items" ?hidden=${entries.length === 0}>${entries.map(row)}</ul>
    <p class="size">
      ${entries.length === 0 ? "Games appear here as you finish them." : "Your graph counts them all."}
      They last until you close or reload the site, so download any that you want to keep. ${PRIVACY}
    </p>
  </section>`;
}
