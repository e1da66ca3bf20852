// On every page: the service worker, the app's badge, the elements that offer the app, and signing out.

const script = /** @type {HTMLScriptElement} */ (document.querySelector("script[data-worker]"));
export const urls = script.dataset;

/** Chromium's way to install, kept until the player asks for it. */
export const install = { /** @type {any} */ event: null };

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  offerInstall(event);
});
addEventListener("appinstalled", () => offerInstall(null));

/** @param {Event | null} event */
export function offerInstall(event) {
  install.event = event;
  dispatchEvent(new Event("app:changed"));
}

customElements.define(
  "app-setup",
  class extends HTMLElement {
    async connectedCallback() {
      // Offline, the element stays as it came.
      (await import("./push.js").catch(() => null))?.enhance(this);
    }
  },
);

/** @type {string | undefined} */
let badge;

/** What is on screen needs no notification, and the badge counts only what still waits. */
async function catchUp() {
  if (document.hidden) return;
  const waiting = document.querySelector("[data-waiting]")?.getAttribute("data-waiting");
  if (waiting && waiting !== badge) {
    badge = waiting;
    navigator.setAppBadge?.(Number(waiting)).catch(() => {});
  }
  const worker = await navigator.serviceWorker.getRegistration();
  for (const shown of (await worker?.getNotifications?.({ tag: location.pathname })) ?? []) {
    shown.close();
  }
}

// Absent on plain HTTP, where play works all the same.
if (navigator.serviceWorker) {
  // Late, so that the worker finds the shell in the browser's cache.
  addEventListener("load", () => navigator.serviceWorker.register(urls.worker).catch(() => {}));
  document.addEventListener("htmx:afterSettle", catchUp);
  document.addEventListener("visibilitychange", () => {
    badge = undefined; // A push may have changed it meanwhile.
    catchUp();
  });
  catchUp();
}

// On plain HTTP, browsers ignore the Clear-Site-Data header that would do this.
document.addEventListener("submit", ({ target }) => {
  if (/\/(logout|delete)\/$/.test(target.action)) localStorage.clear();
});

if (document.querySelector("[data-offline]")) {
  const retry = async () => {
    const answer = await fetch(location.href, { method: "HEAD" }).catch(() => null);
    // At its own address, this page would reload for ever.
    if (answer && answer.status < 500 && location.pathname !== urls.offlinePage) location.reload();
  };
  addEventListener("online", retry);
  setInterval(retry, 3000);
}
