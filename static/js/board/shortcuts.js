// Quick ways to write notes, and the line under the grid that teaches them or says what the checker found.

import { keep, recall, unsent } from "../offline/storage.js";
import { noteOn, setNotes, tiles } from "./notes.js";
import { all, board, field, letterOf, one, url } from "./screen.js";

const TILE = "button[data-tile]";
const DARKENER = "button[data-count]";
const HOLD_MS = 550;

const copiesOf = (button) => tiles().filter((tile) => letterOf(tile) === (button.dataset.key ?? letterOf(button)));
const canHold = (target) => target.matches(`${TILE}, [data-key]`) && copiesOf(target).length > 0;
const rowOf = (button) => tiles(button.closest("[data-row]"));
const isDone = (darkener) => rowOf(darkener).every((tile) => noteOn(tile) === "grey");

// Tips. A browser is shown the one on holding once, and the one on darkening until it is used.

const knows = (tip) => recall(`tip:${tip}`);
const learn = (tip) => keep(`tip:${tip}`, true);
let offersHolding = false;

/** What the checker says of a row is true only of the notes that the server has had. */
function objection() {
  const changed = Object.keys(unsent(url)).map((place) => place.split(".")[0]);
  return all("[data-disagrees]").findLast((row) => !changed.includes(row.dataset.row))?.dataset.disagrees;
}

function show() {
  const tip = one("#tip");
  for (const darkener of all(DARKENER)) darkener.ariaDisabled = isDone(darkener);
  const darkener = all("[data-word]").at(-1)?.querySelector(DARKENER);
  let text = objection() ?? "";
  tip.classList.toggle("objects", Boolean(text));
  if (offersHolding) text ||= tip.dataset.sayHold;
  else if (darkener && !isDone(darkener) && !knows("darken")) text ||= tip.dataset.sayDarken;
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
// On the key of a played letter, the same notes that letter dark, or clears it if it is dark throughout.

function spread(tile) {
  // While a tool of the notebook is picking rows, every way of pressing a tile only picks its row.
  if (one("[data-tool][aria-pressed=true]")) return tile.click();
  learn("hold");
  offersHolding = false;
  setNotes(copiesOf(tile), tile.dataset.colour ?? "grey");
  show();
}

function toggleDark(key) {
  const copies = copiesOf(key);
  setNotes(copies, copies.every((tile) => noteOn(tile) === "grey") ? "none" : "grey");
}

const noteLetter = (button) => (button.matches(TILE) ? spread : toggleDark)(button);

let held = false;
let holding;
function hold(button) {
  if (!held) noteLetter(button);
  held = true;
  field.focus({ preventScroll: true });
}

addEventListener("pointerdown", ({ target }) => {
  held = false;
  clearTimeout(holding);
  if (canHold(target)) holding = setTimeout(hold, HOLD_MS, target);
});
for (const name of ["pointerup", "pointercancel", "pointerout"]) {
  board.addEventListener(name, () => clearTimeout(holding));
}
board.addEventListener("contextmenu", (event) => {
  if (!canHold(event.target)) return;
  event.preventDefault();
  hold(event.target);
});
board.addEventListener("keydown", (event) => {
  if (!(event.key === " " && event.shiftKey && canHold(event.target))) return;
  event.preventDefault();
  if (!event.repeat) noteLetter(event.target);
});

/** The click that ends a hold must do nothing. One made by keyboard has no `detail`. */
function swallowClick(event) {
  if (!held || !event.detail) return;
  event.stopPropagation();
  event.preventDefault();
  field.focus({ preventScroll: true });
}
addEventListener("click", swallowClick, { capture: true });
