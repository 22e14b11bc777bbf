// Copying an invitation's link, in the admin.

const link = document.querySelector("[data-invitation-link]");

link?.addEventListener("focus", () => link.select());
document.querySelector(".invitation button")?.addEventListener("click", async () => {
  const status = document.querySelector(".invitation [role=status]");
  try {
    await navigator.clipboard.writeText(link.value);
    status.textContent = "Copied.";
  } catch {
    link.focus(); // Over plain http there is no clipboard.
    status.textContent = "The link is selected. Copy it.";
  }
});
