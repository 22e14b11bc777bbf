// The field and the button of templates/groups/link.html.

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
