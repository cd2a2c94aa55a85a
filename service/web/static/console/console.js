// A tournament's console: keeps the page up to date without disturbing what is being entered.
import { fetchPage } from "../shared/api.js";
import { byId } from "../shared/dom.js";
import { keepUp } from "../shared/live.js";
import { patch } from "../shared/patch.js";
import { showFound } from "../shared/find.js";
import { showTimes } from "../shared/times.js";
import "./fields.js";
import "./roster.js";
import { holdingStill } from "./steady.js";
import { showPlaces } from "./results.js";
import { pickForSwap, showSwap } from "./swaps.js";
import { keepEditedTerms, showTerms } from "./terms.js";

const page = byId("console");
const version = (of = page) => Number(of.dataset.version);

// The round on show stays on show, until this admin has moved the tournament on.
let movedOn = 0;
let followed = 0;
let saved = false;

async function refresh() {
  const [own, asked] = [saved, movedOn];
  const following = asked > followed;
  const address = page.dataset.address + (following || !page.dataset.round ? "" : `&round=${page.dataset.round}`);
  const fresh = new DOMParser().parseFromString(await fetchPage(address), "text/html").getElementById("console");
  if (version(fresh) < version() || asked !== movedOn) return;
  followed = asked;
  saved &&= !own;
  const focused = document.activeElement;
  const row = focused.closest(".entrant");
  holdingStill(page, own, () => {
    keepEditedTerms(fresh);
    patch(page, fresh);
    showTimes(page);
    showTerms();
    showPlaces();
    showSwap();
    showFound();
  });
  if (following) history.replaceState(null, "", page.dataset.address);
  if (focused === document.activeElement) return;
  // The keyboard stays where it was, or else goes to what there is to do next.
  const candidates = [focused, byId(focused.id), byId(row?.id)?.querySelector("summary"), page.querySelector("#results > * > form .pick"), page.querySelector("#next-step h2")];
  candidates.find((each) => each?.isConnected)?.focus({ preventScroll: true });
}

let fading;

function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(fading);
  fading = setTimeout(() => (byId("toast").textContent = ""), 1500 + 60 * text.length);
}

page.addEventListener("click", ({ target }) => pickForSwap(target, refresh));
page.addEventListener("refused", ({ detail }) => toast(detail));
page.addEventListener("sent", ({ target }) => {
  toast(byId("toast").dataset.saved);
  saved = true;
  if (target.closest("#next-step")) movedOn += 1;
  if (!target.closest("[data-terms]")) target.reset?.();
  showFound();
  refresh().catch(() => {}); // if this fails, the stream tells of the change
});

showFound();
keepUp({ address: () => `/api/v1${page.dataset.base}/stream?after=${version()}`, shown: version, refresh });
