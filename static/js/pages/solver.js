// The solver's form: words drawn as tiles, tapped colours, and one key for each count.

import { alphabetOf } from "../alphabet.js";

const form = document.querySelector("#position");
const all = (selector, within = form) => [...within.querySelectorAll(selector)];
const rows = () => all("[data-entry]");
const field = (row, name) => row.querySelector(`[name="${name}"]`);
const isBlank = (row) => all("input", row).every((input) => !input.value);
const COLOURS = { "-": "grey", y: "yellow", g: "green" };
const NEXT = { "-": "y", y: "g", g: "-" };

for (const spare of all("[data-entry].without-script")) if (isBlank(spare)) spare.remove();

const chosenAlphabet = () => alphabetOf(form.elements.language.selectedOptions[0]);

/** Five marks, however a link spelled them. */
function marksOf(row) {
  const typed = field(row, "colours").value.toLowerCase().replaceAll("🟩", "g").replaceAll("🟨", "y");
  return [...typed.replace(/\ufe0f/g, "").replace(/[^gy]/gu, "-").padEnd(5, "-")].slice(0, 5);
}

function paint(row) {
  const alphabet = chosenAlphabet();
  const word = alphabet.fold(field(row, "word").value);
  row.dir = alphabet.direction;
  // Text that tiles cannot show stays a plain field, to be corrected.
  row.classList.toggle("tiled", word.length <= 5 && [...word].every(alphabet.has));
  const colours = field(row, "colours");
  const coloured = colours && word.length === 5;
  if (colours) colours.value = coloured ? marksOf(row).join("") : word ? colours.value : "";
  all(".tile", row).forEach((tile, at) => {
    tile.textContent = alphabet.show(word[at] ?? "", at === 4);
    tile.classList.toggle("cursor", at === Math.min(field(row, "word").selectionStart, 4));
    if (!colours) return;
    const colour = COLOURS[colours.value[at]];
    tile.disabled = !coloured;
    if (coloured) tile.dataset.colour = colour;
    else delete tile.dataset.colour;
    tile.ariaLabel = coloured ? `${tile.textContent}, ${form.getAttribute(`data-name-${colour}`)}` : at + 1;
  });
  if (colours) return;
  const [green, yellow] = all(".counts input", row).map((input) => input.value);
  const grey = 5 - green - yellow;
  row.querySelector("[data-count]").textContent = green && yellow && grey >= 0 ? grey : "";
}

/** In Secret Word a tap colours a tile. While its row is being edited, a tap picks its letter. */
function setEditing(row, editing) {
  row.classList.toggle("editing", editing);
  row.querySelector("[data-edit]")?.setAttribute("aria-pressed", editing);
}

function empty(row) {
  row.classList.remove("faulty", "doubted");
  setEditing(row, false);
  for (const input of all("input", row)) {
    input.value = "";
    input.ariaInvalid = null;
  }
}

/** Keep a blank row at the end, and every row numbered. */
function update() {
  const last = rows().at(-1);
  if (!isBlank(last) && rows().length < form.dataset.mostRows) {
    last.after(last.cloneNode(true));
    empty(last.nextElementSibling);
  }
  rows().forEach((row, index) => {
    row.classList.remove("without-script");
    row.querySelector("[data-number]").textContent = index + 1;
    row.firstElementChild.id = `label-${index + 1}`;
    row.setAttribute("aria-labelledby", row.firstElementChild.id);
    paint(row);
  });
}

function move(from, by) {
  const inputs = all("[data-entry] input:not(.colours)");
  inputs[inputs.indexOf(from) + by]?.focus();
}

/** Keep five folded letters. In a full word, what is typed replaces the letters after the caret. */
function tidy(input) {
  const letters = (text) => chosenAlphabet().fold(text).replace(/\P{L}/gu, "");
  const before = letters(input.value.slice(0, input.selectionStart)).slice(0, 5);
  const after = letters(input.value.slice(input.selectionStart));
  input.value = before + after.slice(Math.max(0, before.length + after.length - 5));
  input.setSelectionRange(before.length, before.length);
}

function take({ target, isComposing, inputType, data }) {
  const row = target.closest("[data-entry]");
  if (!row) return update();
  const typed = !isComposing && !inputType?.startsWith("delete");
  const isWord = target.name === "word";
  if (!isWord) target.value = (data ?? target.value).match(/\d(?=\D*$)/)?.[0] ?? "";
  else if (typed) tidy(target);
  update();
  if (!typed || target.value.length < (isWord ? 5 : 1)) return;
  if (field(row, "colours")) setEditing(row, false);
  else if (!isWord || target.selectionStart === 5) move(target, 1);
}

form.addEventListener("input", take);
form.addEventListener("compositionend", take);
form.addEventListener("keydown", (event) => {
  if (event.key !== "Backspace" || !event.target.matches("[data-entry] input") || event.target.value) return;
  move(event.target, -1);
});

// The tiles hide the field's text, so a tap selects the letter on its tile, or else the end.
function placeCaret({ target, clientX }) {
  if (target.matches(".counts input")) target.select();
  if (!target.matches(".tiled [name=word]")) return;
  const row = target.closest("[data-entry]");
  const at = all(".tile", row).findIndex((tile) => {
    const { left, right } = tile.getBoundingClientRect();
    return left - 3 <= clientX && clientX <= right + 3;
  });
  if (at < 0) target.setSelectionRange(99, 99);
  else target.setSelectionRange(at, at + 1);
  paint(row);
}
for (const name of ["focusin", "click"]) form.addEventListener(name, placeCaret);
form.addEventListener("keyup", ({ target }) => {
  if (target.name === "word") paint(target.closest("[data-entry]")); // Arrow keys move the cursor.
});
form.addEventListener("focusout", ({ target }) => {
  if (target.name === "word") setEditing(target.closest("[data-entry]"), false);
});
// The pencil must not take the focus from the word, or a second tap could not switch it off.
form.addEventListener("mousedown", (event) => {
  if (event.target.closest("[data-edit]")) event.preventDefault();
});

form.addEventListener("click", ({ target }) => {
  const row = target.closest("[data-entry]");
  if (target.matches("button.tile")) {
    const marks = marksOf(row);
    const at = all(".tile", row).indexOf(target);
    field(row, "colours").value = marks.with(at, NEXT[marks[at]]).join("");
    paint(row);
  } else if (target.closest("[data-edit]")) {
    setEditing(row, !row.classList.contains("editing"));
    field(row, "word").focus();
  } else if (target.closest("[data-clear]")) {
    empty(row);
    update();
    field(row, "word").focus();
  }
});

for (const button of all("[name=next]", document)) {
  button.addEventListener("click", (event) => {
    event.preventDefault();
    const row = rows().findLast((each) => each.dataset.added === "unchanged") ?? rows().at(-1);
    if (!isBlank(row) && row.dataset.added !== "unchanged") return;
    field(row, "word").value = button.value;
    update();
    row.dataset.added = "unchanged"; // Until it gets its clue, another suggestion replaces it.
    row.scrollIntoView({ block: "center" });
    row.querySelector("[name=green], button.tile").focus({ preventScroll: true });
  });
}
for (const name of ["input", "click"]) {
  form.addEventListener(name, ({ target }) => delete target.closest("[data-entry]")?.dataset.added, true);
}

// Blank rows would only lengthen the address.
form.addEventListener("formdata", ({ formData }) => {
  const filled = rows().filter((row) => !isBlank(row));
  for (const name of ["word", "green", "yellow", "colours"]) formData.delete(name);
  for (const input of filled.flatMap((row) => all("input", row))) formData.append(input.name, input.value);
  if (!filled.length) formData.append("word", "");
});

addEventListener("pageshow", update); // Going back restores the fields after this script has run.
update();
