// The end of a game of Word Code. The server sends the true colours; this stages their arrival.

import { all, board, isPlaying, one, setColour } from "./screen.js";

const grid = one(".grid");

function show(truth) {
  grid.classList.toggle("noted", !truth);
  for (const tile of all("[data-true-colour]")) {
    const { trueColour, note } = tile.dataset;
    if (truth) setColour(tile, trueColour);
    else setColour(tile, note, note === "grey" ? "dark" : note);
  }
}

board.addEventListener("updated", () => {
  if (isPlaying()) return;
  const rows = all("[data-word]");
  rows.forEach((row, index) => row.style.setProperty("--turn", index));
  board.style.setProperty("--turn", rows.length); // The score comes last.
  grid.classList.add("revealing");
  show(true);
});

board.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-true-colours]")) return;
  grid.classList.remove("revealing");
  show(target.checked);
});

if (!isPlaying()) show(one("[data-true-colours]")?.checked);
