// Talking to the server, and saying when that fails.

let last = Promise.resolve();

/** Run jobs one at a time, so that replies arrive in the order in which things were done. */
export const inTurn = (job) => (last = last.then(job, job));

/**
 * Run a job that may make a guest, and that never rejects. Two requests without a cookie would make
 * one each, so a newcomer's take turns, across tabs too where the browser has locks.
 */
export function asOnePlayer(job) {
  if (document.documentElement.dataset.owner) return job();
  return navigator.locks?.request("guest", job).catch(job) ?? inTurn(job);
}

/** Say in a form or a panel why it does nothing. Without a text, stop saying so. */
export function complain(part, text) {
  const old = part.querySelector(":scope > .errorlist[role=alert]");
  if (!text) return old?.remove();
  if (old?.textContent === text) return; // Or it would be read out at every retry.
  const notice = Object.assign(old ?? document.createElement("p"), { className: "errorlist", role: "alert", textContent: text });
  part.appendChild(notice).scrollIntoView({ block: "nearest" });
}

/** The CSRF token. It changes when someone signs in or out, in any tab. */
export const token = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];

/** Every request leaves from here: a GET, or a POST if it has a body. The options are those of `fetch`. */
export const callServer = (url, { headers, ...options } = {}) =>
  fetch(url, {
    method: options.body ? "POST" : "GET",
    headers: { "X-CSRFToken": token(), ...headers },
    signal: AbortSignal.timeout(15000),
    ...options,
  });

/**
 * Ask for parts of a page, or POST fields. The reply is empty when there is no connection. It is
 * `final` when the server has ruled, so that asking again would be no use.
 */
export async function request(url, fields, sender = "fetch") {
  const sentToken = token();
  try {
    const response = await callServer(url, {
      headers: { "X-Requested-With": sender },
      ...(fields && { body: new URLSearchParams(fields), keepalive: true }),
    });
    const { status, headers } = response;
    // It left with the cookies from before a sign-in.
    if (status === 404 && sentToken !== token()) return request(url, fields, sender);
    const holder = document.createElement("template");
    holder.innerHTML = await response.text();
    const { content } = holder;
    const message = content.querySelector("[data-message]")?.textContent.trim();
    // Anything else is the page of a proxy, or of a network that wants a sign-in.
    if (status !== 204 && !content.querySelector("[data-status], [data-message], .errorlist")) return {};
    const final = response.ok || [400, 404, 409, 422].includes(status);
    return { ok: response.ok, final, status, headers, content, message };
  } catch {
    return {};
  }
}
