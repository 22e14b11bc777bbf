// Answers from the device when the server does not. It keeps only the offline page's files, in a
// cache named RELEASE. Pages keep the rest (storage.js), in one named RELEASE.OWNER.
const RELEASE = "{{ release }}";
const PAGE = {{ page|safe }};
const FILES = {{ files|safe }};
const PATIENCE = 3000;
const headers = {
  "Content-Type": "text/html; charset=utf-8",
  "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
};

addEventListener("install", (event) => {
  event.waitUntil(caches.open(RELEASE).then((cache) => cache.addAll(FILES)).then(() => skipWaiting()));
});

async function takeOver() {
  for (const name of await caches.keys()) if (!name.startsWith(RELEASE)) await caches.delete(name);
  await clients.claim();
}
addEventListener("activate", (event) => event.waitUntil(takeOver()));

/** What can stand in for a page. For the start screen, that is the way to the latest board. */
async function standIn(request, cacheName) {
  if (!cacheName) return;
  const { pathname } = new URL(request.url);
  if (pathname !== "/") {
    const match = (path) => caches.match(path, { cacheName, ignoreSearch: true });
    const kept = (await match(pathname)) ?? (await match(`/spare${pathname}`));
    return kept && new Response(kept.body, { headers });
  }
  // Someone who leaves a board must not be led back to it.
  if (request.referrer.startsWith(origin) && request.cache !== "no-cache") return;
  const kept = await (await caches.open(cacheName)).keys();
  const latest = kept.findLast(({ url }) => url.startsWith(`${origin}/games/`));
  return latest && Response.redirect(latest.url);
}

let gaveUpAt = 0;
function giveUp(resolve) {
  // After a redirect from the start screen, the board is not waited for all over again.
  setTimeout(resolve, Date.now() - gaveUpAt < 1000 ? 0 : PATIENCE);
}

async function navigate(request) {
  const asked = fetch(request).catch(() => {});
  const cacheName = (await caches.keys().catch(() => [])).find((name) => name.startsWith(`${RELEASE}.`));
  const kept = await standIn(request, cacheName);
  if (!kept) return (await asked) ?? new Response(PAGE, { headers });
  const answer = await Promise.race([asked, new Promise(giveUp)]);
  if (answer?.status === 404) await caches.delete(cacheName); // The session has ended.
  if (answer?.status < 500) return answer;
  if (!kept.ok) gaveUpAt = Date.now();
  return kept;
}

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") {
    event.respondWith(navigate(request));
  } else if (request.url.startsWith(`${origin}/static/`)) {
    const kept = () => caches.match(request, { ignoreSearch: true, ignoreVary: true }).catch(() => {});
    // {% if debug %} While debugging, a file keeps its name when it changes.
    event.respondWith(fetch(request).catch(kept));
    // {% else %}
    event.respondWith(kept().then((file) => file ?? fetch(request)));
    // {% endif %}
  }
});
