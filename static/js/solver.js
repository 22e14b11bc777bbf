// The solver's form: words drawn as tiles, tapped colours, and one key for each count.

import { alphabetOf } from "./alphabet.js";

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
    tile.classList.toggle("cursor", at === Math.min(word.length, 4));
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

function empty(row) {
  row.classList.remove("faulty");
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

function take({ target, isComposing, inputType, data }) {
  if (!target.closest("[data-entry]")) return update();
  const deleting = inputType?.startsWith("delete");
  if (target.name !== "word") {
    target.value = (data ?? target.value).match(/\d(?=\D*$)/)?.[0] ?? "";
  } else if (!isComposing && !deleting) {
    target.value = chosenAlphabet().fold(target.value).replace(/\P{L}/gu, "").slice(0, 5);
  }
  update();
  const length = target.name === "word" ? 5 : 1;
  const next = !field(target.closest("[data-entry]"), "colours");
  if (next && !isComposing && !deleting && target.value.length === length) move(target, 1);
}

form.addEventListener("input", take);
form.addEventListener("compositionend", take);
form.addEventListener("keydown", (event) => {
  if (event.key !== "Backspace" || !event.target.matches("[data-entry] input") || event.target.value) return;
  move(event.target, -1);
});

// The tiles hide the caret, so it is kept where typing is expected: at the end.
function placeCaret({ target }) {
  if (target.matches(".tiled [name=word]")) target.setSelectionRange(99, 99);
  else if (target.matches(".counts input")) target.select();
}
for (const name of ["focusin", "click"]) form.addEventListener(name, placeCaret);

form.addEventListener("click", ({ target }) => {
  const row = target.closest("[data-entry]");
  if (target.matches("button.tile")) {
    const marks = marksOf(row);
    const at = all(".tile", row).indexOf(target);
    field(row, "colours").value = marks.with(at, NEXT[marks[at]]).join("");
    paint(row);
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
