// A group's board: its round's clock, the letters that a list gives, and Enter for the next word.

import { ask, sendNow } from "./save.js";
import { all, alphabet, announce, board, endsWord, field, isPlaying, nextRow, one, say, url } from "./screen.js";

// The server says how long is left, so a computer whose own clock is wrong still counts right.
let deadline = NaN;
if ("kept" in document.documentElement.dataset) one("#countdown").dataset.read = ""; // Its time is old.

function tick() {
  const left = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
  const clock = one("#countdown");
  clock.textContent = left >= 0 ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : "";
  const notice = one("#time-up");
  if (left === 0 && notice.hidden && isPlaying()) announce(notice.textContent);
  notice.hidden = left !== 0;
}

function setClock() {
  const { dataset } = one("#countdown");
  if (!("read" in dataset)) deadline = Date.now() + dataset.seconds * 1000;
  dataset.read = ""; // Until a reply brings the part again.
  tick();
}

/** The host has set the clock, or taken it away. */
board.addEventListener("news", () => {
  const { dataset } = one("#clock");
  if (!("left" in dataset) || "untimed" in one("#countdown").dataset) return;
  deadline = Date.now() + parseInt(dataset.left) * 1000;
  delete dataset.left;
  tick();
  if ("over" in dataset && isPlaying()) ask(url); // The server has ended the word.
});

/** The pupil still types the whole word. A given letter shows faintly in its tile until then. */
function showGiven() {
  const given = one("#letters")?.dataset.given ?? "";
  for (const row of all("[data-row]:not([data-word])")) {
    all("[data-tile]", row).forEach((tile, at) => {
      if (alphabet.has(given[at] ?? "_")) tile.dataset.given = alphabet.show(given[at], endsWord(tile, at));
    });
  }
}

let isRevealing = false;
board.addEventListener("submit", async (event) => {
  if (!event.target.closest("#letters")) return;
  event.preventDefault();
  if (isRevealing) return;
  isRevealing = true;
  await sendNow(); // A word that waits takes its row first.
  const { status, ok, message } = isPlaying() ? await ask(event.target.action, { row: nextRow() }) : {};
  if (status && !ok) say(message);
  isRevealing = false;
  if (isPlaying()) field.focus({ preventScroll: true });
});

addEventListener("keydown", ({ key, repeat, target }) => {
  if (key === "Enter" && !repeat && target.matches("#result:not(.arriving) h2")) one("#result .primary").click();
});

// The focus starts in the field, which is after the clue.
if (one("#clues")) field.setAttribute("aria-describedby", `clues ${field.getAttribute("aria-describedby") ?? ""}`);

// A long clue can leave the rows less room than they need. A keyboard must then be able to scroll them.
const stage = one(".stage");
new ResizeObserver(() => (stage.tabIndex = stage.scrollHeight > stage.clientHeight ? 0 : -1)).observe(stage);

for (const update of [setClock, showGiven]) {
  board.addEventListener("updated", update);
  update();
}
setInterval(tick, 500);
