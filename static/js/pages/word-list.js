// The preview of a member's own words, as they type them or choose a file.

import { callServer } from "../request.js";

const preview = document.querySelector("#preview");
const form = preview.closest("form");
const { words, file, size } = form.elements;
let timer;
let latest = 0;

function complain(text) {
  preview.replaceChildren(Object.assign(document.createElement("p"), { className: "errorlist", textContent: text }));
}

function showFields() {
  size.disabled = Boolean(words.value.trim()); // Or a bad number, once hidden, would stop the form.
  form.toggleAttribute("data-typed", size.disabled);
}

async function refresh() {
  clearTimeout(timer);
  showFields();
  const turn = ++latest;
  const body = new FormData(form);
  const [chosen] = file.files;
  file.value = ""; // Its words come back as text, and the form sends those.
  if (chosen?.size > file.dataset.mostBytes) return complain(file.dataset.sayLarge);
  if (!chosen && !words.value.trim()) return preview.replaceChildren();
  body.delete("csrfmiddlewaretoken"); // It may be out of date, and the request carries its own.
  const holder = document.createElement("template");
  // Until a file's words are in, the form would make a round of drawn words instead.
  if (chosen) words.readOnly = form.ariaBusy = true;
  try {
    const response = await callServer(preview.dataset.url, { body });
    holder.innerHTML = await response.text();
  } catch {
    // The holder stays empty, which is reported below.
  }
  const reply = holder.content.querySelector("#preview");
  if (chosen) {
    words.readOnly = false;
    form.ariaBusy = null;
    if (reply) words.value = reply.dataset.words;
    showFields();
  }
  if (turn !== latest) return;
  if (reply) preview.replaceChildren(...reply.children);
  else complain(holder.content.querySelector("[data-message]")?.textContent ?? document.body.dataset.sayOffline);
}

words.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(refresh, 400);
});
file.addEventListener("change", refresh);
form.elements.language?.addEventListener("change", refresh);
showFields();
if (!preview.children.length) refresh(); // The browser may have put back what was typed.
