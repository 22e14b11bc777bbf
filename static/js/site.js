// What every page does.

import "./cache.js";
import { keep, recall } from "./outbox.js";
import { inTurn, request, token } from "./server.js";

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

/** Say in a form why it did nothing. */
function complain(form, { message }) {
  const notice = form.querySelector("[role=alert]") ?? document.createElement("p");
  form.append(Object.assign(notice, { className: "errorlist", role: "alert" }));
  notice.textContent = message || body.dataset.sayOffline;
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
  const reply = await request(submitter?.getAttribute("formaction") ?? form.action, new FormData(form), "form");
  form.ariaBusy = null;
  if (reply.ok) location.assign(reply.headers.get("Location"));
  else if (reply.status === 422) form.submit(); // The server draws it again, with its errors.
  else complain(form, reply);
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

new BroadcastChannel("pages").postMessage("opened"); // For signed-in.js in the other tabs.

if (document.querySelector("[data-offline]")) {
  // A browser announces a network, but not that the server can be reached again.
  const tryAgain = () => fetch("/healthz").then(() => location.reload(), () => {});
  addEventListener("online", tryAgain);
  setInterval(tryAgain, 3000);
} else {
  navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
}
