// A replay: moves through a game's versions, and keeps the rest of the page in step.
import { byId, dataIn, fill, keepingFolds } from "../shared/dom.js";
import * as camera from "../table/camera.js";
import { frameStore } from "./frames.js";

const AUTOPLAY_MILLISECONDS = 1500;
const PARTS = ["picture", "moment", "caption", "overlay", "panel", "start"].filter(byId); // "start" is there only for who may fork.
const [PLAY_ICON, PAUSE_ICON] = [byId("autoplay").querySelector("path").getAttribute("d"), "M7 5h2v14H7zM15 5h2v14h-2z"];

const { game, terrain, key, seat, turns, moves, last, ...opening } = dataIn("replay-data");
const board = await import(`../games/${byId("game-script").dataset.game}/board.js`);
const first = turns[0];
const lang = document.documentElement.lang;
const frames = frameStore((versions) => `/games/${game.id}/replay/frames?${new URLSearchParams({ versions, lang, ...(key && { key }), ...(seat !== null && { seat }) })}`);
const lines = [...byId("history").querySelectorAll("a")];

let shown = opening;
let wanted = shown.version;
let loading = false;
let autoplay = null;
let addressing = null;

const within = (version) => Math.max(first, Math.min(last, version));
const turnAfter = (version) => turns.find((end) => end > version) ?? last;
const turnBefore = (version) => turns.findLast((end) => end < version) ?? first;

/** The versions that so many presses of one button would reach, nearest first. */
function around(version, presses) {
  const found = [];
  for (let n = 1, [on, back] = [version, version]; n <= presses; n++) {
    [on, back] = [turnAfter(on), turnBefore(back)];
    found.push(within(version + n), on, within(version - n), back);
  }
  return found;
}

const prefetch = () => frames.prefetch(around(wanted, 4), [...around(wanted, 10), first, last]);

async function go(version) {
  wanted = within(version);
  byId("slider").value = wanted;
  if (loading) return; // a dragged slider asks only for where it has got to
  loading = true;
  try {
    while (shown.version !== wanted) show(await frames.get(wanted));
    byId("trouble").textContent = "";
    prefetch();
  } catch {
    byId("trouble").textContent = document.body.dataset.offline;
    byId("slider").value = wanted = shown.version;
    pause();
  }
  loading = false;
}

function show(frame) {
  const before = shown;
  shown = frame;
  keepingFolds(byId("panel"), () => PARTS.forEach((part) => (byId(part).innerHTML = frame[part])));
  present(before.version < frame.version && frame.version <= turnAfter(before.version) ? before.position : null);
  mark(frame.version);
  // Safari throws if the address changes too often.
  clearTimeout(addressing);
  addressing = setTimeout(() => history.replaceState(null, "", withVersion(location.href)), 150);
}

function present(before) {
  camera.mount();
  board.present({ game: { ...game, position: shown.position }, terrain, before, moment: shown.version });
}

function withVersion(address) {
  const url = new URL(address);
  url.searchParams.set("version", shown.version);
  return url;
}

function mark(version) {
  const turn = turns.findLastIndex((end) => end <= version);
  byId("counter").textContent = fill(byId("counter").dataset.words, { move: moves[turn], moves: moves.at(-1) });
  byId("slider").ariaValueText = byId("counter").textContent;
  for (const id of ["to-start", "turn-back", "step-back"]) byId(id).ariaDisabled = version === first;
  for (const id of ["to-end", "turn-on", "step-on"]) byId(id).ariaDisabled = version === last;
  for (const needle of document.querySelectorAll(".chart .now")) {
    const stops = needle.dataset.stops.split(" ").map((stop) => stop.split(":").map(Number));
    needle.setAttribute("transform", `translate(${(stops.findLast(([at]) => at <= version) ?? stops[0])[1]} 0)`);
  }
  const suggest = (command) => board.suggest({ game: { ...game, position: shown.position }, terrain }, command);
  document.dispatchEvent(new CustomEvent("moment", { detail: { version, suggest, jump } }));
  byId("link").value = withVersion(byId("link").value);
  for (const link of document.querySelectorAll("#sights a, #try")) link.href = withVersion(link.href);
  if (byId("fork-version")) byId("fork-version").value = shown.settled;
  const { pathname, search } = withVersion(location.href);
  for (const link of document.querySelectorAll("a[href*='?next=']")) link.search = new URLSearchParams({ next: pathname + search });
  markLine(lines.findLast((line) => line.dataset.version <= version));
}

/** One line is a stop for Tab, so that the keyboard need not pass through them all. */
function markLine(line) {
  const list = byId("history");
  const [old, stop] = [list.querySelector("[tabindex='0']"), line ?? lines[0]];
  if (!stop) return;
  Object.assign(old, { tabIndex: -1, ariaCurrent: null });
  Object.assign(stop, { tabIndex: 0, ariaCurrent: line ? "step" : null });
  const top = stop.offsetTop - list.scrollTop;
  if (top < 0 || top + stop.offsetHeight > list.clientHeight) list.scrollTop = stop.offsetTop - list.clientHeight / 3;
}

function setAutoplay(timer) {
  clearInterval(autoplay);
  autoplay = timer;
  byId("autoplay").ariaPressed = Boolean(timer);
  byId("autoplay").querySelector("path").setAttribute("d", timer ? PAUSE_ICON : PLAY_ICON);
}

const pause = () => setAutoplay(null);

function playOn() {
  go(wanted === last ? first : turnAfter(wanted));
  if (wanted === last) pause();
}

function jump(version) {
  pause();
  go(version);
}

const actions = {
  "to-start": () => jump(first),
  "turn-back": () => jump(turnBefore(wanted)),
  "step-back": () => jump(wanted - 1),
  "step-on": () => jump(wanted + 1),
  "turn-on": () => jump(turnAfter(wanted)),
  "to-end": () => jump(last),
  autoplay() {
    if (autoplay) return pause();
    setAutoplay(setInterval(playOn, AUTOPLAY_MILLISECONDS));
    playOn();
  },
};
const KEYS = { Home: "to-start", End: "to-end", ArrowLeft: "step-back", ArrowRight: "step-on", " ": "autoplay" };
const SHIFTED_KEYS = { ArrowLeft: "turn-back", ArrowRight: "turn-on" };
const modified = (event) => event.altKey || event.ctrlKey || event.metaKey;

for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
byId("slider").oninput = ({ target }) => jump(target.valueAsNumber);

document.addEventListener("keydown", (event) => {
  const name = (event.shiftKey ? SHIFTED_KEYS : KEYS)[event.key];
  const taken = `input:not(#slider), select, textarea${event.key === " " ? ", button, summary" : ""}`;
  if (!name || modified(event) || event.target.matches(taken)) return;
  event.preventDefault();
  actions[name]();
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-version], .flag");
  if (!link || modified(event) || event.shiftKey) return;
  event.preventDefault();
  jump(Number(link.dataset.version));
  byId("stage").scrollIntoView({ block: "nearest" });
});

document.addEventListener("reviewed", () => mark(shown.version));
pause();
present();
mark(shown.version);
prefetch();
byId("slider").dataset.ready = "";
