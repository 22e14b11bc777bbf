// Notes: painted and kept on the device at once, then sent in bursts until the server has them.

import { enqueue, keep, recall, unsent } from "../offline/storage.js";
import { sendSoon } from "./save.js";
import { all, announce, board, isPlaying, length, letterOf, one, setColour, tell, url } from "./screen.js";

const NEXT = { none: "green", green: "yellow", yellow: "grey", grey: "none" };
const UNDO = `undo:${url}`;
const undoSteps = () => recall(UNDO) ?? [];

export const tiles = (within) => all("button[data-tile]", within);
const placeOf = (tile) => tile.value.replace(/\.\w+$/, "");
export const noteOn = (tile) => tile.dataset.colour ?? "none";

const paint = (element, note) => setColour(element, note, note === "grey" ? "dark" : note);

function paintNotes() {
  if (!isPlaying()) return keep(UNDO, null);
  if (!one("#notes")) return;
  const notes = unsent(url);
  for (const tile of tiles()) if (notes[placeOf(tile)]) paint(tile, notes[placeOf(tile)]);
  const dark = tiles().filter((tile) => noteOn(tile) === "grey").map(letterOf);
  for (const key of all("[data-key]")) {
    if (dark.includes(key.dataset.key)) paint(key, "grey");
    else if (key.dataset.colour) paint(key, "none");
  }
}

function write(notes) {
  for (const [place, colour] of notes) enqueue(url, place, colour);
  paintNotes();
  sendSoon();
  tell("noted");
  // A screen reader says a focused tile's new label by itself.
  const unheard = tiles().filter((tile) => tile !== document.activeElement && notes.some(([place]) => place === placeOf(tile)));
  if (unheard.length) announce(unheard.slice(0, length).map((tile) => tile.ariaLabel).join(". "));
}

/** Write notes such as ["2.5", "green"] or ["1.3", "none"], as one step to undo. */
export function writeNotes(pairs) {
  const wanted = Object.fromEntries(pairs);
  const changed = tiles().filter((tile) => (wanted[placeOf(tile)] ?? noteOn(tile)) !== noteOn(tile));
  if (!changed.length) return;
  keep(UNDO, [...undoSteps().slice(-199), changed.map((tile) => [placeOf(tile), noteOn(tile)])]);
  write(changed.map(placeOf).map((place) => [place, wanted[place]]));
}

export const setNotes = (chosen, colour) => writeNotes(chosen.map((tile) => [placeOf(tile), colour]));
export const cycle = (tile) => setNotes([tile], NEXT[noteOn(tile)]);
export const canUndo = () => undoSteps().length > 0;

export function undo() {
  const steps = undoSteps();
  const last = steps.pop() ?? [];
  keep(UNDO, steps);
  write(last);
}

board.addEventListener("updated", paintNotes);
paintNotes();
