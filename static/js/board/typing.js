// The rows being typed. After Enter a word waits in its row, and typing goes on in the next.

import { hasGivenUp, keep, recall, retype, typed } from "../offline/storage.js";
import { send } from "./save.js";
import { all, alphabet, board, endsWord, field, isPlaying, length, nextRow, one, openRows, say, tell, url } from "./screen.js";

const BLANK = "_";

export let draft = ""; // The text of the row that has the cursor.
let chosen = null; // The tile to retype, if the player has picked one.

const keysOf = (text) => [...alphabet.fold(text)].filter((key) => key === BLANK || alphabet.has(key));
const cursorLine = (lines) => [...lines, {}].findIndex((line) => !line.waiting);
const cursor = (text) => chosen ?? (text.length < length ? text.length : text.indexOf(BLANK));
const put = (text, key, at) => text.padEnd(at, BLANK).slice(0, at) + key + text.slice(at + 1);

function paint() {
  const { lines } = typed(url);
  const current = hasGivenUp(url) ? -1 : cursorLine(lines);
  const rows = isPlaying() ? openRows() : [];
  draft = lines[current]?.text ?? "";
  rows.forEach((row, index) => {
    const { text = "", waiting = false } = lines[index] ?? {};
    row.classList.toggle("active", index === current);
    row.classList.toggle("waiting", waiting);
    all("[data-tile]", row).forEach((tile, at) => {
      const letter = alphabet.show(text[at] ?? "", endsWord(tile, at));
      if (tile.textContent !== letter) tile.textContent = letter;
      tile.classList.toggle("cursor", index === current && at === cursor(text));
      tile.classList.toggle("chosen", index === current && at === chosen);
    });
  });
  (rows[current] ?? rows.at(-1))?.scrollIntoView({ block: "nearest" });
  field.value = [...draft].map((letter) => alphabet.show(letter)).join("");
  tell("typed");
}

export function choose(at) {
  chosen = at < 0 || at >= length ? null : at;
  paint();
}

export const step = (by) => choose(Math.max(0, (chosen ?? draft.length) + by));

/** Change the line that has the cursor. */
function edit(change) {
  if (!isPlaying() || hasGivenUp(url)) return;
  retype(url, (state) => {
    const { lines } = state;
    const at = cursorLine(lines);
    if (!at) state.row = nextRow();
    lines[at] ??= { text: "" };
    const before = lines[at].text;
    change(lines[at], lines, at);
    if (lines[at] && lines[at].text !== before) {
      lines[at].refusal = "";
      say("");
    }
  });
  paint();
}

/** `key` is a letter, "_", "backspace" or "enter". `double` is what was typed, if that is two tiles. */
export function press(key, double) {
  edit((line, lines, at) => {
    if (key === "backspace") return line.text ? erase(line) : takeBack(lines, at);
    // In an empty row under a word, it is most likely the same Enter pressed twice.
    if (key === "enter") return line.text || (!at && nextRow() === 1) ? submit(line) : send();
    // A refusal may arrive in the middle of the next word, whose other letters have no room here.
    const last = lines.findLast((each) => each.text);
    if (line.refusal && cursor(line.text) < 0 && !last.waiting) type(last, key, double);
    else if (at < openRows().length) type(line, key, double);
  });
}

/** Type some text, but for its first `skipped` letters. Says whether it had any letter. */
export function typeText(text, skipped = 0) {
  const chars = [...text.normalize()];
  const double = chars.find((char) => keysOf(char).length > 1);
  for (const key of keysOf(text).slice(skipped)) press(key, double);
  const stranger = chars.find((char) => /\p{L}/u.test(char) && !keysOf(char).length);
  const { sayLayout, sayNoLetter } = board.dataset;
  if (stranger) say(alphabet.isForeign(stranger) ? sayLayout : sayNoLetter.replace("{}", stranger.toUpperCase()));
  return stranger || keysOf(text).length;
}

export const typeKey = (char, code) => typeText((!keysOf(char).length && alphabet.atKey(char, code)) || char);

/** Put a word in the place of what is being typed. */
export function fill(text) {
  chosen = null;
  edit((line, lines, at) => at < openRows().length && (lines[at] = { text }));
}

function type(line, key, double) {
  const at = cursor(line.text);
  line.double ||= double;
  if (at >= 0) line.text = put(line.text, key, at);
  // Five keys can make six letters, and the five that fit may be another word.
  else if (line.double) refuse((line.tooLong = board.dataset.sayLong.replace("{}", line.double)));
  if (chosen !== null) chosen = chosen + 1 < line.text.length ? chosen + 1 : null;
}

function erase(line) {
  // Past the first tile, Backspace goes on from the end of the row.
  if (chosen !== null && (line.text[chosen] ?? BLANK) === BLANK) chosen = chosen ? chosen - 1 : null;
  line.text = chosen === null ? line.text.slice(0, -1) : put(line.text, BLANK, chosen);
  line.tooLong = "";
  if (!line.text) line.double = "";
}

/** Backspace in an empty row: the rows below move up, or else it reaches the word above. */
function takeBack(lines, at) {
  const [above, below] = [lines[at - 1], lines[at + 1]];
  chosen = null;
  if (below?.text) {
    lines.splice(at, 2, { text: below.text });
  } else if (above?.sent) {
    say(board.dataset.sayTooLate);
  } else if (above) {
    lines.splice(at - 1, 2, { text: above.text.slice(0, -1) });
    say("");
  }
}

function refuse(message) {
  say(message);
  const row = one(".active");
  row?.classList.add("refused");
  row?.addEventListener("animationend", () => row.classList.remove("refused"), { once: true });
}

function submit(line) {
  if (line.text.includes(BLANK)) return refuse(board.dataset.sayBlanks);
  if (line.text.length < length) return refuse(board.dataset.sayShort);
  if (line.tooLong) return refuse(line.tooLong);
  Object.assign(line, { waiting: true, refusal: "" });
  chosen = null;
  say("");
  send();
}

// Text that came without a key press: composed, pasted or dictated.
function takeFromField(event) {
  if (event.isComposing) return;
  const [text, before] = [field.value, draft];
  const letters = keysOf(text);
  let same = 0;
  while (same < before.length && letters[same] === before[same]) same++;
  if (same < before.length) fill(before.slice(0, same));
  typeText(text, same);
  paint();
}

/** Drop the lines that the board shows to have been played, here or in another tab. */
function reconcile() {
  retype(url, (state) => {
    if (!isPlaying()) state.lines = [];
    while (state.lines[0] && one(`[data-row="${state.row}"]`)?.dataset.word === state.lines[0].text) {
      state.lines.shift();
      state.row++;
    }
  });
  paint();
}

field.addEventListener("input", takeFromField);
field.addEventListener("compositionend", takeFromField);
field.form.addEventListener("submit", (event) => {
  event.preventDefault();
  press("enter");
});
board.addEventListener("updated", reconcile);
board.addEventListener("refused", ({ detail }) => {
  chosen = null;
  paint();
  refuse(detail);
});
board.addEventListener("failed", paint);
addEventListener("storage", paint);

// Release 1.0.0 kept one row, and the keys that were pressed after it.
const [row, text, waiting, keys] = recall(`draft:${url}`) ?? [nextRow(), keysOf(field.value).slice(0, length).join("")];
keep(`draft:${url}`, null);
if (text && !typed(url).lines.length) {
  retype(url, (state) => Object.assign(state, { row: Number(row), lines: [{ text, waiting, sent: waiting }] }));
}
reconcile();
for (const key of keys ?? []) press(key);
const refusal = typed(url).lines[0]?.refusal;
if (refusal) say(refusal);
send();
