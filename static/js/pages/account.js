// What the sign-in and account pages add to their plain forms.

for (const button of document.querySelectorAll("[data-reveal]")) {
  const field = document.getElementById(button.dataset.reveal);
  const show = (shown) => {
    field.type = shown ? "text" : "password";
    button.setAttribute("aria-pressed", shown);
  };
  button.addEventListener("click", () => show(field.type === "password"));
  // A browser remembers what was sent from a text field, and offers it to the next person.
  field.form.addEventListener("submit", () => show(false));
}

// allauth's script sends a passkey's form itself, once the passkey has been made.
document.querySelector("[data-passkey]")?.addEventListener("submit", (event) => event.preventDefault());

// The server acts once on a form that is sent twice. But a second tap makes the wait longer, and
// asks for a passkey anew. So taps are ignored for a while: the browser may have been stopped.
let sentAt = -Infinity;
const isWaiting = () => performance.now() - sentAt < 10_000;
// Unlike "submit", this also follows a form that a script sends.
document.addEventListener("formdata", ({ target: form }) => {
  if (!form.matches("[data-stays-offline]")) sentAt = performance.now();
});
addEventListener("pageshow", () => (sentAt = -Infinity));
// Enter in a field counts as a click on its form's button.
document.addEventListener(
  "click",
  (event) => {
    if (!isWaiting() || event.target.closest("button")?.type !== "submit") return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

document.addEventListener("allauth.error", (event) => {
  event.preventDefault();
  const notice = document.querySelector("[data-passkey-error]");
  notice.hidden = false;
  notice.scrollIntoView({ block: "nearest" });
});
