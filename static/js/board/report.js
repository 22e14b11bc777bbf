// Reporting a secret as unfair, without leaving the end of the game.

import { request } from "../request.js";
import { announce, board, one, say } from "./screen.js";

board.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches("#report")) return;
  event.preventDefault();
  const button = one('[data-action="report"]');
  if (button.ariaDisabled) return;
  button.ariaDisabled = true; // Unlike `disabled`, this keeps the focus.
  const { ok, message } = await request(form.action, {}, "form");
  say(ok ? "" : message || document.body.dataset.sayOffline);
  if (!ok) return (button.ariaDisabled = null);
  button.toggleAttribute("data-reported");
  one("span", button).textContent = button.dataset.sayDone;
  announce(button.dataset.sayDone);
});
