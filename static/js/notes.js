// Notes: painted at once, then sent in order until the server has them.

import { all, announce, apply, board, isPlaying, one, say, setColour, tell } from "./screen.js";
import { enqueue, inTurn, sendNotes, unsent } from "./server.js";

const url = one("#notes")?.action;
const NEXT = { none: "green", green: "yellow", yellow: "grey", grey: "none" };
const history = [];
let failures = 0;
let retry;

export const tiles = (within) => all("button[data-tile]", within);
const placeOf = (tile) => tile.value.replace(/\.\w+$/, "");
const noteOn = (tile) => tile.dataset.colour ?? "none";

function paint() {
  if (!url || !isPlaying()) return;
  const notes = unsent(url);
  for (const tile of tiles()) if (notes[placeOf(tile)]) setColour(tile, notes[placeOf(tile)]);
  const dark = tiles().filter((tile) => noteOn(tile) === "grey").map((tile) => tile.textContent);
  for (const key of all("[data-key]")) {
    if (dark.includes(key.textContent)) setColour(key, "grey");
    else if (key.dataset.colour) setColour(key, "none");
  }
}

function write(notes) {
  for (const [place, colour] of notes) enqueue(url, place, colour);
  paint();
  inTurn(flush);
}

export function setNotes(chosen, colour) {
  const changed = chosen.filter((tile) => noteOn(tile) !== colour);
  if (!changed.length) return;
  history.push(changed.map((tile) => [placeOf(tile), noteOn(tile)]));
  write(changed.map((tile) => [placeOf(tile), colour]));
  // A screen reader says a focused tile's new label by itself.
  if (document.activeElement !== changed[0]) announce(changed[0].ariaLabel);
  tell("noted");
}

export const cycle = (tile) => setNotes([tile], NEXT[noteOn(tile)]);

/** Give the tile's note to its letter in every row. With no note, the letter goes dark. */
export function spread(tile) {
  const same = tiles().filter((other) => other.textContent === tile.textContent);
  setNotes(same, tile.dataset.colour ?? "grey");
}

export const canUndo = () => history.length > 0;

export function undo() {
  if (canUndo()) write(history.pop());
  tell("noted");
}

/** Call this in turn. Resolves to the reply that stopped it, if it could not finish. */
export async function flush() {
  clearTimeout(retry);
  for (let reply; url && (reply = await sendNotes(url)); ) {
    if (!reply.final) {
      if (!failures || !one("[data-message]").textContent) {
        say(reply.message ?? board.dataset.sayOfflineNotes);
      }
      retry = setTimeout(() => inTurn(flush), Math.min(500 * 2 ** failures++, 8000));
      return reply;
    }
    if (!isPlaying()) return;
    apply(reply);
    if (failures || !reply.ok) say(reply.message);
    failures = 0;
  }
}

board.addEventListener("updated", paint);
// The page may close while a request holds up the rest.
addEventListener("pagehide", () => url && sendNotes(url));
paint();
inTurn(flush);
