// The field and the button of templates/groups/link.html, which news may bring or replace.

addEventListener("focusin", ({ target }) => target.id === "link" && target.select());
addEventListener("click", async ({ target }) => {
  if (target.dataset.action !== "copy") return;
  const link = document.querySelector("#link");
  const said = document.querySelector("[data-copied]");
  try {
    await navigator.clipboard.writeText(link.value);
    said.textContent = target.dataset.sayCopied;
  } catch {
    link.focus(); // There is no clipboard over plain http.
    said.textContent = target.dataset.saySelect;
  }
});
