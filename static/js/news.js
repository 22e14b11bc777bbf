// Keeps a page up to date with the parts that games/news.py sends. After each change,
// [data-news] gets the event "news".

import { callServer } from "./request.js";

const SILENCE = 25000; // The server sends something every ten seconds.
const MOST_PAUSE = 5000;

const root = document.querySelector("[data-news]");
const stalled = document.querySelector("[data-stalled]");
const versions = new Map(root?.dataset.versions.split(" ").map((part) => part.split(":")));
// A page that is refused again as soon as it has been reloaded must not go on reloading.
let mayReload = performance.getEntriesByType("navigation")[0]?.type !== "reload";
let failures = 0;
let connection;
let timer;

function element(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  return holder.content.firstElementChild;
}

/** A new part takes over the parts within the old one, which are sent only if they change. */
function replace(old, part) {
  for (const inner of part.querySelectorAll("[id]")) {
    const kept = versions.has(inner.id) && document.getElementById(inner.id);
    if (kept) inner.replaceWith(kept);
  }
  old.replaceWith(part);
}

function arrange(list, children) {
  const wanted = new Set(children);
  for (const child of [...list.children]) if (!wanted.has(child)) child.remove();
  children.forEach((child, at) => {
    if (list.children[at] !== child) list.insertBefore(child, list.children[at] ?? null);
  });
}

/** Returns a function that puts the focus back, if a change has taken it away. */
function noteFocus() {
  const focused = document.activeElement;
  let part = focused;
  while (part && !versions.has(part.id)) part = part.parentElement;
  return () => {
    if (!part || document.activeElement === focused) return;
    const stops = [...(document.getElementById(part.id)?.querySelectorAll("a, button, summary") ?? [])];
    const same = stops.find((stop) => stop.tagName === focused.tagName && stop.href === focused.href);
    (same ?? stops[0])?.focus({ preventScroll: true });
  };
}

function apply({ parts, gone }) {
  const restoreFocus = noteFocus();
  const fresh = new Map();
  const lists = [];
  for (const [id, [version, content]] of Object.entries(parts)) {
    const old = document.getElementById(id);
    if (Array.isArray(content)) lists.push([id, content]);
    else if (old) replace(old, element(content));
    else fresh.set(id, element(content));
    versions.set(id, version);
  }
  const find = (id) => fresh.get(id) ?? document.getElementById(id);
  for (const [id, children] of lists) arrange(find(id), children.map(find));
  const outdated = new Set(gone);
  for (const [id, version] of versions) if (outdated.has(version)) versions.delete(id);
  restoreFocus();
  document.title = document.querySelector("[data-title]")?.dataset.title ?? document.title;
  root.dispatchEvent(new Event("news", { bubbles: true }));
}

function say(text) {
  if (stalled && stalled.textContent !== text) stalled.textContent = text;
}

/** Resolves to the pause that the server asks for, or to nothing if it broke off. */
async function listen(signal, heard) {
  const response = await callServer(root.dataset.news, {
    body: new URLSearchParams({ has: [...versions.values()].join(" ") }),
    redirect: "manual",
    signal,
  });
  if (!response.headers.get("Content-Type")?.startsWith("text/event-stream")) {
    // The link or the place has changed, and the page will say how.
    const isRefused = response.type === "opaqueredirect" || [403, 404, 410].includes(response.status);
    if (isRefused && mayReload) location.reload();
    return;
  }
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  let pause;
  for (let read; !(read = await reader.read()).done; ) {
    heard();
    const events = (rest + read.value).split("\n\n");
    rest = events.pop();
    for (const event of events) {
      if (event.startsWith("data: ")) apply(JSON.parse(event.slice(6)));
      if (event.startsWith("retry: ")) pause = Number(event.slice(7));
    }
  }
  return pause;
}

function hangUp() {
  clearTimeout(timer);
  connection?.abort();
  connection = null;
}

/** A hidden tab holds no connection, because a browser has only six for a site. */
async function connect() {
  hangUp();
  if (document.hidden) return;
  const own = (connection = new AbortController());
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => own.abort(), SILENCE);
  };
  wait();
  const pause = await listen(own.signal, () => {
    wait();
    failures = 0;
    mayReload = true;
    say("");
  }).catch(() => {});
  if (connection !== own) return;
  hangUp();
  if (!pause && ++failures > 1) say(stalled?.dataset.stalled);
  timer = setTimeout(connect, pause ?? Math.min(250 * 2 ** failures, MOST_PAUSE) * (0.5 + Math.random() / 2));
}

if (root) {
  connect();
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", connect);
  addEventListener("pagehide", hangUp);
  addEventListener("pageshow", ({ persisted }) => persisted && connect());
}
