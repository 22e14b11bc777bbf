// The wall and the pages that wait for the host: going onward, the clock, and the host's buttons.

import "../news.js";
import { callServer, complain, request } from "../request.js";

const RETRY_MS = 3000;

let following;

/** A whole class starts at once, so a request that the school's network drops is sent again. */
function follow() {
  const onward = document.querySelector("[data-follow]");
  clearTimeout(following);
  if (!onward) return;
  if (onward.href) return location.replace(onward.href);
  if (!onward.form.ariaBusy) onward.click();
  following = setTimeout(follow, RETRY_MS);
}

const ends = new WeakMap();
let askedAt = 0;

/** The server sends the seconds that are left, since a classroom computer's own time may be wrong. */
function tick() {
  const clock = document.querySelector("[data-seconds]");
  if (!clock) return;
  if (!ends.has(clock)) ends.set(clock, Date.now() + clock.dataset.seconds * 1000);
  const left = Math.max(0, Math.ceil((ends.get(clock) - Date.now()) / 1000));
  clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  clock.toggleAttribute("data-soon", left <= 30);
  if (left || Date.now() < askedAt + RETRY_MS) return;
  // Time passes without news, so the wall asks for some.
  askedAt = Date.now();
  callServer(location.pathname, { body: new URLSearchParams({ do: "look" }), redirect: "manual" }).catch(() => {});
}

/** What the button did comes as news. Loading the page again would leave full screen. */
async function sendInPlace(event) {
  const { target: form, submitter } = event;
  event.preventDefault();
  complain(form, "");
  const fields = new FormData(form);
  if (submitter?.name) fields.set(submitter.name, submitter.value);
  const reply = await request(location.pathname, fields, "form");
  if (!reply.ok) complain(form, reply.message || document.body.dataset.sayOffline);
}

addEventListener("news", follow);
addEventListener("pagehide", () => clearTimeout(following));

if (document.querySelector(".wall")) {
  addEventListener("news", tick);
  setInterval(tick, 250);
  for (const form of document.querySelectorAll("[data-in-place]")) {
    form.addEventListener("submit", sendInPlace);
    // By the second half of a double click, another button or another name may be in that spot.
    form.addEventListener("click", (event) => event.detail > 1 && event.target.closest("button") && event.preventDefault());
  }
  const button = document.querySelector("[data-action=full-screen]");
  button.hidden = !document.fullscreenEnabled;
  button.addEventListener("click", () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()));
}
