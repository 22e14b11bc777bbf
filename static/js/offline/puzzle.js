// With no connection, a kept puzzle's board rules on words by itself. The server hears of it later.

import { misfitOf, wrongWords } from "../board/puzzle.js";
import { seemsDown, send } from "../board/save.js";
import { alphabet, apply, board, isPlaying, one, tell, url } from "../board/screen.js";
import { SPARE, parse } from "./pages.js";
import { giveUpKey, hasGivenUp, keep, recall, retype, ruledKey, typed, withCache } from "./storage.js";

let kit = null; // The solution, and all that the board may have to say.
const ruled = () => recall(ruledKey(url)) ?? [];

function verdict(word) {
  const row = misfitOf(word).dataset.row;
  const shown = [...word].map((letter, at) => alphabet.show(letter, at === word.length - 1)).join("");
  return kit.dataset.sayMisfit.replace("{word}", shown).replace("{row}", row);
}

function end(status, lastWord) {
  const content = one(`[data-ending="${status === "won" ? "won" : "lost"}"]`, kit).cloneNode(true);
  one("[data-status]", content).dataset.status = status;
  if (wrongWords().length || one("[data-assisted]")) one("[data-clean]", content)?.remove();
  if (lastWord) one("[data-walk]", content).dataset.lastTry = verdict(lastWord);
  one("#tags", content).remove();
  apply({ content });
}

/** Returns what to say of a wrong word, unless the puzzle is over. */
function play(name, word) {
  if (name === "gave_up") return end("given-up");
  if (!misfitOf(word)) return end("won");
  const wrong = [...new Set([...wrongWords(), word])];
  const left = [...kit.querySelectorAll("[data-left]")].at(-wrong.length);
  one("#tries").dataset.wrong = wrong.join(" ");
  if (left.dataset.left === "0") return end("lost", word);
  one("#tries b").textContent = left.textContent;
  return `${verdict(word)} ${left.textContent}`;
}

function rule(...move) {
  keep(ruledKey(url), [...ruled(), move]);
  return play(...move);
}

const canRule = () => kit && isPlaying() && seemsDown();

function ruleOnWaiting() {
  const [line] = typed(url).lines;
  if (!line?.waiting && hasGivenUp(url) && canRule()) {
    keep(giveUpKey(url), null);
    return rule("gave_up", "1");
  }
  if (!line?.waiting || !canRule()) return;
  retype(url, (state) => (state.lines = []));
  const refusal = rule("word", line.text);
  if (!refusal) return;
  retype(url, (state) => Object.assign(state, { row: Number(one(".row:last-child").dataset.row), lines: [{ text: line.text, refusal }] }));
  tell("refused", refusal);
}

async function load(cache) {
  const kept = !kit && (await cache.match(SPARE + url, { ignoreSearch: true }));
  if (!kept) return;
  kit = parse(await kept.text()).querySelector("#solution").content.firstElementChild;
  board.dataset.sayOffline = board.dataset.sayOfflineNotes = ""; // Nothing has to wait.
  if ("kept" in document.documentElement.dataset) keep(ruledKey(url), ruled()); // It has been opened.
  for (const move of ruled()) if (isPlaying()) play(...move);
  ruleOnWaiting();
  send();
}

function giveUp(event) {
  if (!event.target.closest("#give-up") || !canRule()) return;
  event.preventDefault();
  event.stopPropagation();
  rule("gave_up", "1");
}

board.addEventListener("submit", giveUp, { capture: true });
for (const name of ["typed", "failed"]) board.addEventListener(name, ruleOnWaiting);
addEventListener("puzzles-kept", () => withCache(load));
withCache(load);
