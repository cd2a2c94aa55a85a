// Turns Web Push on and off for this browser, or says why it can't be had.
import { api } from "../shared/api.js";
import { byId } from "../shared/dom.js";
import { install, SUBSCRIBER } from "./install.js";

const part = byId("push");
const manager = async () => (await navigator.serviceWorker.ready).pushManager;

function show(state) {
  for (const each of part.querySelectorAll("[data-state]")) each.hidden = !each.dataset.state.split(" ").includes(state);
}

async function state() {
  if (!isSecureContext) return "insecure";
  // Only Safari on an iPhone or iPad has `standalone` and a touch screen.
  if (!("PushManager" in window)) return navigator.standalone === false && navigator.maxTouchPoints ? "install" : "unsupported";
  if (Notification.permission === "denied") return "denied";
  const [here, { endpoint }] = await Promise.all([(await manager()).getSubscription(), api("GET", "/me/push")]);
  return here?.endpoint === endpoint ? "on" : "off";
}

async function turnOn() {
  // First, since Safari asks only in direct answer to a tap.
  if ((await Notification.requestPermission()) !== "granted") return;
  const { key } = await api("GET", "/me/push");
  await (await (await manager()).getSubscription())?.unsubscribe(); // it may be for another key
  const subscription = await (await manager()).subscribe({ userVisibleOnly: true, applicationServerKey: key });
  localStorage[SUBSCRIBER] = document.body.dataset.me;
  await api("PUT", "/me/push", { ...subscription.toJSON(), time_zone: byId("notices").querySelector("[name=time_zone]").value });
}

async function turnOff() {
  await api("DELETE", "/me/push");
  localStorage.removeItem(SUBSCRIBER);
  await (await (await manager()).getSubscription())?.unsubscribe();
}

async function act(change) {
  const refusal = part.querySelector(".refusal");
  refusal.textContent = "";
  try {
    await change?.();
    show(await state());
  } catch (error) {
    if (error instanceof DOMException) show("failed");
    else refusal.textContent = error.message;
  }
}

byId("push-on").addEventListener("click", () => act(turnOn));
byId("push-off").addEventListener("click", () => act(turnOff));
act(() => install().catch(() => {})); // A renewal that fails leaves the button that turns notices on.
