// Keeps one whole edition of the site, so that it opens without a network.

/// <reference lib="webworker" />

export {};

declare const self: ServiceWorkerGlobalScope;
/** Both come from plugins/service-worker.ts. */
declare const FILES: readonly string[];
declare const EDITION: string;

/** In milliseconds. A network that is there but never answers is as good as none. */
const LONGEST_WAIT = 3000;

const { scope } = self.registration;
/** Caches belong to the whole origin, which other sites, and other copies of this one, may share. */
const cachePrefix = `policygraph ${scope} `;
const cacheName = cachePrefix + EDITION;
const addresses = new Set(FILES.map((file) => new URL(file, scope).href));
/** These have a hash in their name, so they never change. */
const isPermanent = (address: string) => address.startsWith(`${scope}assets/`);

self.addEventListener("install", (event) => event.waitUntil(keepEdition()));
self.addEventListener("activate", (event) => event.waitUntil(replaceOtherEditions()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.replace(/[?#].*/, "");
  const address = path === scope ? `${scope}index.html` : path;
  if (request.method !== "GET" || !addresses.has(address)) return;
  event.respondWith((isPermanent(address) ? keptFirst : networkFirst)(request, address));
});

/** All or nothing: if a file is missing, the edition before stays in use. */
async function keepEdition(): Promise<void> {
  const requests = [...addresses].map(
    (address) => new Request(address, { cache: isPermanent(address) ? "default" : "no-cache" }),
  );
  await (await caches.open(cacheName)).addAll(requests);
  await self.skipWaiting();
}

async function replaceOtherEditions(): Promise<void> {
  for (const name of await caches.keys()) {
    if (name.startsWith(cachePrefix) && name !== cacheName) await caches.delete(name);
  }
  await self.clients.claim();
}

function kept(address: string): Promise<Response | undefined> {
  return caches.match(address, { cacheName, ignoreVary: true });
}

async function keptFirst(request: Request, address: string): Promise<Response> {
  return (await kept(address)) ?? fetch(request);
}

/** So a visitor who is online sees a new deployment at once, and not on the visit after. */
async function networkFirst(request: Request, address: string): Promise<Response> {
  const fetched = fetch(request, { cache: "no-cache" });
  const answer = await Promise.race([
    fetched.catch(() => undefined),
    new Promise<undefined>((giveUp) => setTimeout(giveUp, LONGEST_WAIT)),
  ]);
  if (answer && answer.status < 500) return answer;
  const copy = await kept(address);
  // Some hosts redirect index.html, and browsers refuse such a response as a page.
  return copy ? new Response(copy.body, copy) : fetched;
}
