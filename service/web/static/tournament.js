// A tournament's page: fetches itself again when something happens, and swaps the parts that changed.
import { byId, keepingFocus } from "./dom.js";
import { follow } from "./live.js";
import { showTimes } from "./times.js";

// A roster or a round is many events at once, and a whole hall is watching.
const BETWEEN_FETCHES = 1000;

const connection = byId("connection");
const served = new Map([...document.querySelectorAll("[data-live]")].map((part) => [part.id, part.innerHTML]));
let shown = Number(connection.dataset.version);
let wanted = shown;
let fetching = false;

const latestStage = () => document.querySelector(".stage:last-child");
const showLatestStage = () => byId("bracket")?.scrollTo(latestStage().offsetLeft, 0);

/** Leaves open what the reader opened, and the bracket where it was unless it has grown. */
function swap(part, markup) {
  const folds = [...part.querySelectorAll("details")].map(({ id, open }) => [id, open]);
  const [stage, scrolled] = [latestStage()?.id, byId("bracket")?.scrollLeft];
  keepingFocus(() => {
    part.innerHTML = markup;
    for (const [id, open] of folds) byId(id)?.toggleAttribute("open", open);
  });
  if (latestStage()?.id === stage) byId("bracket")?.scrollTo(scrolled, 0);
  else showLatestStage();
}

async function refresh() {
  const response = await fetch(location.href);
  if (!response.ok) throw new Error(response.statusText);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const { id, innerHTML } of fresh.querySelectorAll("[data-live]")) {
    if (served.get(id) !== innerHTML) swap(byId(id), innerHTML);
    served.set(id, innerHTML);
  }
  shown = Number(fresh.getElementById("connection").dataset.version);
  showTimes();
}

async function catchUp(version) {
  wanted = Math.max(wanted, version);
  if (fetching) return;
  fetching = true;
  while (shown < wanted) {
    connection.hidden = await refresh().then(() => true, () => false);
    await new Promise((resume) => setTimeout(resume, BETWEEN_FETCHES));
  }
  fetching = false;
}

follow(() => `${connection.dataset.stream}?after=${shown}`, { moved: catchUp, connected: (up) => (connection.hidden = up) });
showLatestStage();
