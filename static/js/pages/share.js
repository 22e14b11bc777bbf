// Sharing, from a page's card or the end of a game: through the share sheet, else the clipboard,
// else by selecting the text. A browser allows these only straight after a tap, so nothing waits first.

import { callServer } from "../request.js";

/** Share the text of `holder`, and give the name of what to say then. */
async function share(holder) {
  const text = holder.textContent.trim();
  try {
    await navigator.share({ text });
    return "";
  } catch (error) {
    if (error.name === "AbortError") return ""; // The player closed the sheet.
  }
  try {
    await navigator.clipboard.writeText(text);
    return "sayCopied";
  } catch {
    // Plain http has neither of those.
    const wasHidden = holder.hidden;
    holder.hidden = false;
    getSelection().selectAllChildren(holder);
    if (!document.execCommand("copy")) return "saySelect";
    holder.hidden = wasHidden;
    return "sayCopied";
  }
}

const card = document.querySelector("[data-share]");
card?.querySelector("button").addEventListener("click", async () => {
  const outcome = await share(card.querySelector("[data-share-text]"));
  card.querySelector("[data-message]").textContent = card.dataset[outcome] ?? "";
});
document.querySelector("[data-challenge-link]")?.addEventListener("focus", ({ target }) => target.select());

/** A game's link works once the server has made its challenge. A puzzle's always does. */
async function makeLink(button) {
  const results = document.querySelector('[data-action="challenge"][hidden]');
  if (!results) return true;
  const options = { body: new URLSearchParams(), keepalive: true };
  const reply = await callServer(button.formAction, options).catch(() => null);
  results.hidden = !(reply?.ok && reply.url.endsWith(button.dataset.link));
  return !results.hidden;
}

document.querySelector("[data-board]")?.addEventListener("click", async (event) => {
  const button = event.target.closest('[data-action="share"][data-link]');
  if (!button) return;
  event.preventDefault();
  const { text, colourBlindText, invitation, link } = button.dataset;
  const rows = document.documentElement.dataset.palette === "colour-blind" ? colourBlindText : text;
  const shared = document.querySelector("[data-shared]");
  const [status, holder] = shared.children;
  holder.textContent = [rows, `${invitation} ${location.origin}${link}`].filter(Boolean).join("\n");
  const made = makeLink(button);
  status.textContent = shared.dataset[await share(holder)] ?? "";
  if (!(await made)) status.textContent = shared.dataset.sayNoLink;
  shared.scrollIntoView({ block: "nearest" });
});
