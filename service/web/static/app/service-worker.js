// Shows notices, and says so when there is no connection. It keeps no game, so it can show no old board.

const CACHE = "offline-1"; // a new name replaces what is kept
const [PAGE, STYLE] = ["/offline", "/static/app/offline.css"];

addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll([PAGE, STYLE])).then(() => skipWaiting()));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  const isPage = request.mode === "navigate" && request.method === "GET" && !pathname.startsWith("/api/");
  if (isPage || pathname === STYLE) event.respondWith(fetch(request).catch(() => caches.match(isPage ? PAGE : STYLE, { cacheName: CACHE, ignoreVary: true })));
});

addEventListener("push", (event) => {
  const { title, body, path, tag, waiting } = event.data.json();
  navigator.setAppBadge?.(waiting).catch(() => {});
  event.waitUntil(registration.showNotification(title, { body, tag, renotify: true, icon: "/icon-192.png", data: path }));
});

/** Replaces a subscription that the browser has ended while no page is open, if this sign-in wants notices. */
async function renew() {
  // A change needs a page's CSRF token. This is the smallest page that has one.
  const page = await (await fetch("/sign-in/again")).text();
  const [me, csrf] = ["me", "csrf"].map((name) => page.match(`data-${name}="(.*?)"`)[1]);
  const headers = { "X-CSRFToken": csrf, "X-Drawn-For": me };
  const { key, endpoint, lapsed } = await (await fetch("/api/v1/me/push", { headers })).json();
  if (!endpoint && !lapsed) return;
  const renewed = await registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  await fetch("/api/v1/me/push", { method: "PUT", headers, body: JSON.stringify(renewed) });
}

addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renew()));

async function open(path) {
  const windows = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const there = windows.find(({ url }) => new URL(url).pathname === path);
  return there ? there.focus() : clients.openWindow(path);
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data));
});
