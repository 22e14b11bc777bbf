// Keeps an account's pages from being seen after it has signed out. This is not a module, so that
// it has run before the page shows anything, however soon the page is left.

{
  const token = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
  const firstToken = token();
  let isReloading = false;

  // Back can bring a page out of memory in spite of no-store.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    isReloading = true;
    document.body.style.opacity = 0;
    location.reload();
  });

  // Signing out in another tab changes the CSRF token, and the page that opens there says so.
  const leaveIfSignedOut = async () => {
    if (token() === firstToken) return;
    const stillThere = await fetch("", { method: "HEAD", redirect: "error" }).catch(() => {});
    if (!isReloading) location.replace(stillThere?.ok ? location.pathname + location.search : "/");
  };
  new BroadcastChannel("pages").onmessage = leaveIfSignedOut;
  addEventListener("focus", leaveIfSignedOut);
}
