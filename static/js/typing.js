// The row being typed, and submitting it.

import { flush } from "./notes.js";
import { all, apply, board, field, isPlaying, one, say, tell } from "./screen.js";
import { inTurn, request } from "./server.js";
import { keep, recall } from "./store.js";

const { url } = board.dataset;
const SPELLED_OUT = new Map(board.dataset.folding.split(" ").map((rule) => [rule[0], rule.slice(1)]));
const BLANK = "_";

export let draft = "";
let draftRow = 0;
let chosen = null; // The tile to retype, if the player has picked one.
let sending = false;
let owed = false; // Enter was pressed on this draft, and the server has not yet ruled on it.
let waiting = []; // Keys pressed since, which belong to the rows below.
let stored = "";

const openRows = () => all("[data-row]:not([data-word])");

/** The letters from A to Z that some typed text stands for. */
export function fold(text) {
  const letters = [...text.normalize().toLowerCase()].map((char) => SPELLED_OUT.get(char) ?? char);
  return [...letters.join("").normalize("NFD").replace(/[^a-z_]/g, "")];
}

const cursor = () => chosen ?? (draft.length < 5 ? draft.length : draft.indexOf(BLANK));

function edit(text, key, at) {
  if (key === "backspace") return text.slice(0, -1);
  return at < 0 || at > 4 ? text : text.padEnd(at, BLANK).slice(0, at) + key + text.slice(at + 1);
}

function paint() {
  if (!isPlaying()) return keep(`draft:${url}`, null);
  // A reload or another tab may show that this very word has been played.
  if (!sending && one(`[data-row="${draftRow}"]`)?.dataset.word === draft) return moveOn();
  const rows = openRows();
  draftRow = rows[0].dataset.row;
  const texts = [draft, ""];
  for (const key of waiting) {
    const text = texts.pop();
    texts.push(...(key === "enter" ? [text, ""] : [edit(text, key, text.length)]));
  }
  rows.forEach((row, index) => {
    all("[data-tile]", row).forEach((tile, at) => {
      const letter = texts[index]?.[at]?.toUpperCase() ?? "";
      if (tile.textContent !== letter) tile.textContent = letter;
      tile.classList.toggle("cursor", !index && at === cursor());
      tile.classList.toggle("chosen", !index && at === chosen);
    });
  });
  rows[0].classList.add("active");
  rows[0].classList.toggle("waiting", sending);
  rows[0].scrollIntoView({ block: "nearest" });
  field.value = draft.toUpperCase();
  // Only on a change, so that an idle tab does not erase another's draft.
  const state = draft && [draftRow, draft, owed, waiting];
  if (stored !== String(state)) keep(`draft:${url}`, state);
  stored = String(state);
  tell("typed");
}

function moveOn() {
  const keys = waiting;
  [draft, owed, waiting] = ["", false, []];
  paint();
  keys.forEach(press);
}

export function choose(at) {
  chosen = sending || at < 0 || at > 4 ? null : at;
  paint();
}

export const step = (by) => choose(Math.max(0, (chosen ?? Math.min(draft.length, 5)) + by));

/** `key` is a letter, "_", "backspace" or "enter", from either keyboard. */
export function press(key) {
  if (!isPlaying()) return;
  if (sending) {
    if (key !== "enter" || (waiting.length && waiting.at(-1) !== key)) waiting.push(key);
  } else if (key === "enter") {
    submit();
  } else {
    const before = draft;
    type(key);
    if (draft !== before) {
      owed = false;
      say("");
    }
  }
  paint();
}

function type(key) {
  if (chosen === null) {
    draft = edit(draft, key, cursor());
  } else if (key !== "backspace") {
    draft = edit(draft, key, chosen);
    chosen = chosen + 1 < draft.length ? chosen + 1 : null;
  } else {
    if (chosen && (draft[chosen] ?? BLANK) === BLANK) chosen--;
    draft = edit(draft, BLANK, chosen);
  }
}

function refuse(message) {
  say(message);
  const [row] = openRows();
  row?.classList.add("refused");
  row?.addEventListener("animationend", () => row.classList.remove("refused"), { once: true });
}

function submit() {
  if (draft.includes(BLANK)) return refuse(board.dataset.sayBlanks);
  if (draft.length < 5) return refuse(board.dataset.sayShort);
  say("");
  chosen = null;
  sending = owed = true;
  const guess = { row: draftRow, word: draft };
  inTurn(async () => {
    const reply = (await flush()) ?? (await request(url, guess));
    apply(reply);
    sending = false;
    if (reply.ok) return moveOn();
    refuse(reply.message ?? board.dataset.sayOfflineGuess);
    // Keys that begin by correcting the word apply to it. A refusal leaves others no row to go in.
    const correction = waiting[0] === "backspace" ? waiting.splice(0) : [];
    if (reply.final) [owed, waiting] = [false, []];
    correction.forEach(press);
    paint();
  });
}

// Text that came without a key press: composed, pasted or dictated.
function takeFromField(event) {
  if (event.isComposing) return;
  const typed = fold(field.value);
  const before = draft;
  let same = 0;
  while (same < before.length && typed[same] === before[same]) same++;
  if (same < before.length) chosen = null;
  [...Array(before.length - same).fill("backspace"), ...typed.slice(same)].forEach(press);
  paint();
}

field.addEventListener("input", takeFromField);
field.addEventListener("compositionend", takeFromField);
field.form.addEventListener("submit", (event) => {
  event.preventDefault();
  press("enter");
});
board.addEventListener("updated", paint);
// The guess may still be waiting behind notes; sending it twice is harmless.
addEventListener("pagehide", () => owed && request(url, { row: draftRow, word: draft }));

const typedEarly = fold(field.value).slice(0, 5).join("");
[draftRow, draft, owed, waiting] = recall(`draft:${url}`) ?? [0, typedEarly, false, []];
stored = draft && "recalled";
owed &&= openRows()[0]?.dataset.row === draftRow;
paint();
if (owed) press("enter");
