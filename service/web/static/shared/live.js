// Keeps a page up with its game or tournament, for as long as it is in sight.
import { byId, pause } from "./dom.js";
import { line } from "./line.js";
import { compete, onAttention } from "./tabs.js";

// A browser allows a site six connections. Pages beyond these ask now and then instead.
const STREAMS = 3;
const ASK_EVERY = 3000;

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
  for (const [name, outdates] of Object.entries({ closed: () => true, ...extras })) {
    listeners[name] = ({ data }) => {
      if (outdates(JSON.parse(data))) outdated = true;
      catchUp(0);
    };
  }
  const turn = line(address, listeners, (state) => connected("stream", state));
  let streaming = false;
  const tab = compete("page streams", STREAMS, (holds) => turn((streaming = holds)));
  onAttention(() => (document.hidden ? tab.leave() : tab.ask()));
  addEventListener("offline", () => connected("stream", false));
  setInterval(() => {
    if (streaming || document.hidden) return;
    outdated = up.stream = true;
    catchUp(0);
    document.dispatchEvent(new Event("said"));
  }, ASK_EVERY);
  return catchUp;
}
