// What every page does.

import { giveUpKey, hasGivenUp, keep, recall, sendLeftovers, withCache } from "./offline/storage.js";
import { asOnePlayer, callServer, complain, inTurn, request, token } from "./request.js";

const { body, documentElement: root } = document;

for (const form of document.querySelectorAll("[data-submit-on-change]")) {
  // Each arrow key changes a closed list, so a choice made by keyboard waits for the button.
  let byKeyboard = false;
  form.addEventListener("keydown", () => (byKeyboard = true));
  form.addEventListener("pointerdown", () => (byKeyboard = false));
  form.addEventListener("change", () => {
    if (byKeyboard) form.querySelector("button").classList.remove("without-script");
    else form.requestSubmit();
  });
}

/** What waits goes first, because a form may sign out or end a game. */
async function sendForm(form, submitter) {
  const fields = new FormData(form, submitter);
  const address = submitter?.getAttribute("formaction") ?? form.action;
  const send = () => request(address, fields, "form");
  const stopped = await sendLeftovers();
  if (stopped) return stopped;
  if (!fields.has("giving_up")) return asOnePlayer(send);
  // As on the board: it leaves only on a connection that works, and from then on it holds.
  const { saved } = form.dataset;
  if (!(await request(saved)).status) return {};
  keep(giveUpKey(saved), []);
  const reply = await send();
  if (reply.status) keep(giveUpKey(saved), null);
  return reply;
}

function follow(saved, address) {
  const isReplaced = saved && saved !== address && /^\/games\/[^/]+\/$/.test(address);
  if (isReplaced) addEventListener("pagehide", () => withCache((cache) => cache.delete(saved)), { once: true });
  location.assign(address);
}

// A form that is marked is sent from here, so that without a connection the page stays.
addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  // Another tab may have signed in since this page was drawn.
  if (form.csrfmiddlewaretoken && token()) form.csrfmiddlewaretoken.value = token();
  if (event.defaultPrevented || !form.matches("[data-stays-offline]")) return;
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = true;
  complain(form, "");
  const reply = await sendForm(form, submitter);
  form.ariaBusy = null;
  if (reply.status === 204) follow(submitter?.dataset.saved ?? form.dataset.saved, reply.headers.get("Location"));
  else if (reply.ok || reply.status === 422) form.submit(); // The server draws a question, or the form's errors.
  else if (hasGivenUp(form.dataset.saved)) complain(form, form.dataset.sayGivenUp || body.dataset.sayOffline);
  else complain(form, reply.message || form.dataset.sayOffline || body.dataset.sayOffline);
});

// A theme or palette shows at once, and is kept here until the server has it.
let retry;
async function sendAppearance() {
  clearTimeout(retry);
  const chosen = recall("appearance");
  if (!chosen) return;
  const { final } = await request("/settings/", chosen, "form");
  if (!final) retry = setTimeout(inTurn, 5000, sendAppearance);
  else if (JSON.stringify(recall("appearance")) === JSON.stringify(chosen)) keep("appearance", null);
}
function showAppearance() {
  for (const [name, value] of Object.entries(recall("appearance") ?? {})) {
    root.dataset[name] = value;
    const form = document.querySelector("[data-appearance]");
    if (form) form[name].value = value;
  }
  inTurn(sendAppearance);
}
document.querySelector("[data-appearance]")?.addEventListener("change", ({ target }) => {
  keep("appearance", { ...recall("appearance"), [target.name]: target.value });
  showAppearance();
});
addEventListener("online", showAppearance);
showAppearance();

new BroadcastChannel("pages").postMessage(root.dataset.owner); // For pages/signed-in.js in the other tabs.

if (document.querySelector("[data-offline]")) {
  // A browser announces a network, but not that the server can be reached again.
  const tryAgain = () => callServer("/healthz").then(() => location.reload(), () => {});
  addEventListener("online", tryAgain);
  setInterval(tryAgain, 3000);
} else {
  navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
}
