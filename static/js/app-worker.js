// The service worker. /service-worker.js defines SITE and then imports this file.
// It stores the offline page and that page's files, and never anything else.

self.addEventListener("install", (event) => {
  // Taking over at once is safe: open pages are not reloaded, and keep their own files.
  self.skipWaiting();
  event.waitUntil(
    caches.open(SITE.cache).then((cache) => cache.addAll([SITE.offline, ...SITE.shell])),
  );
});

self.addEventListener("activate", (event) => event.waitUntil(takeOver()));

async function takeOver() {
  for (const name of await caches.keys()) {
    if (name !== SITE.cache) await caches.delete(name);
  }
  await self.registration.navigationPreload?.enable(); // No page waits for the worker to wake.
  await self.clients.claim();
}

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") {
    event.respondWith(page(event).catch(() => caches.match(SITE.offline, { ignoreVary: true })));
  } else if (SITE.shell.includes(new URL(request.url).pathname)) {
    event.respondWith(fetch(request).catch(() => caches.match(request, { ignoreVary: true })));
  }
});

/** @param {FetchEvent} event */
async function page(event) {
  const response = (await event.preloadResponse) ?? (await fetch(event.request));
  // A proxy answers so while the server behind it restarts.
  if (response.status === 502 || response.status === 504) throw new Error("No server");
  return response;
}

self.addEventListener("push", (event) => event.waitUntil(announce(event.data)));

/**
 * Always shows something: iOS withdraws the permission after a silent push.
 * @param {PushMessageData | null} data
 */
async function announce(data) {
  let message = { title: "Clue", body: "There is news of a game.", path: "/", waiting: undefined };
  try {
    message = { ...message, ...data.json() };
  } catch {
    // The general wording will do.
  }
  const { title, body, path, waiting } = message;
  const { icon, badge } = SITE;
  await self.registration.showNotification(title, { body, icon, badge, tag: path, renotify: true });
  await navigator.setAppBadge?.(waiting).catch(() => {});
}

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openGame(event.notification.tag));
});

/** @param {string} path */
async function openGame(path) {
  const windows = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const showing = windows.find((each) => new URL(each.url).pathname === path);
  await (showing ? showing.focus() : self.clients.openWindow(path));
}

self.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(resubscribe()));

async function resubscribe() {
  const device = await (await fetch(SITE.device)).json();
  if (!device.endpoint) return;
  const options = { userVisibleOnly: true, applicationServerKey: device.key };
  const { endpoint, keys } = (await self.registration.pushManager.subscribe(options)).toJSON();
  const body = new URLSearchParams({ endpoint, ...keys });
  await fetch(SITE.device, { method: "POST", body, headers: { "X-CSRFToken": device.csrf } });
}
