// A match's pages: going to the board when a word begins, and saying how the rivals do.

import "../news.js";

const QUIET_MS = 6000; // Between two announcements.
const TYPING_MS = 1200;
const LAST_ROW_MS = 1400; // To see the last row turn over before the boards are compared.

const board = document.querySelector("[data-board]");

function follow() {
  const link = document.querySelector("[data-follows] [data-action=play]");
  if (link) location.replace(link.href);
}

const readRivals = () => [...document.querySelectorAll("[data-spoken]")].map((rival) => rival.textContent.replace(/\s+/g, " ").trim());

/** Only what has changed is said, only its latest state, and never while the player types. */
function announceRivals() {
  let said = readRivals();
  let notBefore = 0;
  let timer;
  function speak() {
    clearTimeout(timer);
    const now = readRivals();
    const changed = now.filter((text) => text && !said.includes(text));
    if (!changed.length) return;
    if (Date.now() < notBefore) return (timer = setTimeout(speak, notBefore - Date.now()));
    document.querySelector("[data-rival-news]").textContent = changed.join(". ");
    [said, notBefore] = [now, Date.now() + QUIET_MS];
  }
  const holdBack = () => (notBefore = Math.max(notBefore, Date.now() + TYPING_MS));
  for (const name of ["keydown", "click", "updated"]) board.addEventListener(name, holdBack);
  board.addEventListener("news", speak);
}

if (board) {
  announceRivals();
  const stop = new AbortController();
  const linger = () => {
    if (board.dataset.status === "playing") return;
    stop.abort();
    board.classList.add("lingering");
    setTimeout(() => board.classList.remove("lingering"), LAST_ROW_MS);
  };
  board.addEventListener("updated", linger, stop);
} else {
  addEventListener("news", follow);
}
