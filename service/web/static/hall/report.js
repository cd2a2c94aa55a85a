// Keeps a slip's page up to date, so that its player learns of an agreement or a dispute.
// It asks again now and then, because a slip's code gives no right to the tournament's stream.

import { showPlaces } from "../console/results.js";
import { fetchPage } from "../shared/api.js";
import { byId, keepingFocus, pause } from "../shared/dom.js";
import { patch } from "../shared/patch.js";

const BETWEEN_FETCHES = 5000;
const report = byId("report");

async function refresh() {
  const fresh = new DOMParser().parseFromString(await fetchPage(location.href), "text/html");
  keepingFocus(() => patch(report, fresh.getElementById("report")));
  showPlaces();
}

// A fetch that fails is made up for by the next one.
const refreshIfSeen = () => document.hidden || refresh().catch(() => {});

document.addEventListener("visibilitychange", refreshIfSeen);
while (!report.dataset.settled) {
  await pause(BETWEEN_FETCHES);
  await refreshIfSeen();
}
