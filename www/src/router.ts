import { html, render } from "lit";
import { messageOf } from "./job.js";
import { quote } from "./link.js";
import { PAGES, type Page, type PageEntry, WATCH } from "./pages.js";

/** In milliseconds. Browsers refuse to rewrite the address at the pace of a dragged slider. */
const ADDRESS_DELAY = 150;

export interface Frame {
  readonly outlet: HTMLElement;
  readonly menu: HTMLElement;
  readonly tagline: HTMLElement;
}

/** Shows the page that the address names, and keeps the address in step with that page. */
export class Router {
  readonly #frame: Frame;
  readonly #homeTitle = document.title;
  /** Where each page was left, so that the menu leads back there. */
  readonly #links = new Map<PageEntry, string>();
  #shown: { entry: PageEntry; page: Promise<Page> } | null = null;
  #rewrite: ReturnType<typeof setTimeout> | undefined;

  constructor(frame: Frame) {
    this.#frame = frame;
  }

  async follow(): Promise<void> {
    clearTimeout(this.#rewrite);
    const { hash } = location;
    const { entry, link, notices } = route(hash);
    this.#links.set(entry, addressOf(entry, link));
    const shown = this.#shown?.entry === entry ? this.#shown : this.#turnTo(entry);
    this.#drawMenu();
    try {
      const page = await shown.page;
      if (this.#shown !== shown || location.hash !== hash) return;
      if (!page.element.isConnected) this.#frame.outlet.replaceChildren(page.element);
      page.open(link, notices);
    } catch (error) {
      if (this.#shown !== shown) return;
      this.#say("alert", `${entry.title} could not be opened: ${messageOf(error)}`);
      this.#shown = null;
    }
  }

  #turnTo(entry: PageEntry) {
    if (this.#shown) scrollTo(0, 0);
    this.#say("status", "Opening…");
    this.#frame.tagline.textContent = entry.tagline;
    document.title = entry === WATCH ? this.#homeTitle : `${entry.title} · policygraph`;
    document.body.dataset.page = entry.name;
    this.#shown = { entry, page: entry.create((link) => this.#record(entry, link)) };
    return this.#shown;
  }

  #say(role: "status" | "alert", text: string): void {
    const card = document.createElement("p");
    this.#frame.outlet.replaceChildren(
      Object.assign(card, { className: "card opening", role, textContent: text }),
    );
  }

  #record(entry: PageEntry, link: string): void {
    const address = addressOf(entry, link);
    if (this.#shown?.entry !== entry || this.#links.get(entry) === address) return;
    this.#links.set(entry, address);
    this.#drawMenu();
    const { hash } = location;
    clearTimeout(this.#rewrite);
    this.#rewrite = setTimeout(() => {
      // A link may have been followed a moment ago, with its event still to come.
      if (location.hash === hash) history.replaceState(null, "", address);
    }, ADDRESS_DELAY);
  }

  #drawMenu(): void {
    const items = PAGES.map(
      (entry) => html`<a
        href=${this.#links.get(entry) ?? addressOf(entry, "#")}
        aria-current=${entry === this.#shown?.entry ? "page" : "false"}
      >${entry.title}</a>`,
    );
    render(items, this.#frame.menu);
  }
}

function route(hash: string): { entry: PageEntry; link: string; notices: string[] } {
  const parameters = new URLSearchParams(hash.slice(1));
  const name = parameters.get("page") ?? WATCH.name;
  parameters.delete("page");
  const entry = PAGES.find((page) => page.name === name);
  if (entry) return { entry, link: `#${parameters}`, notices: [] };
  const names = PAGES.map((page) => page.name).join(", ");
  const notice = `The link’s page is ${quote(name)}, but must be one of ${names}. Watch is shown.`;
  return { entry: WATCH, link: "#", notices: [notice] };
}

function addressOf(entry: PageEntry, link: string): string {
  if (entry === WATCH) return link;
  return `#page=${entry.name}${link === "#" ? "" : `&${link.slice(1)}`}`;
}
