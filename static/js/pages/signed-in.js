// Keeps an account's pages from being seen after it has signed out. A guest's pages count, as signing
// in makes them the account's. This is not a module, so that it has run before the page shows
// anything, however soon the page is left.

{
  const token = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
  const firstToken = token();
  const isGuest = document.documentElement.dataset.owner?.[0] === "g";
  let latestOwner; // Of the page that another tab opened last.
  let isReloading = false;

  // Back can bring a page out of memory in spite of no-store.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted || (isGuest && token() === firstToken)) return;
    isReloading = true;
    document.body.style.opacity = 0;
    location.reload();
  });

  // Signing out in another tab changes the CSRF token, and the page that opens there says so.
  const leaveIfSignedOut = async () => {
    if (token() === firstToken) return;
    if (isGuest && latestOwner?.[0] === "u") return; // They have signed in, and may be filling in a form here.
    const stillThere = await import("../request.js")
      .then(({ callServer }) => callServer("", { method: "HEAD", redirect: "error" }))
      .catch(() => {});
    if (!isReloading) location.replace(stillThere?.ok ? location.pathname + location.search : "/");
  };
  new BroadcastChannel("pages").onmessage = ({ data }) => {
    latestOwner = data;
    leaveIfSignedOut();
  };
  addEventListener("focus", leaveIfSignedOut);
}
