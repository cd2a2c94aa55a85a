// Follows an event stream for as long as the page is in sight.
import { byId, pause } from "./dom.js";

export function follow(address, { moved, connected = () => {} }) {
  let source, retry;

  function open() {
    source?.close();
    clearTimeout(retry);
    // A browser allows a site six connections, which hidden tabs would soon use up.
    if (document.hidden) return;
    source = new EventSource(address());
    source.onmessage = (message) => moved(Number(message.lastEventId));
    source.onopen = () => connected(true);
    source.onerror = () => {
      connected(false);
      source.close();
      retry = setTimeout(open, 1500);
    };
  }

  document.addEventListener("visibilitychange", open);
  addEventListener("online", open);
  open();
}

/** Calls `refresh`, one call at a time and `rest` apart, until `shown()` is the stream's version. */
export function keepUp({ address, shown, refresh, rest = 0 }) {
  const connected = (up) => (byId("connection").hidden = up);
  let wanted = 0;
  let fetching = false;

  async function catchUp(version) {
    wanted = Math.max(wanted, version);
    if (fetching) return;
    fetching = true;
    while (shown() < wanted) {
      const had = shown();
      connected(await refresh().then(() => true, () => false));
      await pause(shown() === had ? 1000 : rest);
    }
    fetching = false;
  }

  follow(address, { moved: catchUp, connected });
  return catchUp;
}
