// Follows an event stream for as long as the page is in sight. A page has one at most.
import { byId, pause } from "./dom.js";

// The server sends a heartbeat every 15 seconds.
const LONGEST_SILENCE = 22_000;

function follow(address, listeners, connected) {
  let source, timer;

  function lost() {
    connected(false);
    source.close();
    clearTimeout(timer);
    timer = setTimeout(open, 1500);
  }

  function heard() {
    clearTimeout(timer);
    timer = setTimeout(lost, LONGEST_SILENCE);
  }

  function open() {
    source?.close();
    clearTimeout(timer);
    // A browser allows a site six connections, which hidden tabs would soon use up.
    if (document.hidden) return;
    source = new EventSource(`${address()}&extras=true`);
    source.onerror = lost;
    heard();
    for (const [name, listener] of Object.entries({ open: () => connected(true), heartbeat() {}, ...listeners })) {
      source.addEventListener(name, heard);
      source.addEventListener(name, listener);
    }
  }

  document.addEventListener("visibilitychange", open);
  addEventListener("online", open);
  addEventListener("offline", () => connected(false));
  open();
}

/**
 * Calls `refresh`, one call at a time and `rest` apart, until `shown()` is the stream's version.
 * Each of `extras` is given the data of the event of its name, and says if that outdates the page.
 */
export function keepUp({ address, shown, refresh, rest = 0, extras = {} }) {
  const up = { stream: true, page: true };
  const connected = (part, state) => {
    up[part] = state;
    byId("connection").hidden = up.stream && up.page;
  };
  let wanted = 0;
  let outdated = false;
  let fetching = false;

  async function catchUp(version) {
    wanted = Math.max(wanted, version);
    if (fetching) return;
    fetching = true;
    while (outdated || shown() < wanted) {
      const had = shown();
      outdated = false;
      connected("page", await refresh().then(() => true, () => false));
      outdated ||= !up.page;
      await pause(shown() === had && (!up.page || had < wanted) ? 1000 : rest);
    }
    fetching = false;
  }

  const listeners = { message: ({ lastEventId }) => catchUp(Number(lastEventId)) };
  for (const [name, outdates] of Object.entries(extras)) {
    listeners[name] = ({ data }) => {
      if (outdates(JSON.parse(data))) outdated = true;
      catchUp(0);
    };
  }
  follow(address, listeners, (state) => connected("stream", state));
  return catchUp;
}
