// Talking to the server, and the notes that it has yet to hear of.

import { keep, recall } from "./store.js";

let last = Promise.resolve();

/** Run jobs one at a time, so that replies arrive in the order in which things were done. */
export const inTurn = (job) => (last = last.then(job, job));

/** GET, or POST if there are fields. The status is 0 when there is no connection. */
export async function request(url, fields) {
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
  try {
    const response = await fetch(url, {
      headers: { "X-Requested-With": "fetch", "X-CSRFToken": token },
      signal: AbortSignal.timeout(15000),
      ...(fields && { method: "POST", body: new URLSearchParams(fields), keepalive: true }),
    });
    const holder = document.createElement("template");
    holder.innerHTML = await response.text();
    const message = holder.content.querySelector("[data-message]")?.textContent.trim();
    const { ok, status } = response;
    // Whether the server has ruled on it, so that asking again would be no use.
    const final = ok || [400, 404, 409, 422].includes(status);
    return { ok, final, status, content: holder.content, message };
  } catch {
    return { status: 0 };
  }
}

/** Unsent notes for the game whose notes go to `url`: colours by "row.tile", oldest first. */
export const unsent = (url) => recall(`notes:${url}`) ?? {};

export function enqueue(url, tile, colour) {
  const notes = unsent(url);
  delete notes[tile];
  keep(`notes:${url}`, { ...notes, [tile]: colour });
}

// Each request holds all unsent notes, so the server can drop one that a later has overtaken.
function stamp() {
  const [browser, count] = recall("stamp") ?? [Math.floor(Math.random() * 1e9), 0];
  keep("stamp", [browser, count + 1]);
  return ["stamp", `${browser}.${count}`];
}

/** Send the unsent notes, if any. They are kept for another try unless the reply is final. */
export async function sendNotes(url) {
  const sent = Object.entries(unsent(url));
  if (!sent.length) return null;
  const reply = await request(url, [...sent.map((note) => ["note", note.join(".")]), stamp()]);
  if (reply.final) {
    const notes = unsent(url);
    for (const [tile, colour] of sent) if (notes[tile] === colour) delete notes[tile];
    keep(`notes:${url}`, Object.keys(notes).length ? notes : null);
  }
  return reply;
}
