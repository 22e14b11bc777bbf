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
  const shown = document.querySelector("#skill");
  shown.ariaBusy = true;
  const fresh = (await request(form.action, new FormData(form))).content?.querySelector("#skill");
  shown.ariaBusy = null;
  if (!fresh) break;
  shown.replaceWith(fresh);
}
