// A group's pages: copying a link, and keeping the standings up to date.

const link = document.querySelector("#link");
link?.addEventListener("focus", () => link.select());
document.querySelector("[data-action=copy]")?.addEventListener("click", async ({ target }) => {
  const said = document.querySelector("[data-copied]");
  try {
    await navigator.clipboard.writeText(link.value);
    said.textContent = target.dataset.sayCopied;
  } catch {
    link.focus(); // There is no clipboard over plain http.
    said.textContent = target.dataset.saySelect;
  }
});

const SOON = 3000;
const SELDOM = 15000;
const QUIET_AFTER = 10 * 60 * 1000;

const live = document.querySelector("[data-live]");
const stalled = document.querySelector("[data-stalled]");
const shown = new Map(); // Each part as the server last sent it, whatever has been opened since.
let timer;
let isAsking = false;
let changedAt = Date.now();

/** Put a part in the place of the element with its id, and keep the focus where it was. */
function replace(part) {
  const old = document.getElementById(part.id);
  if (!old || shown.get(part.id) === part.outerHTML) return;
  shown.set(part.id, part.outerHTML);
  const stops = (within) => [...within.querySelectorAll("a, button, summary")];
  const focused = stops(old).find((stop) => stop === document.activeElement);
  old.replaceWith(part);
  if (!focused) return;
  const same = stops(part).find((stop) => stop.tagName === focused.tagName && stop.href === focused.href);
  (same ?? stops(part)[0])?.focus({ preventScroll: true });
}

/** Resolves to whether the server answered. */
async function catchUp() {
  const url = new URL(location);
  url.searchParams.set("since", live.dataset.live);
  const response = await fetch(url, { redirect: "manual", signal: AbortSignal.timeout(10000) });
  if (response.status === 204) return true;
  const holder = document.createElement("template");
  holder.innerHTML = await response.text();
  const parts = holder.content.querySelector("[data-live]");
  const isTurnedAway = response.status < 500 && holder.content.querySelector(".invitation, [data-message]");
  if (parts) {
    live.dataset.live = parts.dataset.live;
    [...parts.children].forEach(replace);
    changedAt = Date.now();
  } else if (response.type === "opaqueredirect" || isTurnedAway) {
    location.reload(); // The link or the place has changed, and the page will say how.
  }
  return Boolean(parts);
}

async function poll() {
  clearTimeout(timer);
  if (document.hidden || isAsking) return;
  isAsking = true;
  const answered = await catchUp().catch(() => false);
  isAsking = false;
  const text = answered ? "" : stalled.dataset.stalled;
  if (stalled.textContent !== text) stalled.textContent = text;
  timer = setTimeout(poll, Date.now() - changedAt < QUIET_AFTER ? SOON : SELDOM);
}

if (live) {
  for (const part of document.querySelectorAll("main [id]")) shown.set(part.id, part.outerHTML);
  timer = setTimeout(poll, SOON);
  document.addEventListener("visibilitychange", poll);
  addEventListener("online", poll);
}
