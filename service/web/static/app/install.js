// Registers the service worker. A browser has none over plain HTTP.

export const SUBSCRIBER = "push-subscriber";

export async function install() {
  const registration = await navigator.serviceWorker?.register("/service-worker.js");
  // Somebody else may have signed in here, and must not see the last player's notices.
  const subscription = await registration?.pushManager?.getSubscription();
  if (subscription && localStorage[SUBSCRIBER] !== document.body.dataset.me && document.body.dataset.me !== "nobody") await subscription.unsubscribe();
}
