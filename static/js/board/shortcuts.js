// Quick ways to write notes, and the tips that teach them.

import { keep, recall } from "../offline/storage.js";
import { noteOn, setNotes, tiles } from "./notes.js";
import { all, board, field, letterOf, one } from "./screen.js";

const TILE = "button[data-tile]";
const DARKENER = "button[data-count]";
const HOLD_MS = 550;

const copiesOf = (tile) => tiles().filter((other) => letterOf(other) === letterOf(tile));
const rowOf = (button) => tiles(button.closest("[data-row]"));
const isDone = (darkener) => rowOf(darkener).every((tile) => noteOn(tile) === "grey");

// Tips. A browser is shown the one on holding once, and the one on darkening until it is used.

const knows = (tip) => recall(`tip:${tip}`);
const learn = (tip) => keep(`tip:${tip}`, true);
let offersHolding = false;

function show() {
  const tip = one("#tip");
  for (const darkener of all(DARKENER)) darkener.ariaDisabled = isDone(darkener);
  const darkener = all("[data-word]").at(-1)?.querySelector(DARKENER);
  let text = "";
  if (offersHolding) text = tip.dataset.sayHold;
  else if (darkener && !isDone(darkener) && !knows("darken")) text = tip.dataset.sayDarken;
  if (tip.textContent !== text) tip.textContent = text;
}

/** Whether the player is on the way to giving this note, tap by tap, to the letter's other tiles. */
function holdingWouldHelp(tile) {
  const others = copiesOf(tile).filter((other) => other !== tile).map(noteOn);
  const note = noteOn(tile);
  return note !== "none" && others.includes("none") && (note === "grey" || others.includes(note));
}

board.addEventListener("click", (event) => {
  const { target } = event;
  if (target.matches(DARKENER)) {
    event.preventDefault();
    learn("darken");
    setNotes(rowOf(target), "grey");
  } else if (target.matches(TILE) && !knows("hold") && holdingWouldHelp(target)) {
    learn("hold");
    offersHolding = true;
    show();
  }
});

let rowsPlayed = all("[data-word]").length;
board.addEventListener("updated", () => {
  if (rowsPlayed !== all("[data-word]").length) offersHolding = false;
  rowsPlayed = all("[data-word]").length;
  show();
});
board.addEventListener("noted", show);
show();

// Holding a tile, right-clicking it or Shift+Space gives its note to its letter in every row.

function spread(tile) {
  // While a tool of the notebook is picking rows, every way of pressing a tile only picks its row.
  if (one("[data-tool][aria-pressed=true]")) return tile.click();
  learn("hold");
  offersHolding = false;
  setNotes(copiesOf(tile), tile.dataset.colour ?? "grey");
  show();
}

let held = false;
let holding;
function hold(tile) {
  if (!held) spread(tile);
  held = true;
  field.focus({ preventScroll: true });
}

addEventListener("pointerdown", ({ target }) => {
  held = false;
  clearTimeout(holding);
  if (target.matches(TILE)) holding = setTimeout(hold, HOLD_MS, target);
});
for (const name of ["pointerup", "pointercancel", "pointerout"]) {
  board.addEventListener(name, () => clearTimeout(holding));
}
board.addEventListener("contextmenu", (event) => {
  if (!event.target.matches(TILE)) return;
  event.preventDefault();
  hold(event.target);
});
board.addEventListener("keydown", (event) => {
  if (!(event.key === " " && event.shiftKey && event.target.matches(TILE))) return;
  event.preventDefault();
  spread(event.target);
});

/** The click that ends a hold must do nothing. One made by keyboard has no `detail`. */
function swallowClick(event) {
  if (!held || !event.detail) return;
  event.stopPropagation();
  event.preventDefault();
  field.focus({ preventScroll: true });
}
addEventListener("click", swallowClick, { capture: true });
