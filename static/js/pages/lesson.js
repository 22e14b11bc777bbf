// A lesson's step. Notes are painted here, and the server judges the answer.

import { request } from "../request.js";

const NEXT = { none: "green", green: "yellow", yellow: "grey", grey: "none" };
const lesson = document.querySelector("[data-lesson]");
const one = (selector) => lesson.querySelector(selector);
const tiles = () => [...lesson.querySelectorAll("button[data-tile]")];
const isBusy = () => one("#step").ariaBusy === "true";

function note(tile, colour) {
  const place = tile.value.replace(/\.\w+$/, "");
  one(`[data-place="${place}"]`).value = `${place}.${colour}`;
  if (colour === "none") delete tile.dataset.colour;
  else tile.dataset.colour = colour;
  tile.ariaLabel = `${tile.textContent}, ${lesson.getAttribute(`data-name-${colour}`)}`;
  tile.classList.remove("wrong");
  tile.removeAttribute("aria-describedby");
}

async function answer({ form, name, value }) {
  const step = one("#step");
  step.ariaBusy = true;
  const { content, message } = await request(form.action, [...new FormData(form), [name, value]]);
  step.ariaBusy = null;
  const judged = content?.querySelector("#step");
  if (!judged) return one("#verdict").replaceChildren(message || document.body.dataset.sayOffline);
  judged.querySelector("#verdict").role = null; // It is read out with whatever gets the focus.
  step.replaceWith(judged);
  one("[autofocus]").focus();
  one(".reply").scrollIntoView({ block: "nearest" });
  setTimeout(() => (judged.querySelector("#verdict").role = "alert"));
}

lesson.addEventListener("click", (event) => {
  const button = event.target.closest('[form="notes"]');
  if (!button) return;
  event.preventDefault();
  if (isBusy()) return;
  if (button.name === "note") {
    note(button, NEXT[button.dataset.colour ?? "none"]);
  } else if (button.name === "darken") {
    for (const tile of tiles()) note(tile, "grey");
    one("[data-announcer]").replaceChildren(tiles().map((tile) => tile.ariaLabel).join(". "));
  } else {
    answer(button);
  }
});

// The next button appears where Check was, and the second half of a double click must not press it.
lesson.addEventListener(
  "click",
  (event) => event.detail > 1 && event.target.closest("a[data-action], [data-action=new]") && event.preventDefault(),
);

lesson.addEventListener("keydown", ({ key, target }) => {
  const rightward = one(".grid").dir === "rtl" ? -1 : 1;
  const by = { ArrowLeft: -rightward, ArrowRight: rightward, ArrowUp: -1, ArrowDown: 1 }[key];
  if (by && tiles().includes(target)) tiles()[tiles().indexOf(target) + by]?.focus();
});
