// What is kept on the device, for one person at a time: values, pages, and the outbox.

import { request } from "../request.js";

// Values. All tabs share them, and they outlive them in localStorage, unless that is blocked or full.

const fallback = new Map();

export function recall(key) {
  if (fallback.has(key)) return fallback.get(key);
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

export function keep(key, value) {
  try {
    if (value) localStorage.setItem(key, JSON.stringify(value));
    else localStorage.removeItem(key);
    fallback.delete(key);
  } catch {
    fallback.set(key, value);
  }
}

// Pages: the cache that the service worker answers from. It belongs to one release and one person.

const { release, owner } = document.documentElement.dataset;
const cacheName = `${release}.${owner}`;

/** The page as the server drew it. This runs before any script has changed it. */
export const drawn = document.documentElement.cloneNode(true);

// However the last person left, the first page drawn for anyone else clears up after them.
// An error page and the offline page do not know whose they are.
if (release) {
  const last = recall("owner");
  // A guest's games move to the account that they sign in to, so their unsent words still count.
  const hasSignedIn = last?.[0] === "g" && owner[0] === "u";
  try {
    if (last && last !== owner && !hasSignedIn) localStorage.clear();
  } catch {
    // Storage is blocked, so it holds nothing.
  }
  keep("owner", owner);
  const drop = (other) => other.includes(".") && other !== cacheName && caches.delete(other);
  window.caches?.keys().then((names) => names.forEach(drop), () => {});
}

// It is opened only once. When it is deleted, a tab that was left open writes into the void.
const opened = navigator.serviceWorker?.ready.then(() => release && caches.open(cacheName)).catch(() => {});

/** Run a job on the cache, if there is one. A failure, such as a full disk, resolves to nothing. */
export const withCache = async (job) => opened?.then((cache) => cache && job(cache)).catch(() => {});

/** Keep a page, given its root element. It is marked, so that it knows that it may be behind. */
export function putPage(cache, address, root) {
  root.dataset.kept = "";
  return cache.put(address, new Response(`<!DOCTYPE html>${root.outerHTML}`));
}

export const putFile = async (cache, address) => (await cache.match(address, { ignoreVary: true })) ?? cache.add(address);

// The outbox: a game's notes, words, assistants and giving up, until the server has heard of them.
// A game is named by its path.

const notesKey = (game) => `notes:${location.origin}${game}notes/`;

/** Colours by "row.tile", oldest first. */
export const unsent = (game) => recall(notesKey(game)) ?? {};

export function enqueue(game, tile, colour) {
  const notes = unsent(game);
  delete notes[tile];
  keep(notesKey(game), { ...notes, [tile]: colour });
}

// Each request holds all unsent notes, so the server can drop one that a later has overtaken.
function stamp() {
  const [browser, count] = recall("stamp") ?? [Math.floor(Math.random() * 1e9), 0];
  keep("stamp", [browser, count + 1]);
  return ["stamp", `${browser}.${count}`];
}

const noteFields = (notes) => (notes.length ? [...notes.map((note) => ["note", note.join(".")]), stamp()] : []);

/** Send the unsent notes, if any. They are kept for another try unless the reply is final. */
export async function sendNotes(game) {
  const sent = Object.entries(unsent(game));
  if (!sent.length) return null;
  const reply = await request(`${game}notes/`, noteFields(sent));
  if (reply.final) {
    const notes = unsent(game);
    for (const [tile, colour] of sent) if (notes[tile] === colour) delete notes[tile];
    keep(notesKey(game), Object.keys(notes).length ? notes : null);
  }
  return reply;
}

/**
 * What is typed in the rows from `row` on. Each line has its `text`. It is `waiting` from Enter
 * until the server rules on it, and `sent` once it may have arrived.
 */
export const typed = (game) => recall(`typed:${game}`) ?? { row: 0, lines: [] };

export function retype(game, change) {
  const state = typed(game);
  change(state);
  keep(`typed:${game}`, state.lines.some((line) => line.text) && state);
}

/** Send the first line, if it is waiting. A refused word keeps its row, and the reason. */
export async function sendWord(game) {
  const { row, lines: [line] } = typed(game);
  if (!line?.waiting) return null;
  retype(game, ({ lines }) => (lines[0].sent = true));
  // It takes any unsent notes along, or it could overtake them and end the game.
  const reply = await request(game, [["row", row], ["word", line.text], ...noteFields(Object.entries(unsent(game)))]);
  retype(game, (state) => {
    const [first] = state.lines;
    if (state.row !== row || first?.text !== line.text) return; // Another tab has had the answer.
    if (reply.ok) Object.assign(state, { row: row + 1, lines: state.lines.slice(1) });
    else if (reply.status === 404) state.lines = [];
    else if (reply.final) state.lines[0] = { text: line.text, refusal: reply.message };
    else if (reply.status < 500) first.sent = line.sent; // Turned away unread.
  });
  return reply;
}

// These hold a request's fields. One that got no answer may yet arrive, so it cannot be called off.
export const ruledKey = (game) => `ruled:${game}`; // Moves that a puzzle's board has ruled on by itself.
export const assistantsKey = (game) => `assistants:${game}`;
export const giveUpKey = (game) => `give-up:${game}`;
export const hasGivenUp = (game) => Boolean(recall(giveUpKey(game)));

async function sendFields(key, address) {
  const fields = recall(key);
  const reply = fields && (await request(address, [...fields, stamp()]));
  if (reply?.final && `${recall(key)}` === `${fields}`) keep(key, null);
  return reply;
}

/** Send the next thing that waits. A word may end the game: notes go before it, and what could spoil a win after. */
export const sendNext = async (game) =>
  (await sendNotes(game)) ??
  (await sendFields(ruledKey(game), `${game}offline/`)) ??
  (await sendWord(game)) ??
  (await sendFields(assistantsKey(game), `${game}assistants/`)) ??
  sendFields(giveUpKey(game), `${game}give-up/`);

function gamesInStorage() {
  try {
    return new Set(Object.keys(localStorage).flatMap((key) => key.match(/\/games\/.+?\//) ?? []));
  } catch {
    return [];
  }
}

/** Send what waits on boards other than this page. Resolves to the reply that stopped it, if it is worth another try. */
export async function sendLeftovers(onRuling) {
  for (const game of gamesInStorage()) {
    if (game === location.pathname) continue;
    // A word that is sent into a dead connection can no longer be taken back.
    if (typed(game).lines[0]?.waiting && !(await request(game)).status) return {};
    let reply;
    while ((reply = await sendNext(game))?.final) onRuling?.(game, reply);
    if (reply && [undefined, 429, 503].includes(reply.status)) return reply;
  }
}
