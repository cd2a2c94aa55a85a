// A tournament's page: fetches itself again when something happens, and mends the parts that changed.
import { fetchPage } from "../shared/api.js";
import { byId, keepingFocus, pause } from "../shared/dom.js";
import { keepUp } from "../shared/live.js";
import { patch } from "../shared/patch.js";
import { showTimes } from "../shared/times.js";
import { showLatestStages } from "./brackets.js";

// A roster or a round is many events at once, and a whole hall is watching.
const BETWEEN_FETCHES = 1000;

const connection = byId("connection");
let shown = Number(connection.dataset.version);

async function refresh() {
  const fresh = new DOMParser().parseFromString(await fetchPage(location.href), "text/html");
  keepingFocus(() => fresh.querySelectorAll("[data-live]").forEach((part) => patch(byId(part.id), part)));
  showLatestStages();
  shown = Number(fresh.getElementById("connection").dataset.version);
  showTimes();
  document.dispatchEvent(new Event("refreshed"));
}

const { stream } = connection.dataset;
const address = () => `${stream}${stream.includes("?") ? "&" : "?"}after=${shown}`;
// Each page waits a while of its own, so that a hall's phones don't all ask at once.
const soon = () => pause(Math.random() * Number(connection.dataset.spread)).then(refresh);
keepUp({ address, shown: () => shown, refresh: soon, rest: BETWEEN_FETCHES });
document.addEventListener("outdated", () => refresh().catch(() => {}));
showLatestStages();
