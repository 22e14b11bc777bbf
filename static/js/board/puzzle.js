// A puzzle's board: pointing at the row that a wrong word does not fit, and the walk-through.

import { typed } from "../offline/storage.js";
import { all, alphabet, board, isPlaying, length, one, say, setColour, url } from "./screen.js";

const COLOURS = { g: "green", y: "yellow", "-": "grey", ".": "none" };
const rows = () => all("[data-row]");

export const wrongWords = () => one("#tries").dataset.wrong.match(/\S+/g) ?? [];

/** The first row whose counts would differ if `word` were the secret. */
export const misfitOf = (word) =>
  all("[data-word]").find((row) => {
    const guess = [...row.dataset.word];
    const rest = [...word];
    const green = guess.filter((letter, at) => letter === word[at]).length;
    const hits = guess.filter((letter) => rest.includes(letter) && rest.splice(rest.indexOf(letter), 1));
    const [greens, yellows] = all("[data-count]", row).map((count) => Number(count.textContent));
    return green !== greens || hits.length !== greens + yellows;
  });

function pointAtMisfit() {
  const word = typed(url).lines[0]?.text;
  const misfit = isPlaying() && wrongWords().includes(word) && misfitOf(word);
  for (const row of rows()) row.classList.toggle("wronged", row === misfit);
}

// The walk-through

let at = 0;
const steps = () => all("[data-walk] [data-step]");

function show() {
  const walk = one("[data-walk]");
  const step = walk.open ? steps()[at] : steps().at(-1);
  const colours = step.dataset.colours.split(" ");
  rows().forEach((row, index) => {
    row.classList.toggle("lit", walk.open && step.dataset.rows.split(" ").includes(row.dataset.row));
    all("[data-tile]", row).forEach((tile, place) => {
      const found = [...step.dataset.known][place].replace(".", "");
      if (!colours[index]) tile.textContent = alphabet.show(found, place === length - 1);
      const isIn = (tiles = "") => walk.open && tiles.split(" ").includes(`${row.dataset.row}.${place}`);
      tile.classList.toggle("lit", isIn(step.dataset.tiles));
      tile.classList.toggle("cited", isIn(step.dataset.cited));
      setColour(tile, COLOURS[colours[index]?.[place] ?? (found ? "g" : ".")]);
    });
  });
  for (const each of steps()) each.ariaCurrent = each === step ? "step" : null;
  const [back, next] = all("[data-by]");
  [back.ariaDisabled, next.ariaDisabled] = [at === 0, at === steps().length - 1];
  one("#result").classList.toggle("walked", at === steps().length - 1);
  const counter = one("[data-count-of]");
  counter.textContent = counter.dataset.countOf.replace("{}", at + 1);
  step.parentNode.scrollTop = 0;
}

function move(by) {
  at = Math.max(0, Math.min(at + by, steps().length - 1));
  say("");
  show();
}

function begin() {
  if (isPlaying()) return;
  const { lastTry } = one("[data-walk]").dataset;
  if (lastTry) say(lastTry);
  show();
}

board.addEventListener("click", ({ target }) => target.dataset.by && move(Number(target.dataset.by)));
addEventListener("keydown", ({ key }) => {
  if (one("[data-walk][open]") && /^Arrow(Left|Right)$/.test(key)) move(key === "ArrowLeft" ? -1 : 1);
});
function toggled({ target }) {
  if (!target.matches("[data-walk]")) return;
  show();
  if (!one("#result h2:focus")) one('[data-by="1"]').focus(); // The summary that had the focus is gone.
}
board.addEventListener("toggle", toggled, { capture: true });
board.addEventListener("typed", pointAtMisfit);
board.addEventListener("updated", begin);
pointAtMisfit();
begin();
