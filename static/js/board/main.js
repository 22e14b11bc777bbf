// The game screen: routes keys and taps, and keeps up with other tabs and devices.

import { giveUpKey, keep, recall } from "../offline/storage.js";
import { complain, inTurn } from "../request.js";
import { cycle, tiles } from "./notes.js";
import { ask, fail, seemsDown, sendNow } from "./save.js";
import { all, alphabet, board, field, isPlaying, length, one, say, url } from "./screen.js";
import { choose, press, step, typeKey } from "./typing.js";

const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const RIGHTWARD = alphabet.direction === "rtl" ? -1 : 1; // Along a row. Keys always run from the left.
const IN_ROW = "[data-row] button"; // A played tile, or the count that darkens its row.
const TAB_STOP = "a, button, select, input:not([type=radio]), input:checked";
const { sayOffline } = document.body.dataset;
const focusField = () => field.focus({ preventScroll: true });
const inDialog = () => all(":popover-open:not(.sheet)").at(-1); // The one on top.

// The rows are one stop for the Tab key, and so is the keyboard; arrows move within them.
function setTabStops() {
  for (const group of [all(IN_ROW), all("[data-key]")]) {
    const focused = group.find((button) => button === document.activeElement);
    const stop = focused ?? group.find((button) => button.tabIndex === 0);
    for (const button of group) button.tabIndex = button === stop ? 0 : -1;
  }
}

function moveFocus(from, [down, right]) {
  const lines = from.matches(IN_ROW) ? all("[data-word]") : all("#keyboard > div");
  const buttons = lines.map((line) => all("button", line));
  const row = lines.findIndex((line) => line.contains(from));
  const to = buttons[row + down];
  const by = from.matches(IN_ROW) ? right * RIGHTWARD : right;
  if (to) to[Math.min(buttons[row].indexOf(from) + by, to.length - 1)]?.focus();
  else if (down > 0) focusField();
}

/** Act on a key, and say whether it was ours. */
function handleKey({ key, code, repeat }, target) {
  const onControl = target !== field && target.matches("a, button, input, summary, [tabindex='0']");
  if (ARROWS[key] && target.matches(`${IN_ROW}, [data-key]`)) {
    moveFocus(target, ARROWS[key]);
  } else if (onControl && (ARROWS[key] || key === "Enter" || key === " ")) {
    return false;
  } else if (ARROWS[key]) {
    if (key === "ArrowUp") tiles().at(-length)?.focus();
    else if (ARROWS[key][1]) step(ARROWS[key][1] * RIGHTWARD);
  } else {
    // Space leaves a blank, but in a phrase it is a mark that stands on the board already.
    const named = { Enter: repeat ? [] : ["enter"], Backspace: ["backspace"], " ": one(".fixed") ? [] : ["_"] }[key];
    if (named) named.forEach((name) => press(name));
    else if (key.length > 1 || !typeKey(key, code)) return false;
    focusField();
  }
  return true;
}

/** A popover is not modal, so the browser would let Tab leave it. */
function tabWithin(dialog, event) {
  const stops = all(TAB_STOP, dialog).filter((stop) => stop.offsetParent);
  if (event.shiftKey) stops.reverse();
  (stops[stops.indexOf(document.activeElement) + 1] ?? stops[0]).focus();
  event.preventDefault();
}

addEventListener("keydown", (event) => {
  if (event.key === "Tab" && inDialog()) tabWithin(inDialog(), event);
  if (event.key === "Escape" && !inDialog()) one(".sheet:popover-open")?.hidePopover();
  const composing = event.isComposing || event.keyCode === 229;
  const shortcut = event.ctrlKey || event.metaKey || event.altKey;
  if (composing || shortcut || inDialog() || !isPlaying()) return;
  if (handleKey(event, document.activeElement)) event.preventDefault();
});

let dismissing = false; // The tap that closes a dialog must not also press what lies behind it.
addEventListener("pointerdown", ({ target }) => (dismissing = inDialog() && !target.closest("[popover]")));

function beforeClick(event) {
  if (!event.detail) return; // By keyboard.
  if (dismissing) {
    event.stopImmediatePropagation();
    event.preventDefault();
  }
  // A clicked button must not keep the focus, or Enter would press it again.
  if (!inDialog() && (event.target.closest("button") || !getSelection().toString())) focusField();
}
board.addEventListener("click", beforeClick, { capture: true });

board.addEventListener("click", (event) => {
  const { target } = event;
  if (target.matches("button[data-tile]")) {
    event.preventDefault();
    cycle(target);
  } else if (target.matches(".active > [data-tile]")) {
    choose(all(".active > [data-tile]").indexOf(target));
  } else if (target.closest("[data-key]")) {
    press(target.closest("[data-key]").dataset.key);
  }
});

// A part's script is fetched when it is first wanted, and again if that failed.
const loaded = new Set();
const ready = new Set();
let misses = 0;
function load(part) {
  const module = part.dataset.module;
  if (!module || loaded.has(module)) return;
  loaded.add(module);
  // A browser remembers a failure for as long as the address stays the same.
  import(misses ? `${module}?${misses}` : module).then(
    () => {
      ready.add(part);
      explainSheets();
    },
    () => {
      loaded.delete(module);
      misses++;
      if (part.matches(":popover-open")) fail();
    },
  );
}

/** A sheet is blank until its script has run, and may hide the board's message. */
function explainSheets() {
  for (const sheet of all(".sheet")) complain(sheet, seemsDown() && !ready.has(sheet) && sayOffline);
}
board.addEventListener("reconnected", () => all(":popover-open").forEach(load));
for (const name of ["failed", "reconnected"]) board.addEventListener(name, explainSheets);

for (const panel of all("[popover]")) {
  panel.addEventListener("toggle", ({ newState }) => {
    if (newState === "open") {
      for (const other of all(".sheet:popover-open")) if (other !== panel) other.hidePopover();
      load(panel);
      explainSheets();
    } else if (!inDialog() && !one(":focus-visible:not([popover] *)")) {
      focusField();
    }
  });
}
const look = document.documentElement.dataset;
const { palette } = look;
one("#menu").addEventListener("beforetoggle", ({ newState }) => {
  for (const part of all(":scope > :not([popover])")) part.inert = newState === "open";
  // The page's sentences name its colours, so it is drawn again once the server has the new palette.
  if (newState === "closed" && look.palette !== palette) inTurn(() => recall("appearance") || location.reload());
});
one("#give-up").addEventListener("beforetoggle", ({ newState }) => {
  one("#menu").inert = newState === "open";
  if (newState === "closed") one("#menu .danger").focus();
});

// The rest is fetched once play has begun, so that it is there if the connection goes. Such a
// script may import only what this one does: a failed import of any other could not be tried again.
const styles = document.querySelector("#played-styles");
styles.onerror = () => (styles.disabled = true);
function loadTheRest() {
  if (styles.disabled) styles.disabled = false;
  all("[data-module]:not(#hints)").forEach(load);
}
for (const name of ["keydown", "click", "input", "updated"]) board.addEventListener(name, loadTheRest);
if (one("[data-tile]:not(:empty)") || !isPlaying()) loadTheRest();

one("#give-up form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  form.inert = form.ariaBusy = true; // It is too late to keep playing.
  // A request that gets no answer may yet arrive, so this one leaves only on a connection that works.
  const { ok, message } = await ask(url);
  if (ok && isPlaying()) {
    keep(giveUpKey(url), []);
    await sendNow();
  }
  form.inert = form.ariaBusy = false;
  one("#menu").hidePopover();
  if (!ok) say(message || sayOffline);
});

board.addEventListener("updated", setTabStops);
board.addEventListener("focusin", setTabStops);
setTabStops();
field.inputMode = "none"; // The game has its own keyboard.
focusField();
