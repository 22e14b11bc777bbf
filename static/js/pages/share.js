// Sharing: through the share sheet, else the clipboard, else by selecting the text.

const card = document.querySelector("[data-share]");

async function share() {
  const holder = card.querySelector("[data-share-text]");
  const text = holder.textContent.trim();
  try {
    await navigator.share({ text });
    return "";
  } catch (error) {
    if (error.name === "AbortError") return ""; // The player closed the sheet.
  }
  try {
    await navigator.clipboard.writeText(text);
    return card.dataset.sayCopied;
  } catch {
    getSelection().selectAllChildren(holder);
    return card.dataset.saySelect;
  }
}

card?.querySelector("button").addEventListener("click", async () => {
  card.querySelector("[data-message]").textContent = await share();
});
document.querySelector("[data-challenge-link]")?.addEventListener("focus", ({ target }) => target.select());
