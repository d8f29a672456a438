// Starts the service worker that keeps the site for use without a network.

import { init } from "policygraph";

/** In milliseconds. */
const POLL_INTERVAL = 500;
/** A page that opens on a long call has its files, and need not be waited for to the end. */
const MOST_POLLS = 60;

/** The worker downloads the whole site, which must not slow what the visitor came to see. */
async function firstViewShown(): Promise<void> {
  await init();
  for (let attempt = 0; attempt < MOST_POLLS; attempt++) {
    await new Promise((resume) => setTimeout(resume, POLL_INTERVAL));
    const busy = document.querySelector("#demo :is(.page-status, progress:not([hidden]))");
    if (!busy && document.querySelector("#demo .card")) return;
  }
}

// Plain HTTP and some private windows allow no service worker, and the site works without one.
if ("serviceWorker" in navigator) {
  firstViewShown()
    .then(() => navigator.serviceWorker.register("./service-worker.js"))
    .catch((error) => console.warn("policygraph is not kept for use offline:", error));
}
