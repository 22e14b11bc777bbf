// The admin's trial of an alphabet: one row, and a keyboard that types into it as the game's does.

import { alphabetOf } from "../alphabet.js";

const panel = document.querySelector("[data-tryout]");
const alphabet = alphabetOf(panel);
const tiles = [...panel.querySelectorAll("[data-tile]")];
const message = panel.querySelector("[data-message]");
let word = "";

const lettersOf = (text) => [...alphabet.fold(text)].filter(alphabet.has).join("");

function type(text, saying = "") {
  word = text.slice(0, tiles.length);
  tiles.forEach((tile, at) => (tile.textContent = alphabet.show(word[at] ?? "", at === tiles.length - 1)));
  message.textContent = saying;
}

function press(key, code) {
  const { sayFound, sayShort, sayNoLetter } = panel.dataset;
  if (key === "backspace") return type(word.slice(0, -1));
  if (key === "enter") {
    const shown = tiles.map((tile) => tile.textContent).join("");
    return word.length < tiles.length ? type(word, sayShort) : type("", sayFound.replace("{}", shown));
  }
  const letters = lettersOf(key) || alphabet.atKey(key, code);
  type(word + (letters || ""), letters ? "" : sayNoLetter.replace("{}", key));
}

panel.addEventListener("click", ({ target, detail }) => {
  const key = target.closest("[data-key]");
  if (key) press(key.dataset.key);
  if (detail) panel.focus({ preventScroll: true }); // Or a real Enter would press the tapped key again.
});

panel.addEventListener("keydown", (event) => {
  const { key, code, target } = event;
  const isCommand = key === "Backspace" || (key === "Enter" && target === panel);
  const isCharacter = key.length === 1 && key !== " ";
  if (event.ctrlKey || event.metaKey || !(isCommand || isCharacter)) return;
  event.preventDefault();
  press(isCommand ? key.toLowerCase() : key, code);
});
