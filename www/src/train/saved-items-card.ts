import { html, nothing } from "lit";
import { ref } from "lit/directives/ref.js";
import { repeat } from "lit/directives/repeat.js";
import { isKitchen } from "../../../js/ui/envs.js";
import { counted } from "../../../js/ui/words.js";
import { envTitle, kitchenFacts } from "../kitchens/registry.js";
import { type FileButtonProps, fileButton, PRIVACY } from "../parts/file-button.js";
import { linkTo } from "../settings/link.js";
import { LONGEST_TITLE, type OwnAgent, type OwnItem, savedItems } from "../storage/saved-items.js";
import { downloadItem } from "./files.js";

/** Links to the pages that show an agent at work. */
export function linksFor({ name, kitchen }: OwnAgent) {
  const pair = { kitchen, agent: name, partner: isKitchen(kitchen) ? name : null };
  return {
    watch: linkTo(pair),
    compare: linkTo({ page: "compare", ...pair }),
    play: linkTo({ page: "play", kitchen, partner: name }),
  };
}

export interface SavedItemsHost extends Pick<FileButtonProps, "open" | "onFault"> {
  readonly refresh: () => void;
  /** The kitchen on the drawing board. */
  readonly kitchen: () => string;
  readonly onEdit: (kitchen: string) => void;
  readonly onMove: (orphan: OwnAgent) => void;
  readonly onDelete: (item: OwnItem) => void;
}

/** The visitor's own kitchens and agents. */
export class SavedItemsCard {
  readonly #host: SavedItemsHost;
  /** The name of the item whose title is being typed. */
  #renaming: string | null = null;

  constructor(host: SavedItemsHost) {
    this.#host = host;
  }

  render() {
    const { open, onFault } = this.#host;
    const items = ["kitchen", "agent"].flatMap((kind) =>
      savedItems.items.filter((item) => item.kind === kind),
    );
    const rows = repeat(
      items,
      ({ name }) => name,
      (item) => this.#row(item),
    );
    const keeping = savedItems.persistent
      ? "What you save or train is kept in this browser, and joins the menus of every page."
      : "This browser is not letting the site store anything, so download what you want to keep.";
    return html`<section class="card saved-items">
      <header>
        <h2>Your kitchens and agents</h2>
        ${fileButton({ label: "Open a kitchen or agent", accept: ".layout,.safetensors,.onnx", megabytes: 16, open, onFault })}
      </header>
      ${items.length > 0 ? html`<ul class="items">${rows}</ul>` : nothing}
      <p class="size">${keeping} ${PRIVACY}</p>
    </section>`;
  }

  #row(item: OwnItem) {
    return html`<li>
      ${
        this.#renaming === item.name
          ? this.#titleForm(item)
          : html`<p><b>${item.title}</b> <span class="quiet">${describe(item)}</span></p>`
      }
      ${this.#mainAction(item)}
      <button type="button" class="link rename" aria-label="Rename ${item.title}" @click=${() => this.#setRenaming(item.name)}>Rename</button>
      ${action("Download", item, () => downloadItem(item))}
      ${action("Delete", item, () => this.#host.onDelete(item))}
    </li>`;
  }

  #mainAction(item: OwnItem) {
    const host = this.#host;
    if (item.kind === "kitchen") return action("Edit", item, () => host.onEdit(item.name));
    if (!savedItems.isOrphan(item)) {
      return html`<a href=${linksFor(item).watch} aria-label="Watch ${item.title}">Watch</a>`;
    }
    const label = `Move to ${envTitle(host.kitchen())}`;
    return html`<button type="button" class="link" aria-label="${label}: ${item.title}" @click=${() => host.onMove(item)}>${label}</button>`;
  }

  #titleForm({ name, title }: OwnItem) {
    const close = ({ target }: Event) => {
      (target as Element).closest("li")?.querySelector<HTMLElement>(".rename")?.focus();
      this.#setRenaming(null);
    };
    const onSubmit = (event: SubmitEvent) => {
      event.preventDefault();
      const typed = (event.target as Element).querySelector("input")?.value.trim();
      if (typed) savedItems.rename(name, typed);
      close(event);
    };
    return html`<form @submit=${onSubmit} @keydown=${(event: KeyboardEvent) => event.key === "Escape" && close(event)}>
      <input type="text" aria-label="New name for ${title}" required maxlength=${LONGEST_TITLE} value=${title} ${ref(selectText)} />
      <button class="button">Save name</button>
      <button type="button" class="link" @click=${close}>Keep the old one</button>
    </form>`;
  }

  #setRenaming(name: string | null): void {
    this.#renaming = name;
    this.#host.refresh();
  }
}

function action(verb: string, { title }: OwnItem, act: () => void) {
  return html`<button type="button" class="link" aria-label="${verb} ${title}" @click=${act}>${verb}</button>`;
}

function describe(item: OwnItem): string {
  if (item.kind === "agent") {
    return savedItems.isOrphan(item)
      ? "an agent whose kitchen was deleted"
      : `an agent for ${envTitle(item.kitchen)}`;
  }
  const games = item.games ? ` with ${counted(item.games.length, "recorded game")}` : "";
  const { oldDynamics } = kitchenFacts(item.name);
  return `a kitchen${games}, where ${oldDynamics ? "a full pot starts by itself" : "a cook starts the pot"}`;
}

/** Lit calls this before the input is in the document. */
function selectText(input: Element | undefined): void {
  if (!(input instanceof HTMLInputElement)) return;
  queueMicrotask(() => {
    input.focus();
    input.select();
  });
}
