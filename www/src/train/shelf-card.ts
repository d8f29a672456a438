import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { kitchenTitle } from "../catalogue.js";
import { linkTo } from "../link.js";
import { type FileButtonProps, fileButton, PRIVACY } from "../parts/file-button.js";
import { type OwnAgent, type OwnItem, shelf } from "../shelf.js";
import { counted } from "../words.js";
import { downloadItem } from "./files.js";

/** Links to the pages that show an agent at work. */
export function linksFor({ name, kitchen }: OwnAgent) {
  const pair = { kitchen, agent: name, partner: name };
  return {
    watch: linkTo(pair),
    compare: linkTo({ page: "compare", ...pair }),
    play: linkTo({ page: "play", kitchen, partner: name }),
  };
}

export interface ShelfProps extends Pick<FileButtonProps, "open" | "onFault"> {
  readonly onEdit: (kitchen: string) => void;
  readonly onDelete: (item: OwnItem) => void;
}

function confirmDeletion(item: OwnItem): boolean {
  const agents = shelf.agents.filter(({ kitchen }) => kitchen === item.name).length;
  const company = agents > 0 ? ` and its ${counted(agents, "agent")}` : "";
  return confirm(`Delete “${item.title}”${company}? This cannot be undone.`);
}

/** The visitor's own kitchens and agents. */
export function shelfCard({ onEdit, onDelete, ...opener }: ShelfProps) {
  const items = [...shelf.kitchens, ...shelf.agents];
  const row = (item: OwnItem) => {
    const action = (verb: string, act: () => void) =>
      html`<button type="button" class="link" aria-label="${verb} ${item.title}" @click=${act}>${verb}</button>`;
    return html`<li>
      <p>
        <b>${item.title}</b>
        <span class="quiet">${item.kind === "agent" ? `an agent for ${kitchenTitle(item.kitchen)}` : "a kitchen"}</span>
      </p>
      ${
        item.kind === "agent"
          ? html`<a href=${linksFor(item).watch} aria-label="Watch ${item.title}">Watch</a>`
          : action("Edit", () => onEdit(item.name))
      }
      ${action("Download", () => downloadItem(item))}
      ${action("Delete", () => confirmDeletion(item) && onDelete(item))}
    </li>`;
  };
  const keeping = shelf.lasting
    ? "What you save or train is kept in this browser, and joins the menus of every page."
    : "This browser is not letting the site store anything, so download what you want to keep.";
  return html`<section class="card shelf">
    <header>
      <h2>Your kitchens and agents</h2>
      ${fileButton({ label: "Open a kitchen or agent", accept: ".layout,.safetensors", megabytes: 16, ...opener })}
    </header>
    ${items.length > 0 ? html`<ul class="items">${repeat(items, ({ name }) => name, row)}</ul>` : nothing}
    <p class="size">${keeping} ${PRIVACY}</p>
  </section>`;
}
