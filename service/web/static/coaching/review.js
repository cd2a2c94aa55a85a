// Fills a replay's review in as the worker makes it, and shows its advice at the moments it is about.
import { byId, html, keepingFocus, pause } from "../shared/dom.js";

const PAUSE = 1000;
const place = byId("review");
let moment; // This is the replay's latest "moment" event.
let ghost;

const notes = (selector = "") => [...place.querySelectorAll(`template${selector}`)];
const versionOf = (note) => Number(note.dataset.at);

/** Fetches the review until it is ready. A failure that may pass is tried again. */
async function follow() {
  byId("ask-review").disabled = true;
  let asked = 0;
  while (!place.querySelector("[data-status=ready]")) {
    if (asked++) await pause(PAUSE);
    const answer = await fetch(place.dataset.ask).catch(() => null);
    if (answer && !answer.ok && answer.status < 500) {
      return place.replaceChildren(html("p", { class: "refusal" }, (await answer.json()).detail));
    }
    const part = await fetch(place.dataset.from).then((page) => page.ok && page.text()).catch(() => null);
    if (part) keepingFocus(() => show(part));
  }
}

function show(part) {
  place.innerHTML = part;
  for (const old of byId("history").querySelectorAll(".sign")) old.remove();
  for (const { dataset } of notes()) {
    const sign = html("span", { class: "pill hot sign", title: dataset.title }, dataset.sign, html("span", { class: "unseen" }, dataset.title));
    byId("history").querySelector(`[data-version="${dataset.line}"]`)?.prepend(sign);
  }
  document.dispatchEvent(new Event("reviewed"));
}

/** Goes to my next or previous marked move, or to anybody's if none is mine. */
function step(way) {
  const slips = (notes("[data-mine]").length ? notes("[data-mine]") : notes("[data-command]")).map(versionOf);
  const ordered = way > 0 ? slips : slips.reverse();
  if (!slips.length) return;
  moment.jump(ordered.find((version) => way * (version - moment.version) > 0) ?? ordered[0]);
  byId("stage").scrollIntoView({ block: "nearest" });
}

document.addEventListener("moment", ({ detail }) => {
  moment = detail;
  const here = notes().filter((note) => versionOf(note) === moment.version);
  const command = here.find((note) => note.dataset.command)?.dataset.command;
  const cards = here.reverse().map((note) => note.content.cloneNode(true));
  keepingFocus(() => byId("advice").replaceChildren(...cards), () => byId("advice").querySelector("[data-step='1']"));
  ghost?.remove();
  ghost = command && moment.suggest(JSON.parse(command));
});

document.addEventListener("click", ({ target }) => target.dataset.step && step(Number(target.dataset.step)));
document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
  const way = { "[": -1, "]": 1 }[key];
  if (way && !ctrlKey && !metaKey && !target.matches("input:not(#slider), textarea")) step(way);
});

byId("ask-review").onclick = follow;
if (location.hash === "#review") follow();
