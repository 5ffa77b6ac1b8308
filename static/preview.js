// Reloads a page of `errbook serve` as soon as the server has a newer site, follows it to a new address, and says
// when the server has stopped. No built site holds it.
"use strict";

{
  const version = document.currentScript?.dataset.version;
  /** @type {EventSource | undefined} */
  let events;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  // Its style is inline, since no style sheet can be fetched by the time that it shows.
  const notice = document.createElement("div");
  Object.assign(notice, { id: "errbook-stopped", role: "alert", lang: "en", dir: "ltr" });
  notice.textContent = "The preview has stopped. Run errbook serve again, and this page will reload.";
  notice.style.cssText = `position: fixed; inset: auto 0 0; z-index: 1001; padding: 0.6rem 1rem;
    background: #16181d; color: #e8eaee; font: 600 0.875rem / 1.5 system-ui, sans-serif; text-align: center`;

  // A browser keeps only six connections to a host, so a tab that is out of sight gives its own up.
  // The server names its version first, and so the tab catches up when it is back.
  const listen = () => {
    events?.close();
    if (document.hidden) return;
    events = new EventSource(`/.preview/events?${version},${location.pathname}`);
    events.onmessage = ({ data }) => {
      clearTimeout(timer);
      timer = undefined;
      notice.remove();
      const [latest, newPath] = data.split(" ");
      if (newPath) location.replace(location.origin + newPath + location.search + location.hash);
      else if (latest !== version) location.reload();
    };
    // Leaving the page breaks the connection too, hence the wait.
    events.onerror = () => {
      timer ??= setTimeout(() => document.body.append(notice), 700);
    };
  };
  document.addEventListener("visibilitychange", listen);
  listen();
}
