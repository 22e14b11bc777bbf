// An installed app on an iPhone shows a downloaded file with no way back. There, a link with
// [data-download] gives its file to the share sheet, which offers "Save to Files".

import { callServer } from "../request.js";

const PATIENCE = 600_000; // As long as the server may work on a file.
const KEPT_FOR = 60_000; // For a second tap. After that, the file may be out of date.

const { sayWaiting, sayReady, sayFailed, sayOffline } = document.querySelector("script[data-say-ready]").dataset;
const status = Object.assign(document.createElement("p"), { className: "notice", role: "status" });
let ready;
let isBusy = false;

function say(link, text) {
  status.textContent = text;
  if (!text) return status.remove();
  (link.closest(".actions, ul, p") ?? link).after(status);
  status.scrollIntoView({ block: "nearest" });
}

/** Resolves to the file, or to what to say in its place. */
async function fetchFile(href) {
  const response = await callServer(href, { signal: AbortSignal.timeout(PATIENCE) });
  const name = response.headers.get("Content-Disposition")?.match(/filename="(.+?)"/)?.[1];
  if (response.ok && name) {
    const type = response.headers.get("Content-Type").split(";")[0];
    return new File([await response.blob()], name, { type });
  }
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const message = page.querySelector("[data-message], .messagelist")?.textContent.trim();
  // It wants a sign-in. Asked for by this page, that leads back here, and not to the file.
  if (response.redirected && !message) location.reload();
  return message || sayFailed;
}

async function share(link, file, { isFreshTap }) {
  say(link, "");
  try {
    await navigator.share({ files: [file] });
  } catch ({ name }) {
    if (name === "AbortError") return; // They closed the sheet.
    if (name !== "NotAllowedError" || isFreshTap) return say(link, sayFailed);
    // The sheet opens only just after a tap, and the file took longer than that.
    ready = { href: link.href, file, until: Date.now() + KEPT_FOR };
    say(link, sayReady);
  }
}

async function download(link) {
  const kept = ready;
  ready = null;
  if (kept?.href === link.href && Date.now() < kept.until) return share(link, kept.file, { isFreshTap: true });
  isBusy = true;
  say(link, sayWaiting);
  const file = await fetchFile(link.href).catch(() => sayOffline);
  isBusy = false;
  if (file instanceof File) share(link, file, { isFreshTap: false });
  else say(link, file);
}

// Only iOS has `standalone` and no downloads: Safari's apps on a Mac have no touch screen.
if (navigator.standalone && navigator.maxTouchPoints && navigator.share) {
  addEventListener("click", (event) => {
    const link = event.target.closest("a[data-download]");
    if (!link) return;
    event.preventDefault();
    if (!isBusy) download(link);
  });
}
