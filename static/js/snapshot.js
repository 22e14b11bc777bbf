// Keeps the board as it stands, with the files that it has loaded, to be opened with no connection.

import { drawn, putFile, putPage, withCache } from "./cache.js";
import { all, board, isPlaying, nextRow, one, url } from "./screen.js";

// What notes change, and what the server has sent since. Typed rows come back from the outbox.
const PARTS = "[data-word], #keyboard, [data-part]";
const PASSING = ["fresh", "refused", "lit", "misfit", "contradicted"];

function snapshot() {
  for (const part of all(PARTS)) one(`#${part.id}`, drawn)?.replaceWith(part.cloneNode(true));
  for (const part of all(".grid *", drawn)) if (part.className) part.classList.remove(...PASSING);
  for (const tool of all("[data-tool][aria-pressed]", drawn)) tool.ariaPressed = false;
  one("[data-readout]", drawn)?.replaceChildren();
  if (nextRow() > 1) one("#played-styles", drawn).removeAttribute("disabled");
  const look = Object.assign(drawn.dataset, document.documentElement.dataset);
  for (const choice of all("[data-appearance] [type=radio]", drawn)) choice.defaultChecked = look[choice.name] === choice.value;
  return drawn;
}

// A tab that is behind must not overwrite what another has kept, or bring a finished game back.
const tabs = new BroadcastChannel(url);
let furthest = 0;
tabs.onmessage = ({ data }) => (furthest = Math.max(furthest, data));

function keepBoard() {
  const progress = isPlaying() ? nextRow() : Infinity;
  if (progress < furthest) return;
  tabs.postMessage(progress);
  withCache((cache) => (isPlaying() ? putPage(cache, url, snapshot()) : cache.delete(url)));
}

for (const name of ["updated", "noted", "change"]) board.addEventListener(name, keepBoard);
keepBoard();

// The offline page needs it, to lead back here.
board.addEventListener("updated", () => import("./keeping.js").catch(() => {}), { once: true });

new PerformanceObserver((loaded) => {
  for (const { name, initiatorType } of loaded.getEntries()) {
    if (name.includes("/static/") && initiatorType !== "fetch") withCache((cache) => putFile(cache, name));
  }
}).observe({ type: "resource", buffered: true });
