// Notes: painted at once, then sent in order until the server has them.

import { enqueue, unsent } from "./outbox.js";
import { all, announce, board, isPlaying, letterOf, one, setColour, tell, url } from "./screen.js";
import { send } from "./sending.js";

const NEXT = { none: "green", green: "yellow", yellow: "grey", grey: "none" };
const history = [];

export const tiles = (within) => all("button[data-tile]", within);
const placeOf = (tile) => tile.value.replace(/\.\w+$/, "");
const noteOn = (tile) => tile.dataset.colour ?? "none";

function paint() {
  if (!one("#notes") || !isPlaying()) return;
  const notes = unsent(url);
  for (const tile of tiles()) if (notes[placeOf(tile)]) setColour(tile, notes[placeOf(tile)]);
  const dark = tiles().filter((tile) => noteOn(tile) === "grey").map(letterOf);
  for (const key of all("[data-key]")) {
    if (dark.includes(key.dataset.key)) setColour(key, "grey");
    else if (key.dataset.colour) setColour(key, "none");
  }
}

function write(notes) {
  for (const [place, colour] of notes) enqueue(url, place, colour);
  paint();
  send();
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
  const same = tiles().filter((other) => letterOf(other) === letterOf(tile));
  setNotes(same, tile.dataset.colour ?? "grey");
}

export const canUndo = () => history.length > 0;

export function undo() {
  if (canUndo()) write(history.pop());
  tell("noted");
}

board.addEventListener("updated", paint);
paint();
