import { readLink, writeLink } from "./settings.js";
import { WatchPage } from "./watch-page.js";

/** In milliseconds. Browsers refuse to rewrite the address at the pace of a dragged slider. */
const ADDRESS_DELAY = 150;

customElements.define("watch-page", WatchPage);
const page = new WatchPage();
document.querySelector("#demo")?.replaceChildren(page);

let link = "";
let rewrite: ReturnType<typeof setTimeout> | undefined;

page.onSettings = (settings) => {
  if (writeLink(settings) === link) return;
  link = writeLink(settings);
  clearTimeout(rewrite);
  rewrite = setTimeout(() => history.replaceState(null, "", link), ADDRESS_DELAY);
};

function followLink(): void {
  link = "";
  clearTimeout(rewrite);
  page.open(readLink(location.hash));
}

addEventListener("hashchange", followLink);
followLink();
