// Keeps the lists of games on the home page and in the lobby current.
import { fetchPage } from "../shared/api.js";
import { byId, keepingFocus } from "../shared/dom.js";
import { patch } from "../shared/patch.js";
import { showTimes } from "../shared/times.js";

const notice = byId("connection");
let asked = 0;

async function refresh() {
  if (document.hidden) return;
  const mine = ++asked;
  const page = await fetchPage(location.href).catch(() => null);
  if (mine !== asked) return;
  notice.hidden = page !== null;
  if (page === null) return void setTimeout(() => mine === asked && refresh(), 3000);
  const fresh = new DOMParser().parseFromString(page, "text/html");
  keepingFocus(() => fresh.querySelectorAll("[data-live]").forEach((part) => patch(byId(part.id), part)));
  showTimes();
}

for (const name of ["news", "visibilitychange"]) document.addEventListener(name, refresh);
document.addEventListener("sent", ({ target }) => target.dataset.then === "stay" && refresh());
for (const name of ["online", "offline"]) addEventListener(name, refresh);
// Other people's games are on no stream of mine.
if (notice.dataset.every) setInterval(refresh, 1000 * notice.dataset.every);
