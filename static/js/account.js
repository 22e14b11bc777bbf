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

// A double click would send two codes, or sign up twice.
let sentAt = -Infinity;
document.addEventListener("submit", (event) => {
  // allauth's script sends a passkey's form itself, once the passkey has been made.
  if (event.target.matches("[data-passkey]") || event.timeStamp - sentAt < 1000) event.preventDefault();
  else sentAt = event.timeStamp;
});

// The server's Clear-Site-Data header does this too, but not over plain http on a network.
for (const form of document.querySelectorAll("[data-leaving]")) {
  form.addEventListener("submit", () => {
    try {
      localStorage.clear();
    } catch {
      // Storage is blocked, so it holds nothing.
    }
  });
}

document.addEventListener("allauth.error", (event) => {
  event.preventDefault();
  const notice = document.querySelector("[data-passkey-error]");
  notice.hidden = false;
  notice.scrollIntoView({ block: "nearest" });
});
