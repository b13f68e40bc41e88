/* global BUILD -- scripts/finish-site.mjs puts the build's version and files in front of this script. */

// Two copies of the site may share an origin, under different paths.
const PREFIX = `whyask ${self.registration.scope} `;
const CACHE = PREFIX + BUILD.version;

async function cacheSite() {
  const cache = await caches.open(CACHE);
  await cache.addAll(BUILD.urls.map((url) => new Request(url, { cache: "no-cache" })));
}

/** A new worker takes over only when no tab runs the old build, so no page loses code that it has yet to load. */
async function dropOldBuilds() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function respond(request) {
  const cached = await caches.match(request, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true });
  // A new response takes the request's address. A web worker reads its parameters from there.
  return cached ? new Response(cached.body, cached) : fetch(request);
}

/** Pages come from the network when there is one, so that a new build is seen at once. */
function respondWithPage(request) {
  return fetch(request).catch(() => respond(request));
}

self.addEventListener("install", (event) => event.waitUntil(cacheSite()));
self.addEventListener("activate", (event) => event.waitUntil(dropOldBuilds()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  const isPage = request.mode === "navigate" || new URL(request.url).pathname.endsWith(".txt");
  event.respondWith(isPage ? respondWithPage(request) : respond(request));
});
