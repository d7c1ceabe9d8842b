/* global FILES, VERSION */
// The service worker: it keeps one whole version of the page, so the page works without a network.

// Other pages of the same host share its caches.
const PREFIX = `sumsmith ${self.registration.scope} `;

self.addEventListener("install", (event) => {
  const fresh = FILES.map((file) => new Request(file, { cache: "reload" }));
  event.waitUntil(caches.open(PREFIX + VERSION).then((cache) => cache.addAll(fresh)));
});

self.addEventListener("activate", (event) => {
  const isOld = (name) => name.startsWith(PREFIX) && name !== PREFIX + VERSION;
  const forget = (names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name)));
  event.waitUntil(
    caches
      .keys()
      .then(forget)
      .then(() => self.clients.claim()),
  );
});

self.addEventListener("fetch", (event) => {
  const options = { cacheName: PREFIX + VERSION, ignoreSearch: true, ignoreVary: true };
  event.respondWith(caches.match(event.request, options).then((kept) => kept ?? fetch(event.request)));
});
