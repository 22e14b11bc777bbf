// The table of a host's own words, kept in step with their text and their corrections.

import { callServer, complain } from "../request.js";

const preview = document.querySelector("#list-preview");
const form = preview.closest("form");
const { words, file, list, size, language } = form.elements;
const MENUS = ["shape", "word_column", "meaning_column"];
let timer;
let latest = 0;
let untouched; // The text of a file or a saved list, until the host changes anything.

function showFields() {
  size.disabled = Boolean(words.value.trim()); // Or a bad number, once hidden, would stop the form.
  form.toggleAttribute("data-typed", size.disabled);
}

const cellNames = (part) => [...part.querySelectorAll("[name^=cell-]")].map((cell) => cell.name).join();

/** Cells stay if they can: replacing the one in use would close a phone's keyboard. */
function draw(reply) {
  const focused = document.activeElement.id;
  const table = preview.querySelector("table");
  if (table && !reply.querySelector("table, .no-list")) {
    // The text was refused. The corrections wait, unseen, until it is mended.
    preview.querySelector("#list-summary").replaceWith(reply.querySelector("#list-summary"));
    table.hidden = true;
  } else if (table && cellNames(reply) === cellNames(preview)) {
    table.hidden = false;
    for (const row of reply.querySelectorAll("tr[id]")) {
      const { dataset } = document.getElementById(row.id);
      for (const name of Object.keys(dataset)) delete dataset[name];
      Object.assign(dataset, row.dataset);
    }
    for (const part of reply.querySelectorAll("[data-part]")) {
      const old = document.getElementById(part.id);
      if (!old.isEqualNode(part)) old.replaceWith(part);
    }
  } else {
    preview.replaceChildren(...reply.children);
  }
  document.getElementById(focused)?.focus({ preventScroll: true });
  const status = document.querySelector("#list-status");
  const summary = preview.querySelector("#list-summary").textContent;
  if (status.textContent !== summary) status.textContent = summary;
}

async function refresh(changes = {}) {
  clearTimeout(timer);
  if (words.readOnly) return;
  const turn = ++latest;
  const body = new FormData(form);
  const [chosen] = file.files;
  const isLoading = Boolean(chosen || list?.value);
  file.value = ""; // Its words come back as text, and the form sends those.
  if (list) list.value = "";
  if (chosen?.size > file.dataset.mostBytes) return complain(preview, file.dataset.sayLarge);
  // A second choice replaces the first, but is added to the host's own work.
  const isReplacing = !words.value.trim() || words.value === untouched;
  if (isLoading && isReplacing) body.set("words", "");
  for (const [name, value] of Object.entries(changes)) body.set(name, value);
  body.delete("csrfmiddlewaretoken"); // It may be out of date, and the request carries its own.
  const holder = document.createElement("template");
  // Until the words are in, the form would make a round of drawn words instead.
  if (isLoading) words.readOnly = form.ariaBusy = true;
  try {
    const response = await callServer(preview.dataset.url, { body });
    holder.innerHTML = await response.text();
  } catch {
    // The holder stays empty, which is reported below.
  }
  let reply = holder.content.querySelector("#list-preview");
  if (isLoading) {
    words.readOnly = false;
    form.ariaBusy = null;
    if (!reply?.dataset.words) reply = null;
    if (reply) words.value = reply.dataset.words;
    if (reply && isReplacing) untouched = words.value;
    showFields();
  } else if (turn !== latest) return;
  complain(preview, reply ? "" : (holder.content.querySelector("[data-message]")?.textContent ?? document.body.dataset.sayOffline));
  if (reply) draw(reply);
}

/** The menus were set for another list, or another shape. */
function resetMenus(names) {
  for (const name of names) if (form.elements[name]) form.elements[name].value = "";
}

form.addEventListener("input", ({ target }) => {
  if (target !== words && !preview.contains(target)) return;
  untouched = null;
  latest++; // A reply on its way would undo this.
  showFields();
  if (target.name === "shape") resetMenus(MENUS.slice(1));
  clearTimeout(timer);
  timer = setTimeout(refresh, target.matches("select, [type=checkbox]") ? 0 : 350);
});
words.addEventListener("beforeinput", () => {
  if (words.selectionEnd - words.selectionStart === words.value.length) resetMenus(MENUS);
});
preview.addEventListener("click", ({ target }) => {
  if (target.id !== "swap") return;
  const [, word, meaning] = MENUS.map((name) => form.elements[name].dataset.takenAs);
  refresh({ word_column: meaning, meaning_column: word });
});
// Enter goes down a row, as in a spreadsheet. It must not start the round.
preview.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("td :is(input, textarea)")) return;
  event.preventDefault();
  const cell = event.target.closest("td");
  cell.parentNode.nextElementSibling?.cells[cell.cellIndex].querySelector("input, textarea").focus();
});
list?.addEventListener("change", () => {
  const wanted = list.selectedOptions[0].dataset.language;
  if ([...(language?.options ?? [])].some(({ value }) => value === wanted)) language.value = wanted;
  refresh();
});
file.addEventListener("change", () => refresh());
language?.addEventListener("change", () => refresh());
showFields();
if (words.value.trim() !== preview.dataset.words.trim()) refresh(); // It was typed before this loaded, or put back by the browser.
