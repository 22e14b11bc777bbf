import { request } from "../request.js";

// The server knows only UTC, where an evening game may fall on the next day.
const dates = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium" });
for (const time of document.querySelectorAll("time")) {
  time.textContent = dates.format(new Date(time.dateTime));
}

// Games that have not been appraised yet are done a few at a time. After a failure the button
// stays, and leads to the reason.
let form;
while ((form = document.querySelector("[data-catch-up]"))) {
  const all = document.querySelector("#progress");
  all.ariaBusy = true;
  const fresh = (await request(form.action, new FormData(form))).content?.querySelector('[data-status="progress"]');
  all.ariaBusy = null;
  if (!fresh) break;
  for (const shown of all.querySelectorAll("[data-progress]")) {
    shown.replaceWith(fresh.querySelector(`[data-progress="${shown.dataset.progress}"]`) ?? "");
  }
}
