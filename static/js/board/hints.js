// The hint panel. The server words each hint; this asks for one and points at the board.

import { keep, recall } from "../offline/storage.js";
import { writeNotes } from "./notes.js";
import { ask } from "./save.js";
import { all, board, field, isPlaying, one, say, url } from "./screen.js";
import { fill } from "./typing.js";

const UNANSWERED = `hint:${url}`;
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
let rowsShown; // How many rows had been played when the readout was written.
let marked = [];

/** A long hint may cover empty rows. The board shrinks only if it would cover a played one. */
function makeRoom() {
  board.style.removeProperty("--hint");
  const played = all("[data-word]").at(-1)?.getBoundingClientRect().bottom;
  if (isOpen() && played > innerHeight - panel.offsetHeight) board.style.setProperty("--hint", `${panel.offsetHeight}px`);
}

function point() {
  makeRoom();
  for (const element of marked) element.classList.remove("lit", "cited", "contradicted");
  marked = [];
  const { rows, beside, tiles, cited, wrong } = (isOpen() && one("[data-rows], [data-beside]", readout))?.dataset ?? {};
  const mark = (name, places = "") => {
    for (const [row, tile] of (places.match(/\S+/g) ?? []).map((place) => place.split("."))) {
      const line = one(`[data-row="${row}"]`);
      marked.push(tile ? all("[data-tile]", line)[tile] : line);
      marked.at(-1).classList.add(name);
    }
  };
  for (const places of [rows, beside, tiles]) mark("lit", places);
  mark("cited", cited);
  mark("contradicted", wrong);
}

function show(reply) {
  rowsShown = rowsPlayed();
  const focused = panel.contains(document.activeElement) && "step" in document.activeElement.dataset;
  one("[data-steps]", panel)?.remove();
  one("h2", panel).after(...all("[data-steps]", reply.content));
  readout.replaceChildren(one("[data-hint]", reply.content));
  if (focused) (one("[aria-current]", panel) ?? one("[data-next], [data-agree]", panel))?.focus();
  panel.scrollTop = 0;
  point();
  marked[0]?.scrollIntoView({ block: "nearest" });
}

// The server may have counted a step whose answer is lost. It is asked for again, with the facts
// that had been shown before it, until it has been seen.
function owe(step) {
  keep(UNANSWERED, step);
  const notNow = one("[popovertarget]", readout);
  if (notNow) notNow.hidden = Boolean(step);
}

/** Ask for a step or, without one, for the panel as it is before any. */
async function take(step) {
  const earlier = recall(UNANSWERED);
  panel.ariaBusy = true;
  problem.textContent = "";
  const reply = await ask(panel.dataset.url, step, () => owe(step));
  await styled;
  panel.ariaBusy = null;
  if (reply.status < 500) owe(reply.final ? null : earlier);
  if (reply.ok) {
    show(reply);
    return one("[data-at-once]", panel)?.click();
  }
  const offline = recall(UNANSWERED) ? panel.dataset.sayOwed : document.body.dataset.sayOffline;
  problem.textContent = reply.message ?? offline;
  if (reply.status !== 409) return;
  await ask(url); // The game ended in another tab.
  say(reply.message);
}

function note(button, notes) {
  writeNotes(notes.split(" ").map((each) => each.split(/\.(?=[a-z])/)));
  if (button === document.activeElement) one("[data-next]", panel).focus();
  for (const done of [button, ...all(".problem", readout)]) done.remove();
  one("[data-wrong]", readout).dataset.wrong = "";
  point();
}

function type(word) {
  panel.hidePopover();
  fill(word);
  field.focus({ preventScroll: true });
}

/** What the panel says stands until the next row is played, or another tab takes a hint. */
function refresh() {
  if (panel.ariaBusy) return;
  if (rowsShown !== rowsPlayed() || (one("[data-warning], [data-free]") && one("[data-assisted]"))) readout.replaceChildren();
  point();
  const owed = recall(UNANSWERED);
  if (isOpen() && isPlaying() && (owed || !readout.firstChild)) take(owed);
}

panel.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const { step, agree, notes, type: word } = button?.dataset ?? {};
  const told = recall(UNANSWERED)?.told ?? one("[data-told]", panel)?.dataset.told ?? "";
  const looked = one("[data-looked]", panel)?.dataset.looked ?? "";
  if (word) type(word);
  else if (notes) note(button, notes);
  else if (step === undefined || panel.ariaBusy) return;
  else take(step ? { step, agreed: agree !== undefined, told, looked } : undefined);
});
panel.addEventListener("toggle", refresh);
board.addEventListener("updated", refresh);
board.addEventListener("reconnected", () => {
  problem.textContent = "";
  refresh();
});
refresh();
