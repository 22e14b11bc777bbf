// The cache that the service worker answers from. It belongs to one release and one person.

import { keep, recall } from "./outbox.js";

const { release, owner } = document.documentElement.dataset;
const name = `${release}.${owner}`;

/** The page as the server drew it. This runs before any script has changed it. */
export const drawn = document.documentElement.cloneNode(true);

// However the last person left, the first page drawn for anyone else clears up after them.
// An error page and the offline page do not know whose they are.
if (release) {
  const last = recall("owner");
  // A guest's games move to the account that they sign in to, so their unsent words still count.
  const hasSignedIn = last?.[0] === "g" && owner[0] === "u";
  try {
    if (last && last !== owner && !hasSignedIn) localStorage.clear();
  } catch {
    // Storage is blocked, so it holds nothing.
  }
  keep("owner", owner);
  const drop = (other) => other.includes(".") && other !== name && caches.delete(other);
  window.caches?.keys().then((names) => names.forEach(drop), () => {});
}

// It is opened only once. When it is deleted, a tab that was left open writes into the void.
const opened = navigator.serviceWorker?.ready.then(() => release && caches.open(name)).catch(() => {});

/** Run a job on the cache, if there is one. A failure, such as a full disk, resolves to nothing. */
export const withCache = async (job) => opened?.then((cache) => cache && job(cache)).catch(() => {});

/** Keep a page, given its root element. It is marked, so that it knows that it may be behind. */
export function putPage(cache, address, root) {
  root.dataset.kept = "";
  return cache.put(address, new Response(`<!DOCTYPE html>${root.outerHTML}`));
}

export const keptFile = (cache, address) => cache.match(address, { ignoreVary: true });
export const putFile = async (cache, address) => (await keptFile(cache, address)) ?? cache.add(address);
