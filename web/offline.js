/* global FILES, VERSION */
// The service worker: it keeps one whole version of the page, so the page works without a network.

const HOME = self.registration.scope;
// Other pages of the same host share its caches.
const PREFIX = `sumsmith ${HOME} `;

self.addEventListener("install", (event) => {
  const fresh = FILES.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(PREFIX + VERSION).then((cache) => cache.addAll(fresh)));
  // An open page has loaded all that it will ever need, so the old version can go at once.
  self.skipWaiting();
});

self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/(index\.html)?([?#].*)?$/s, "");
  if (FILES.some((file) => new URL(file, HOME).href === address))
    event.respondWith(answer(address, event.request));
});

async function takeOver() {
  const isOld = (name) => name.startsWith(PREFIX) && name !== PREFIX + VERSION;
  await Promise.all((await caches.keys()).filter(isOld).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(address, request) {
  const kept = await caches.match(address, { cacheName: PREFIX + VERSION, ignoreVary: true });
  // A browser will not open a response that came by a redirect, and a copy does not show that it did.
  return kept?.redirected ? new Response(kept.body, kept) : (kept ?? fetch(request));
}
