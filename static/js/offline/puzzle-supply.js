// Keeps twenty puzzles on the device, and opens one of them when the server does not answer.

import { asOnePlayer, callServer, request } from "../request.js";
import { SPARE, make, parse, putWhole } from "./pages.js";
import { keep, recall, withCache } from "./storage.js";

const PATIENCE = 3000;
const MOST_ROUNDS = 40;
const root = document.documentElement;
const { keepUrl, listUrl } = document.querySelector("[data-keep-url]").dataset;
const look = [root.lang, root.dataset.theme, root.dataset.palette].join("."); // A page is drawn for one.

const pause = () => new Promise((done) => setTimeout(done, PATIENCE, {}));
const isDown = () => "kept" in root.dataset || !navigator.onLine;
const seen = () => recall("puzzles-seen") ?? []; // Paths, the latest last.
const ended = () => recall("puzzles-ended") ?? [];
const addTo = (key, paths, path) => keep(key, [...paths.filter((each) => each !== path), path].slice(-100));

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
  const response = await callServer(keepUrl, { body: new URLSearchParams(have) });
  return response.status === 429 ? null : response.json();
}

/** This page was drawn for nobody, and so was its cache. */
async function newcomersCache() {
  const { owner } = await asOnePlayer(() => ask().catch(() => {}));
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

/** A kept list was drawn before some puzzles were begun or ended here. */
function offerContinue(card) {
  const { sayContinue, sayAnother, sayPlay } = card.parentNode.dataset;
  const [drawn, button] = ["continue", "new"].map((action) => card.querySelector(`[data-action=${action}]`));
  const begun = seen().filter((path) => spares.some((spare) => spare.path === path && spare.grade === card.grade.value));
  const href = [drawn?.pathname, ...begun].findLast((path) => path && !ended().includes(path));
  drawn?.remove();
  button.textContent = href ? sayAnother : sayPlay;
  if (!href) return;
  const link = make("a", { href, className: "button primary", textContent: sayContinue });
  link.dataset.action = "continue";
  link.setAttribute("aria-describedby", card.grade.value);
  button.classList.remove("primary");
  button.before(link);
}

async function fill(cache) {
  await count(cache);
  if ("kept" in root.dataset) document.querySelectorAll("form[data-grade]").forEach(offerContinue);
  if (isDown()) return;
  if (!root.dataset.owner) cache = await newcomersCache();
  const list = await callServer(listUrl);
  if (list.ok) await putWhole(cache, listUrl, parse(await list.text()));
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const reply = await ask();
    if (reply) await store(cache, reply);
    if (reply?.is_complete) return;
    if (!Object.keys(reply?.pages ?? {}).length) await pause(); // More are being made.
  }
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  const spare = unseen().find(({ grade }) => grade === form.grade?.value);
  if (!spare) return;
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = true;
  const reply = isDown() ? {} : await Promise.race([request(form.action, new FormData(form), "form"), pause()]);
  form.ariaBusy = null;
  location.assign(reply.ok ? reply.headers.get("Location") : spare.path);
});

const board = document.querySelector("[data-board]");
function remember() {
  const { url, status } = board.dataset;
  addTo("puzzles-seen", seen(), url);
  if (status !== "playing") addTo("puzzles-ended", ended(), url);
}
board?.addEventListener("updated", remember);
if (board) remember();
withCache(fill);
