// Keeps the offline page and what draws it. No other page is ever stored.
const PAGE = {{ page|safe }};
const FILES = {{ files|safe }};
const CACHE = FILES.join(); // Their names hold their hashes.

addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(FILES)).then(() => skipWaiting()));
});

async function takeOver() {
  for (const name of await caches.keys()) if (name !== CACHE) await caches.delete(name);
  await clients.claim();
}
addEventListener("activate", (event) => event.waitUntil(takeOver()));

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode === "navigate" && request.method === "GET") {
    const headers = { "Content-Type": "text/html", "Content-Security-Policy": "default-src 'self'" };
    event.respondWith(fetch(request).catch(() => new Response(PAGE, { headers })));
  } else if (FILES.includes(new URL(request.url).pathname)) {
    event.respondWith(caches.match(request).then((kept) => kept ?? fetch(request)));
  }
});
