// Looks after the pages that are kept for when there is no connection, other than the open board.
// It is loaded only for someone who has played.

import { callServer, inTurn } from "../request.js";
import { putFile, putPage, sendLeftovers, withCache } from "./storage.js";

/** A puzzle is kept under this and its path until it is opened. The service worker looks there too. */
export const SPARE = "/spare";
const MOST_BOARDS = 6;
const CONTINUE = '[data-action="continue"]';
const SHOWS_GAMES = "[data-game], [data-grade], main.stats"; // The start screen, the puzzles and the statistics.
// Hints need the server, so their script is of no use without it.
const NEEDED = "script[src], img, use, link[rel=modulepreload], link[rel=stylesheet], link[rel=icon], [data-module]:not(#hints)";

export const parse = (html) => new DOMParser().parseFromString(html, "text/html").documentElement;
export const make = (name, properties) => Object.assign(document.createElement(name), properties);
const addressOf = (part) => part.dataset.module ?? part.getAttribute("src") ?? part.getAttribute("href");
const shownWord = (row) => [...row.querySelectorAll("[data-tile]")].map((tile) => tile.textContent).join("");

async function pagesIn(cache) {
  const paths = (await cache.keys()).map(({ url }) => new URL(url).pathname);
  return paths.filter((path) => !path.startsWith("/static/") && !path.startsWith(SPARE));
}

/** Keep a page with its scripts, styles and images, and with this script, for the offline page to list it. */
export async function putWhole(cache, path, root) {
  const addresses = [...root.querySelectorAll(NEEDED)].map((part) => addressOf(part).split("#")[0]);
  for (const address of new Set([...addresses, import.meta.url])) await putFile(cache, address);
  await putPage(cache, path, root);
}

/** Keep a board as the server has it now, or drop it if its game is over or gone. */
async function renew(cache, game) {
  const response = await callServer(game);
  const root = parse(await response.text());
  const status = root.querySelector("[data-board]")?.dataset.status;
  if (status === "playing") await putWhole(cache, game, root);
  else if (status || response.status === 404) await cache.delete(game);
}

/** The games may have gone on elsewhere. Their order holds, so the latest stays the latest. */
async function renewAll(cache) {
  const kept = (await pagesIn(cache)).filter((path) => path.startsWith("/games/"));
  const offered = [...document.querySelectorAll(CONTINUE)].map((link) => link.pathname);
  const wanted = [...new Set([...kept.slice(-MOST_BOARDS).reverse(), ...offered])].reverse();
  for (const game of kept) if (!wanted.includes(game)) await cache.delete(game);
  for (const game of wanted) await renew(cache, game);
}

/** On the offline page, which belongs to nobody: a link to each kept page, the latest first. */
async function listKept(list) {
  const name = (await caches.keys()).find((each) => each.includes("."));
  const cache = name && (await caches.open(name));
  for (const href of cache ? await pagesIn(cache) : []) {
    const root = parse(await (await cache.match(href)).text());
    const { textContent } = root.querySelector("h1") ?? root.querySelector("title");
    const link = make("a", { href, textContent, className: "button primary" });
    const rows = root.querySelectorAll("[data-board] [data-word]");
    link.append(make("small", { textContent: [...rows].slice(-3).map(shownWord).join(" · ") }));
    list.prepend(link);
  }
}

// A reload would call off the player's own navigation. Safari on a phone has no beforeunload.
let isLeaving = false;
addEventListener("beforeunload", () => (isLeaving = true));
addEventListener("click", ({ target }) => (isLeaving ||= Boolean(target.closest("a[href]"))));

/** What waits on a board that was closed is sent from whichever page opens next. */
async function catchUp() {
  const changed = new Set();
  let isStale = false;
  await sendLeftovers((game, { status }) => {
    changed.add(game);
    isStale ||= status === 200; // Notes are answered with a 204, and only a board shows them.
  });
  const renewed = [...changed].map((game) => withCache((cache) => renew(cache, game)));
  if (isStale && document.querySelector(SHOWS_GAMES)) {
    if (navigator.serviceWorker?.controller) await Promise.all(renewed); // With no worker they never end.
    if (!isLeaving && !document.querySelector("form[aria-busy]")) return location.reload();
  }
  if (document.querySelector("[data-game] [data-action]")) withCache(renewAll);
}

const list = document.querySelector("[data-kept-pages]");
if (list) {
  listKept(list).catch(() => {});
} else {
  if (navigator.onLine && !("kept" in document.documentElement.dataset)) catchUp();
  for (const name of ["online", "reconnected"]) addEventListener(name, () => inTurn(catchUp), true);
}
