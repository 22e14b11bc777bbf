// The hint panel. The server words each hint; this asks for one and points at the board.

import { flush } from "./notes.js";
import { all, apply, board, field, isPlaying, one, say } from "./screen.js";
import { inTurn, request } from "./server.js";
import { choose, press } from "./typing.js";

const panel = one("#hints");
const make = (name, properties) => Object.assign(document.createElement(name), properties);
const problem = make("p", { className: "problem", role: "alert" });
const readout = make("div", { role: "status" });
const styles = make("link", { rel: "stylesheet", href: panel.dataset.styles });
const styled = new Promise((done) => (styles.onload = styles.onerror = done));
document.head.append(styles);
panel.append(problem, readout);

const isOpen = () => panel.matches(":popover-open");
const rowsPlayed = () => all("[data-word]").length;
let rowsShown = null; // How many rows had been played when the readout was written.
let marked = [];

function point() {
  for (const element of marked) element.classList.remove("lit", "contradicted");
  marked = [];
  const fact = isOpen() && one("[data-fact]", readout);
  if (!fact) return;
  const mark = (places, name) => {
    for (const [row, tile] of (places.match(/\S+/g) ?? []).map((place) => place.split("."))) {
      const line = one(`[data-row="${row}"]`);
      marked.push(tile ? all("[data-tile]", line)[tile] : line);
      marked.at(-1).classList.add(name);
    }
  };
  mark(`${fact.dataset.rows} ${fact.dataset.tiles}`, "lit");
  mark(fact.dataset.wrong, "contradicted");
}

function show(reply) {
  rowsShown = null;
  apply(reply);
  rowsShown = rowsPlayed();
  const focused = panel.contains(document.activeElement) && document.activeElement.dataset.step;
  one("[data-steps]", panel)?.remove();
  one("h2", panel).after(...all("[data-steps]", reply.content));
  readout.replaceChildren(one("[data-hint]", reply.content));
  if (focused) one("[data-steps] [aria-current]", panel)?.focus();
  panel.scrollTop = 0;
  point();
  marked[0]?.scrollIntoView({ block: "nearest" });
}

/** Ask for a step or, without `fields`, for the panel as it is before any. */
function ask(fields) {
  panel.ariaBusy = true;
  problem.textContent = "";
  inTurn(async () => {
    // A hint must know the player's latest notes.
    const reply = (await flush()) ?? (await request(panel.dataset.url, fields));
    await styled;
    panel.ariaBusy = null;
    if (reply.ok) return show(reply);
    problem.textContent = reply.message ?? panel.dataset.sayOffline;
    if (reply.status !== 409) return;
    apply(await request(board.dataset.url)); // The game ended in another tab.
    say(reply.message);
  });
}

function type(word) {
  panel.hidePopover();
  choose(-1);
  [...Array(5).fill("backspace"), ...word].forEach(press);
  field.focus({ preventScroll: true });
}

/** What the panel says stands until the next row is played. */
function refresh() {
  if (rowsShown !== null && rowsShown !== rowsPlayed()) {
    rowsShown = null;
    readout.replaceChildren();
  }
  point();
  if (isOpen() && isPlaying() && !readout.firstChild && !panel.ariaBusy) ask();
}

panel.addEventListener("click", ({ target }) => {
  const { step, agree, type: word } = target.closest("button")?.dataset ?? {};
  if (word) type(word);
  else if (step && !panel.ariaBusy) ask({ step, agreed: agree !== undefined });
});
panel.addEventListener("toggle", refresh);
board.addEventListener("updated", () => rowsShown !== null && refresh());
refresh();
