// Keeps a framed page up to date. It sends no cookie, and its links lead out of the frame.
import { byId, keepingFocus, pause } from "../shared/dom.js";
import { keepUp } from "../shared/live.js";
import { patch } from "../shared/patch.js";
import { showLatestStages } from "../tournaments/brackets.js";

const BETWEEN_FETCHES = 1000;
// A page that has no stream, such as a season's, asks this often.
const ASK_EVERY = 10_000;
const PATIENCE = 20_000;

const page = byId("embed");
const shown = () => Number(page.dataset.version ?? Infinity);

async function refresh() {
  const address = new URL(location.href);
  address.searchParams.set("lang", document.documentElement.lang);
  const response = await fetch(address, { credentials: "omit", signal: AbortSignal.timeout(PATIENCE) });
  if (!response.ok && response.status !== 404) throw new Error(response.statusText);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("embed");
  // What has gone, or has come back, needs other styles and no longer follows the same stream.
  if (fresh.className !== page.className) return location.reload();
  keepingFocus(() => patch(page, fresh));
  showLatestStages();
}

document.addEventListener("click", ({ target }) => {
  const link = target.closest("a");
  if (link && link.pathname !== location.pathname) link.target = "_blank";
});

showLatestStages();
const { stream, spread = 0 } = page.dataset;
if (stream) {
  const soon = () => pause(Math.random() * spread).then(refresh);
  keepUp({ address: () => `${stream}?after=${shown()}`, shown, refresh: soon, rest: BETWEEN_FETCHES });
} else {
  const lost = (state) => () => {
    byId("connection").hidden = !state;
  };
  setInterval(() => document.hidden || refresh().then(lost(false), lost(true)), ASK_EVERY);
}
