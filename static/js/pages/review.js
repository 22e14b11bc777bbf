// The review is drawn without the solver, which is slow. This fetches its parts and puts them in.

import { callServer } from "../request.js";

const link = document.querySelector("[data-ask-solver]");

async function askSolver() {
  const response = await callServer(link.href, { signal: null }); // It may wait its turn for long.
  if (!response.ok) return; // The link stays, and leads to the reason.
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const part of page.querySelectorAll("[data-solver-part]")) document.getElementById(part.id).replaceWith(part);
}

if (link) {
  link.ariaDisabled = true;
  await askSolver().catch(() => {});
  link.ariaDisabled = null;
}
