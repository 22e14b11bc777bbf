// The board's elements, its messages, and taking in the parts that the server sends.

import { alphabetOf } from "../alphabet.js";

export const board = document.querySelector("[data-board]");
export const one = (selector, within = board) => within.querySelector(selector);
export const all = (selector, within = board) => [...within.querySelectorAll(selector)];
export const field = one("#word");
export const { url } = board.dataset;
export const alphabet = alphabetOf(board);
export const length = Number(board.dataset.length);
export const letterOf = (tile) => alphabet.fold(tile.textContent);
export const endsWord = (tile, at) => at === length - 1 || /[ -]/.test(tile.nextElementSibling.dataset.fixed);
export const openRows = () => all("[data-row]:not([data-word])");
export const nextRow = () => all("[data-word]").length + 1;
export const isPlaying = () => board.dataset.status === "playing";
export const tell = (name, detail) => board.dispatchEvent(new CustomEvent(name, { detail }));

let standing = ""; // What is shown when there is nothing else to say.

/** Show a message under the grid: red unless it is `calm`. */
export function say(text, calm = false) {
  const message = one("[data-message]");
  message.classList.toggle("calm", calm);
  // A new node, so that a repeated message is read out again.
  if (text || message.textContent !== standing) message.replaceChildren(...[text || standing].filter(Boolean));
}

/** Show a message that outlasts typing, until another takes its place. */
export function remind(text) {
  if (text === standing) return;
  const isShown = one("[data-message]").textContent === standing;
  standing = text;
  if (isShown || text) say("");
}

export const announce = (text) => one("[data-announcer]").replaceChildren(text);

export function setColour(element, colour, name = colour) {
  if (colour === "none") delete element.dataset.colour;
  else element.dataset.colour = colour;
  element.ariaLabel = `${element.textContent}, ${board.getAttribute(`data-name-${name}`)}`;
}

// Changing elements in place keeps the focus, and a tap that is under way.
function morph(old, fresh) {
  if (old.nodeName !== fresh.nodeName || old.childNodes.length !== fresh.childNodes.length) {
    old.replaceWith(fresh);
  } else if (!old.attributes) {
    old.data = fresh.data;
  } else {
    for (const name of old.getAttributeNames()) {
      if (!fresh.hasAttribute(name) && name !== "tabindex") old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    const children = [...fresh.childNodes];
    [...old.childNodes].forEach((child, index) => morph(child, children[index]));
  }
}

/** Bring the board up to date with a reply, if it holds any of the board. */
export function apply({ content }) {
  const parts = content?.querySelector("[data-status]");
  if (!parts || !isPlaying()) return;
  const known = all("[data-word]").length;
  for (const part of all(":scope > [id]", parts)) {
    // A part that is marked `data-once` has arrived, and from then on its script looks after it.
    const old = one(`#${part.id}:not([data-once])`);
    part.dataset.part = ""; // For the copy that save.js keeps.
    if (old) morph(old, part);
  }
  board.dataset.status = parts.dataset.status;
  const fresh = all("[data-word]").slice(known);
  for (const row of fresh) row.classList.add("fresh");
  if (fresh.length) say("");
  const spoken = [...fresh.map((row) => one("[data-spoken]", row)), ...all(".reveal")];
  if (spoken.length) announce(spoken.map((part) => part.textContent.trim()).join(". "));
  tell("updated");
  if (isPlaying()) return;
  for (const panel of all(":popover-open")) panel.hidePopover();
  one("#result h2").focus();
  // The buttons appear where ENTER was, and a second tap on it must not press one.
  one("#result").classList.add("arriving");
  setTimeout(() => one("#result").classList.remove("arriving"), 700);
}
