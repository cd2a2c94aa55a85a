// Shares something scarce among a site's tabs: those that asked last have it.
// Web Locks would do, but a browser has none over plain HTTP.

const REMINDER = 20_000;
// For a tab that was closed without a word. A hidden one may run its timers only once a minute.
const FORGOTTEN = 75_000;

/** `changed` is told whenever this tab gets one of the `places`, or loses it. */
export function compete(name, places, changed) {
  const channel = new BroadcastChannel(name);
  const id = Math.random();
  const others = new Map();
  let since = 0; // when this tab asked, if it wants a place
  let holds = false;

  function settle() {
    for (const [key, { heard }] of others) if (heard < Date.now() - FORGOTTEN) others.delete(key);
    const later = [...others].filter(([key, other]) => other.since > since || (other.since === since && key > id));
    if (holds !== (since > 0 && later.length < places)) changed((holds = !holds));
  }

  function say(wanted = since) {
    since = wanted;
    channel.postMessage({ id, since });
    settle();
  }

  channel.onmessage = ({ data }) => {
    const stranger = !others.has(data.id);
    if (data.since) others.set(data.id, { since: data.since, heard: Date.now() });
    else others.delete(data.id);
    if (stranger && data.since && since) say();
    else settle();
  };
  setInterval(() => since && say(), REMINDER);
  const tab = { ask: () => say(Date.now()), leave: () => say(0) };
  for (const name of ["pagehide", "freeze"]) addEventListener(name, tab.leave, { capture: true });
  return tab;
}

/** Calls `act` now, and whenever the reader comes back to this tab or leaves it. */
export function onAttention(act) {
  document.addEventListener("visibilitychange", act);
  for (const name of ["focus", "pageshow"]) addEventListener(name, act);
  act();
}
