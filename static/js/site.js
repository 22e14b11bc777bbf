// What every page does.

for (const form of document.querySelectorAll("[data-submit-on-change]")) {
  form.addEventListener("change", () => form.requestSubmit());
}

for (const form of document.querySelectorAll("[data-appearance]")) {
  form.addEventListener("change", ({ target }) => {
    document.documentElement.dataset[target.name] = target.value;
    const body = new URLSearchParams(new FormData(form));
    fetch(form.action, { method: "POST", body, redirect: "manual", keepalive: true }).catch(() => {});
  });
}

// Notes made offline are sent from whichever page opens next. A board sends its own.
async function sendLeftNotes() {
  const own = document.querySelector("#notes")?.action;
  for (const key of Object.keys(localStorage)) {
    const url = key.match(/^notes:(.*)/)?.[1];
    if (url && url !== own) await (await import("./server.js")).sendNotes(url);
  }
}
sendLeftNotes().catch(() => {});

if (document.querySelector("[data-offline]")) addEventListener("online", () => location.reload());
else navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
