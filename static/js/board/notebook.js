// The notebook (clearing notes, comparing rows, the assistants), and Undo under the grid.

import { assistantsKey, keep, recall, typed } from "../offline/storage.js";
import { complain, request } from "../request.js";
import { canUndo, setNotes, tiles, undo } from "./notes.js";
import { ask, fail, seemsDown, send } from "./save.js";
import { all, board, length, letterOf, one, say, url } from "./screen.js";
import { draft } from "./typing.js";

const panel = one("#notebook");

// Its pages come with the first row. Opened sooner, it asks for them.
const hasArrived = () => one("#notebook-pages[data-once]");
const fetchIfOpen = () => panel.matches(":popover-open") && !hasArrived() && ask(url);
panel.addEventListener("toggle", fetchIfOpen);
fetchIfOpen();
while (!hasArrived()) await new Promise((next) => board.addEventListener("updated", next, { once: true }));

const texts = one("#notebook-pages").dataset;
const readout = one("[data-readout]", panel);
const button = (tool) => one(`[data-tool="${tool}"]`);

// Tools that need rows: while one is in use, tapping a row picks it.

let tool = null;
let picked = [];

function use(next) {
  tool = next;
  picked = [];
  for (const toggle of all("[aria-pressed]", panel)) {
    toggle.ariaPressed = toggle.dataset.tool === tool;
  }
  show();
}

function show() {
  for (const lit of all(".lit")) lit.classList.remove("lit");
  const rows = picked.toSorted((a, b) => a - b).map((number) => one(`[data-row="${number}"]`));
  if (rows.length === 2) {
    compare(...rows);
  } else {
    rows[0]?.classList.add("lit");
    const prompts = { compare: texts.sayPickTwo, "clear-row": texts.sayPickOne };
    readout.textContent = prompts[tool] ?? "";
  }
  if (tool) readout.scrollIntoView({ block: "nearest" }); // Large text pushes it out of the sheet.
}

/** A text's nodes, with what `values` has for each {name}. */
const fillIn = (text, values) => text.split(/\{(\w+)\}/).flatMap((piece, at) => (at % 2 ? values[piece] : piece));

/** The tiles' letters as a list. Each is set apart, or those of a right-to-left script would swap. */
function listed(some) {
  const { lang } = document.documentElement;
  const parts = new Intl.ListFormat(lang === "en" ? "en-GB" : lang).formatToParts(some.map((tile) => tile.textContent));
  const letter = (textContent) => Object.assign(document.createElement("bdi"), { textContent, translate: false });
  return parts.map(({ type, value }) => (type === "element" ? letter(value) : value));
}

function lettersSentence(before, after) {
  const [old, fresh] = [before, after].map((row) => row.map(letterOf).sort());
  if (old.join() === fresh.join()) return texts.sayReordered;
  return old.some((letter) => fresh.includes(letter)) ? texts.sayChanged : texts.sayUnrelated;
}

/** Say what changed from one row to the other. What follows from it is for the player to work out. */
function compare(first, second) {
  const [before, after] = [tiles(first), tiles(second)];
  const differs = (_, at) => letterOf(before[at]) !== letterOf(after[at]);
  const [gone, come] = [before.filter(differs), after.filter(differs)];
  for (const tile of [...gone, ...come]) tile.classList.add("lit");
  const counts = (colour) => [first, second].map((row) => one(`[data-count="${colour}"]`, row).textContent);
  const [[g1, g2], [y1, y2]] = [counts("green"), counts("yellow")];
  const countsSentence = [
    [texts.sayNeither, texts.sayYellow],
    [texts.sayGreen, texts.sayBoth],
  ][Number(g1 !== g2)][Number(y1 !== y2)];
  const values = { first: first.dataset.row, second: second.dataset.row, old: listed(gone), new: listed(come), g1, g2, y1, y2 };
  readout.replaceChildren(...fillIn(`${lettersSentence(before, after)} ${countsSentence}`, values));
}

function pick(event) {
  const row = tool && event.target.closest("[data-word]");
  if (!row) return;
  event.stopPropagation();
  event.preventDefault();
  if (tool === "clear-row") {
    setNotes(tiles(row), "none");
    return use(null);
  }
  const number = Number(row.dataset.row);
  const others = picked.filter((other) => other !== number);
  picked = others.length < picked.length ? others : [...(picked.length < 2 ? picked : []), number];
  show();
}

board.addEventListener("click", pick, { capture: true });
board.addEventListener("updated", () => tool && show());
panel.addEventListener("toggle", ({ newState }) => newState === "closed" && use(null));
for (const name of ["compare", "clear-row"]) {
  button(name).addEventListener("click", () => use(tool === name ? null : name));
}
button("clear-all").addEventListener("click", () => setNotes(tiles(), "none"));
button("undo").addEventListener("click", undo);
const offerUndo = () => (button("undo").ariaDisabled = !canUndo());
board.addEventListener("noted", offerUndo);
addEventListener("storage", offerUndo);
offerUndo();

// Assistants. The server works out those that read a clue.

const form = one("form", panel);
let tried = "";

form.addEventListener("change", () => {
  keep(assistantsKey(url), [...new FormData(form)]);
  showAssistants();
  send();
});

function showAssistants() {
  const waiting = recall(assistantsKey(url))?.map(([, name]) => name);
  const chosen = waiting ?? one("[data-assistants]").dataset.assistants.split(" ");
  for (const box of all("input", form)) box.checked = chosen.includes(box.value);
  complain(form, waiting && seemsDown() && board.dataset.sayChoiceWaits);
  markKeys(chosen.includes("mark-tried") ? tiles().map(letterOf) : []);
}

function markKeys(letters) {
  for (const key of all("[data-key]")) {
    const isTried = key.classList.toggle("tried", letters.includes(key.dataset.key));
    if (isTried) key.setAttribute("aria-description", texts.sayTried);
    else key.removeAttribute("aria-description");
  }
}

function markMisfits(numbers) {
  for (const row of all("[data-row]")) {
    row.classList.toggle("misfit", numbers.includes(row.dataset.row));
  }
}

async function tryDraft() {
  const wanted = one("[data-assistants*=fit]") && one("[data-word]");
  const word = wanted && draft.length === length && !draft.includes("_") ? draft : "";
  if (word === tried) return;
  tried = word;
  markMisfits([]);
  if (!word) return;
  // Silence would read as "it fits". A refusal of the word matters more than a remark on it.
  const remark = (text) => word === tried && !typed(url).lines[0]?.refusal && say(text, true);
  const slow = setTimeout(remark, 700, texts.sayUnchecked);
  const reply = await request(`${texts.fitUrl}?word=${encodeURIComponent(word)}`);
  clearTimeout(slow);
  if (word !== tried) return;
  if (!reply.status) fail();
  if (reply.ok) markMisfits(one("[data-misfits]", reply.content).dataset.misfits.split(" "));
  remark(reply.message ?? texts.sayOfflineFit);
}

board.addEventListener("typed", tryDraft);
board.addEventListener("failed", showAssistants);
board.addEventListener("updated", () => {
  showAssistants();
  tried = null;
  tryDraft();
});
showAssistants();
tryDraft();
