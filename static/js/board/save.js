// Saves the game: on the server, by emptying the outbox, and on the device, as a copy of the board.
// While the connection is down it says so, and keeps trying.

import { drawn, hasGivenUp, putFile, putPage, sendNext, sendNotes, sendWord, typed, unsent, withCache } from "../offline/storage.js";
import { inTurn, request } from "../request.js";
import { all, apply, board, isPlaying, nextRow, one, remind, say, tell, url } from "./screen.js";

// Taps on notes come in bursts, and a burst is one request. No note waits a whole second.
const BURST_MS = 950;

// The last reply, if it settled nothing. A page that comes from the device has had none.
let failure = "kept" in document.documentElement.dataset ? {} : null;
let failures = 0;
let retry;
let burst = null;
let queued = false;

// A word is not sent into a connection that seems down: unsent, it can still be taken back.
export const seemsDown = () => failure || !navigator.onLine;

function explain() {
  const { sayWaiting, sayTakeBack, sayGivenUp, sayOfflineNotes, sayOffline } = { ...document.body.dataset, ...board.dataset };
  const word = typed(url).lines.findLast((line) => line.waiting);
  let text = Object.keys(unsent(url)).length ? sayOfflineNotes : sayOffline;
  if (word) text = word.sent ? sayWaiting : `${sayWaiting} ${sayTakeBack}`;
  text = hasGivenUp(url) ? sayGivenUp : failure?.message || text;
  remind(failure && isPlaying() ? text : "");
}

/** Say that the connection is down, until it is back. */
export function fail(reply = {}) {
  failure = reply;
  clearTimeout(retry);
  retry = setTimeout(send, Math.min(500 * 2 ** failures++, 8000));
  tell("failed");
  explain();
  return reply;
}

function take(reply) {
  if (reply.status === 404) location.replace(board.dataset.home ?? "/"); // The game is not this browser's any more.
  const wasPlaying = isPlaying();
  apply(reply);
  if (reply.final && !reply.ok && (wasPlaying || reply.status !== 409)) tell("refused", reply.message);
}

/** Call this in turn. Resolves to the reply that stopped it, if it could not finish. */
async function flush() {
  clearTimeout(retry);
  clearTimeout(burst);
  burst = null;
  const isBehind = typed(url).row > nextRow();
  let reply = await (seemsDown() || isBehind ? request(url) : sendNext(url));
  for (; reply; reply = await sendNext(url)) {
    if (!reply.final) return fail(reply);
    take(reply);
  }
  if (!failure) return;
  [failure, failures] = [null, 0];
  explain();
  tell("reconnected");
}

export function send() {
  explain();
  if (queued) return;
  queued = true;
  inTurn(() => {
    queued = false;
    return flush();
  });
}

export function sendSoon() {
  explain();
  burst ??= setTimeout(send, BURST_MS);
}

/** Resolves once all that waits has been sent, or sending has failed. */
export const sendNow = () => inTurn(flush);

/** Make a request once all that waits has been sent. `leaving` is called if it does go out. */
export const ask = (address, fields, leaving) =>
  inTurn(async () => {
    const stopped = await flush();
    if (stopped) return stopped;
    leaving?.();
    const reply = await request(address, fields);
    if (!reply.status) fail();
    else take(reply);
    return reply;
  });

// Another tab or device may have played. A page that is hidden may never run again, so it sends now.
let catchingUp = false;
function catchUp() {
  send();
  if (seemsDown() || document.hidden || catchingUp) return;
  catchingUp = true;
  inTurn(async () => {
    take(await request(url));
    catchingUp = false;
  });
}
for (const name of ["focus", "online", "visibilitychange"]) addEventListener(name, catchUp);

// The page may close while a request holds up the rest. Sending twice is harmless.
addEventListener("pagehide", () => {
  sendNotes(url);
  if (!seemsDown()) sendWord(url);
});

board.addEventListener("typed", explain);

// The copy: the board as it stands, with the files that it has loaded, to be opened with no connection.

// What notes change, and what the server has sent since. Typed rows come back from the outbox.
const PARTS = "[data-word], #keyboard, [data-part]";
const PASSING = ["fresh", "refused", "lit", "misfit", "contradicted"];

function snapshot() {
  for (const part of all(PARTS)) one(`#${part.id}`, drawn)?.replaceWith(part.cloneNode(true));
  for (const part of all(".grid *", drawn)) if (part.className) part.classList.remove(...PASSING);
  for (const tool of all("[data-tool][aria-pressed]", drawn)) tool.ariaPressed = false;
  one("[data-readout]", drawn)?.replaceChildren();
  if (nextRow() > 1) one("#played-styles", drawn).removeAttribute("disabled");
  const look = Object.assign(drawn.dataset, document.documentElement.dataset);
  for (const choice of all("[data-appearance] [type=radio]", drawn)) choice.defaultChecked = look[choice.name] === choice.value;
  return drawn;
}

// A tab that is behind must not overwrite what another has kept, or bring a finished game back.
const tabs = new BroadcastChannel(url);
let furthest = 0;
tabs.onmessage = ({ data }) => (furthest = Math.max(furthest, data));

function keepBoard() {
  const progress = isPlaying() ? nextRow() : Infinity;
  if (progress < furthest) return;
  tabs.postMessage(progress);
  withCache((cache) => (isPlaying() ? putPage(cache, url, snapshot()) : cache.delete(url)));
}

for (const name of ["updated", "noted", "change"]) board.addEventListener(name, keepBoard);
keepBoard();

// The offline page needs it, to lead back here.
board.addEventListener("updated", () => import("../offline/pages.js").catch(() => {}), { once: true });

new PerformanceObserver((loaded) => {
  for (const { name, initiatorType } of loaded.getEntries()) {
    if (name.includes("/static/") && initiatorType !== "fetch") withCache((cache) => putFile(cache, name));
  }
}).observe({ type: "resource", buffered: true });
