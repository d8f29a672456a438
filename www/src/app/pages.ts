// The site's pages. All but Watch are loaded when first opened.

import { init } from "policygraph";
import type { OnLink } from "../parts/site-page.js";
import { WatchPage } from "../watch/page.js";
import { readLink, writeLink } from "../watch/settings.js";

/** An element that lets go of all its work when it leaves the document. */
export interface Page {
  readonly element: HTMLElement;
  /** Shows what a link's parameters ask for, with any remarks on the link so far. */
  open(link: string, notices: readonly string[]): void;
}

export interface PageEntry {
  readonly name: string;
  readonly title: string;
  readonly tagline: string;
  create(onLink: OnLink): Promise<Page>;
}

export const WATCH: PageEntry = {
  name: "watch",
  title: "Watch",
  tagline:
    "You can’t see inside a cook’s head. But you can count what it does, and ask the counts.",
  async create(onLink) {
    const element = construct("watch-page", WatchPage);
    element.onSettings = (settings) => onLink(writeLink(settings));
    return {
      element,
      open(link, remarks) {
        const { settings, notices } = readLink(link);
        element.open({ settings, notices: [...remarks, ...notices] });
      },
    };
  },
};

export const PAGES: readonly PageEntry[] = [
  WATCH,
  {
    name: "compare",
    title: "Compare",
    tagline: "If the graph has understood the cook, it should be able to take the cook’s place.",
    create: lazy("compare-page", async () => (await import("../compare/page.js")).ComparePage),
  },
  {
    name: "play",
    title: "Play",
    tagline: "Cook with an agent and ask what it is up to. Then meet the graph of your own habits.",
    create: lazy("play-page", async () => (await import("../play/page.js")).PlayPage),
  },
  {
    name: "experiments",
    title: "Experiments",
    tagline:
      "How much must a graph see to stand in for a cook? The paper’s study, run in this tab.",
    create: lazy(
      "experiments-page",
      async () => (await import("../experiments/page.js")).ExperimentsPage,
    ),
  },
  {
    name: "train",
    title: "Train",
    tagline:
      "Draw a kitchen, let an agent teach itself to cook there, then find out what it learned.",
    create: lazy("train-page", async () => (await import("../train/page.js")).TrainPage),
  },
  {
    name: "data",
    title: "Your data",
    tagline:
      "Any agent that leaves a log can be explained. Drop yours here, or start from a sample.",
    create: lazy("data-page", async () => (await import("../data/page.js")).DataPage),
  },
];

function construct<Element extends HTMLElement>(tag: string, type: new () => Element): Element {
  if (!customElements.get(tag)) customElements.define(tag, type);
  return new type();
}

type PageElement = HTMLElement & Pick<Page, "open"> & { onLink: OnLink };

/** A page's code or the engine did not arrive. The cause is in the browser's terms. */
export class LoadError extends Error {}

/** Such a page may use the engine from its first line. */
function lazy(tag: string, load: () => Promise<new () => PageElement>): PageEntry["create"] {
  return async (onLink) => {
    const [type] = await Promise.all([load(), init()]).catch((cause) => {
      throw new LoadError(`${tag} could not be loaded`, { cause });
    });
    const element = construct(tag, type);
    element.onLink = onLink;
    return { element, open: (link, notices) => element.open(link, notices) };
  };
}
