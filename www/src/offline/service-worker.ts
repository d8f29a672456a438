// Keeps one whole version of the site, so that it opens without a network.

/// <reference lib="webworker" />

export {};

declare const self: ServiceWorkerGlobalScope;
/** Both come from plugins/service-worker.ts. */
declare const FILES: readonly string[];
declare const VERSION: string;

/** In milliseconds. A network that is there but never answers is as good as none. */
const LONGEST_WAIT = 3000;

const { scope } = self.registration;
/** Caches belong to the whole origin, which other sites, and other copies of this one, may share. */
const cachePrefix = `policygraph ${scope} `;
const cacheName = cachePrefix + VERSION;
const addresses = new Set(FILES.map((file) => new URL(file, scope).href));
/** These have a hash in their name, so they never change. */
const isPermanent = (address: string) => address.startsWith(`${scope}assets/`);

self.addEventListener("install", (event) => event.waitUntil(precache()));
self.addEventListener("activate", (event) => event.waitUntil(deleteOldCaches()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = fileAt(request.url.replace(/[?#].*/, ""));
  if (request.method !== "GET" || !address) return;
  event.respondWith((isPermanent(address) ? cacheFirst : networkFirst)(request, address));
});

/** The file that a static server would answer with. Some also serve pages without `.html`. */
function fileAt(path: string): string | undefined {
  const endings = path.endsWith("/") ? ["index.html"] : ["", ".html", "/index.html"];
  return endings.map((ending) => path + ending).find((address) => addresses.has(address));
}

/** All or nothing: if a file is missing, the previous version stays in use. */
async function precache(): Promise<void> {
  const requests = [...addresses].map(
    (address) => new Request(address, { cache: isPermanent(address) ? "default" : "no-cache" }),
  );
  await (await caches.open(cacheName)).addAll(requests);
  await self.skipWaiting();
}

async function deleteOldCaches(): Promise<void> {
  for (const name of await caches.keys()) {
    if (name.startsWith(cachePrefix) && name !== cacheName) await caches.delete(name);
  }
  await self.clients.claim();
}

function cached(address: string): Promise<Response | undefined> {
  return caches.match(address, { cacheName, ignoreVary: true });
}

async function cacheFirst(request: Request, address: string): Promise<Response> {
  return (await cached(address)) ?? fetch(request);
}

/** So a visitor who is online sees a new deployment at once, and not on the visit after. */
async function networkFirst(request: Request, address: string): Promise<Response> {
  const fetched = fetch(request, { cache: "no-cache" });
  const answer = await Promise.race([
    fetched.catch(() => undefined),
    new Promise<undefined>((giveUp) => setTimeout(giveUp, LONGEST_WAIT)),
  ]);
  if (answer && answer.status < 500) return answer;
  const copy = await cached(address);
  if (!copy) return fetched;
  const { origin, pathname, search } = new URL(request.url);
  // A folder's page has relative links, which need the slash.
  if (address === `${origin}${pathname}/index.html`) {
    return Response.redirect(`${origin}${pathname}/${search}`);
  }
  // Some hosts redirect index.html, and browsers refuse such a response as a page.
  return new Response(copy.body, copy);
}
