// The notebook: undoing and clearing notes, comparing rows, and the assistants.

import { canUndo, setNotes, tiles, undo } from "./notes.js";
import { typed } from "./outbox.js";
import { all, alphabet, board, length, one, say, url } from "./screen.js";
import { ask, fail } from "./sending.js";
import { request } from "./server.js";
import { draft } from "./typing.js";

const panel = one("#notebook");
const readout = one("[data-readout]", panel);
const button = (tool) => one(`[data-tool="${tool}"]`, panel);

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
  readout.dir = rows.length === 2 ? alphabet.direction : "ltr";
  if (rows.length === 2) {
    compare(...rows);
  } else {
    rows[0]?.classList.add("lit");
    const prompts = { compare: panel.dataset.sayPickTwo, "clear-row": panel.dataset.sayPickOne };
    readout.textContent = prompts[tool] ?? "";
  }
  if (tool) readout.scrollIntoView({ block: "nearest" }); // Large text pushes it out of the sheet.
}

function compare(first, second) {
  const [before, after] = [tiles(first), tiles(second)];
  const changes = before.flatMap((tile, at) => {
    if (tile.textContent === after[at].textContent) return [];
    for (const changed of [tile, after[at]]) changed.classList.add("lit");
    return tile.textContent + (alphabet.direction === "rtl" ? "←" : "→") + after[at].textContent;
  });
  const counts = one(".counts", second).cloneNode(true);
  counts.ariaHidden = null;
  for (const square of counts.children) {
    const colour = square.dataset.count;
    const change = square.textContent - one(`[data-count="${colour}"]`, first).textContent;
    square.textContent = change ? `${change > 0 ? "+" : "−"}${Math.abs(change)}` : "0";
    square.role = "img";
    square.ariaLabel = `${board.getAttribute(`data-name-${colour}`)} ${square.textContent}`;
    square.dataset.colour = colour;
    delete square.dataset.count;
  }
  readout.replaceChildren(changes.join(", "), counts);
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
offerUndo();

// Assistants. The server works them out.

const form = one("form", panel);
let changing = 0;
let tried = "";

form.addEventListener("change", async () => {
  changing++;
  const reply = await ask(form.action, [...new FormData(form)]);
  changing--;
  showAssistants();
  if (reply.message) readout.textContent = reply.message;
});

function showAssistants() {
  const chosen = one("[data-assistants]").dataset.assistants.split(" ");
  if (!changing) for (const box of all("input", form)) box.checked = chosen.includes(box.value);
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
  const slow = setTimeout(remark, 700, panel.dataset.sayUnchecked);
  const reply = await request(`${panel.dataset.fitUrl}?word=${encodeURIComponent(word)}`);
  clearTimeout(slow);
  if (word !== tried) return;
  if (!reply.status) fail();
  if (reply.ok) markMisfits(one("[data-misfits]", reply.content).dataset.misfits.split(" "));
  remark(reply.message ?? panel.dataset.sayOfflineFit);
}

board.addEventListener("typed", tryDraft);
board.addEventListener("updated", () => {
  showAssistants();
  tried = null;
  tryDraft();
});
showAssistants();
tryDraft();
