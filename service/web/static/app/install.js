// Registers the service worker, and keeps this browser's push subscription alive. A browser has neither over plain HTTP.
import { api } from "../shared/api.js";

export const SUBSCRIBER = "push-subscriber";

let installed;

/** Runs once for each page. Later calls wait for the first. */
export function install() {
  installed ??= register();
  return installed;
}

async function register() {
  const manager = (await navigator.serviceWorker?.register("/service-worker.js"))?.pushManager;
  const { me } = document.body.dataset;
  if (!manager || me === "nobody") return;
  const subscription = await manager.getSubscription();
  // Somebody else may have signed in here, and must not see the last player's notices.
  if (localStorage[SUBSCRIBER] !== me) await subscription?.unsubscribe();
  else if (Notification.permission === "granted") await renew(manager, subscription);
}

/** Subscribes again if this sign-in wants notices, and the browser or its push service has ended the subscription. */
async function renew(manager, subscription) {
  const { key, endpoint, lapsed } = await api("GET", "/me/push");
  if (!lapsed && (!endpoint || endpoint === subscription?.endpoint)) return;
  if (lapsed) await subscription?.unsubscribe();
  const renewed = await manager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  await api("PUT", "/me/push", renewed.toJSON());
}
