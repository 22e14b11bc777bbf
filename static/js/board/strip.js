// Views of the player's own notes: the strip under the grid, and dimmed letters. Neither reads a clue.

import { noteOn, tiles } from "./notes.js";
import { all, alphabet, board, length, letterOf, one } from "./screen.js";

const make = (name, properties) => Object.assign(document.createElement(name), properties);
const count = (letter, letters) => letters.filter((each) => each === letter).length;

/** A tile with no note of its own is dimmed if its letter is dark in another row. */
function dim() {
  const dark = tiles().filter((tile) => noteOn(tile) === "grey");
  const rowsOf = new Map(dark.map((tile) => [letterOf(tile), []]));
  for (const tile of dark) rowsOf.get(letterOf(tile)).push(tile.parentNode);
  for (const tile of all("[data-tile]")) {
    const isOut = rowsOf.get(letterOf(tile))?.some((row) => row !== tile.parentNode) ?? false;
    tile.classList.toggle("dimmed", isOut && noteOn(tile) === "none");
  }
}

/** The letters noted green in each place, and those noted as in the word that have no place yet. */
function gather() {
  const rows = all("[data-word]").map((row) => tiles(row));
  const noted = (some, ...colours) => some.filter((tile) => colours.includes(noteOn(tile))).map(letterOf);
  const places = Array.from({ length }, (_, at) => [...new Set(noted(rows.map((row) => row[at]), "green"))]);
  // Rows may speak of the same copy of a letter, so only two notes in one row make two copies.
  const known = places.flat();
  const placed = known.length;
  for (const hits of rows.map((row) => noted(row, "green", "yellow"))) {
    for (const letter of hits) if (count(letter, known) < count(letter, hits)) known.push(letter);
  }
  return { places, loose: known.slice(placed) };
}

function fillStrip() {
  const strip = one("#strip[data-once]");
  if (!strip) return;
  const { places, loose } = gather();
  const faces = places.map((letters, at) => letters.map((letter) => alphabet.show(letter, at === length - 1)));
  const pattern = one("[data-pattern]", strip);
  pattern.replaceChildren(...faces.map((face) => make("b", { textContent: face.join("/") })));
  const spoken = faces.map((face) => face.join("/") || strip.dataset.sayBlank).join(", ");
  pattern.ariaLabel = strip.dataset.sayPattern.replace("{}", spoken);
  one("[data-loose]", strip).textContent = loose.map((letter) => alphabet.show(letter)).join(" ");
  strip.classList.toggle("blank", !loose.length && !faces.flat().length);
}

function show() {
  if (!tiles().length) return; // No row has been played, or the game is over.
  dim();
  fillStrip();
}

for (const name of ["noted", "updated"]) board.addEventListener(name, show);
board.addEventListener("typed", dim);
show();
