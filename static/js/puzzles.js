// Keeps twenty puzzles on the device, and opens one of them when the server does not answer.

import { withCache } from "./cache.js";
import { SPARE, parse, putWhole } from "./keeping.js";
import { keep, recall } from "./outbox.js";
import { request, token } from "./server.js";

const PATIENCE = 3000;
const MOST_ROUNDS = 40;
const root = document.documentElement;
const { keepUrl, listUrl } = document.querySelector("[data-keep-url]").dataset;
const look = [root.lang, root.dataset.theme, root.dataset.palette].join("."); // A page is drawn for one.

const pause = () => new Promise((done) => setTimeout(done, PATIENCE, {}));
const isDown = () => "kept" in root.dataset || !navigator.onLine;
const seen = () => recall("puzzles-seen") ?? [];

let spares = [];
const unseen = () => spares.filter(({ path }) => !seen().includes(path));

async function count(cache) {
  const addresses = (await cache.keys()).map(({ url }) => new URL(url));
  spares = addresses
    .filter(({ pathname }) => pathname.startsWith(SPARE))
    .map(({ href, pathname, searchParams }) => ({ href, path: pathname.slice(SPARE.length), ...Object.fromEntries(searchParams) }));
  const line = document.querySelector("[data-say-kept]");
  if (line && spares.length) line.textContent = line.dataset.sayKept.replace("{}", unseen().length);
}

async function ask() {
  const have = spares.filter((spare) => spare.look === look).map(({ path }) => ["have", path]);
  const body = new URLSearchParams(have);
  const signal = AbortSignal.timeout(15000);
  const response = await fetch(keepUrl, { method: "POST", headers: { "X-CSRFToken": token() }, body, signal });
  return response.status === 429 ? null : response.json();
}

let joining = null; // A newcomer's first request. Another beside it would make a second guest.

/** This page was drawn for nobody, and so was its cache. */
async function newcomersCache() {
  joining = ask().finally(() => (joining = null));
  const { owner } = await joining;
  await caches.delete(`${root.dataset.release}.`);
  return caches.open(`${root.dataset.release}.${owner}`);
}

async function store(cache, { grades, pages }) {
  for (const { href, path } of spares) if (!grades[path] || pages[path]) await cache.delete(href);
  for (const [path, html] of Object.entries(pages)) {
    await putWhole(cache, `${SPARE}${path}?${new URLSearchParams({ grade: grades[path], look })}`, parse(html));
  }
  await count(cache);
  dispatchEvent(new Event("puzzles-kept"));
}

async function fill(cache) {
  await count(cache);
  if (isDown()) return;
  if (!root.dataset.owner) cache = await newcomersCache();
  const list = await fetch(listUrl);
  if (list.ok) await putWhole(cache, listUrl, parse(await list.text()));
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const reply = await ask();
    if (reply) await store(cache, reply);
    if (reply?.is_complete) return;
    if (!Object.keys(reply?.pages ?? {}).length) await pause(); // More are being made.
  }
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  const spare = unseen().find(({ grade }) => grade === form.grade?.value);
  if (!spare && !joining) return;
  event.preventDefault();
  if (joining) return joining.catch(() => {}).then(() => form.requestSubmit(submitter));
  if (form.ariaBusy) return;
  form.ariaBusy = true;
  const reply = isDown() ? {} : await Promise.race([request(form.action, new FormData(form), "form"), pause()]);
  form.ariaBusy = null;
  location.assign(reply.ok ? reply.headers.get("Location") : spare.path);
});

const opened = document.querySelector("[data-board]")?.dataset.url;
if (opened) keep("puzzles-seen", [...new Set([...seen(), opened])].slice(-100));
withCache(fill);
