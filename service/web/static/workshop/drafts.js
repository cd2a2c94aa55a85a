// Work in progress, kept in this browser for each player and each page of the editor.
// Each tab writes only its own work. It takes over work whose tab has closed, and copies any other.
import { byId, fill, html } from "../shared/dom.js";

const PARTS = ["draft", "photo", "tab"];
const PAGE = `editor ${document.body.dataset.me} ${location.pathname}${location.search} `;

const newId = () => `${crypto.getRandomValues(new Uint32Array(2)).join("-")} `;
const read = (work, part) => JSON.parse(localStorage.getItem(PAGE + work + part));
const isOpen = (work) => read(work, "tab")?.open;
const changedAt = (work) => read(work, "tab")?.at ?? 0;

/** Returns the ids of all the work that is kept for this page, with the latest first. */
function everyWork() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PAGE));
  const ids = new Set(keys.map((key) => key.slice(PAGE.length).replace(/\w+$/, "")));
  return [...ids].sort((one, other) => changedAt(other) - changedAt(one));
}

function remove(work) {
  for (const part of PARTS) localStorage.removeItem(PAGE + work + part);
}

const kept = everyWork();
const source = kept.find((work) => work === sessionStorage.getItem(PAGE)) ?? kept.find((work) => !isOpen(work)) ?? newId();
let held = { draft: read(source, "draft"), photo: read(source, "photo") };
let at = changedAt(source) || Date.now();
let mine = isOpen(source) ? newId() : source;

function write(open) {
  if (!held.draft && !held.photo) return remove(mine);
  try {
    sessionStorage.setItem(PAGE, mine);
    for (const [part, value] of Object.entries({ tab: { open, at }, ...held })) {
      localStorage.setItem(PAGE + mine + part, JSON.stringify(value));
    }
  } catch {
    byId("refusal").textContent = byId("refusal").dataset.full;
  }
}

export const recall = (part) => held[part];

export function keep(part, value) {
  held[part] = value;
  at = Date.now();
  write(true);
}

/** Drops this tab's work, once it is saved or thrown away. */
export function forget() {
  held = {};
  remove(mine);
}

/** Lists the work of other tabs, which may be open still, or may have crashed. */
function listOthers() {
  const { dataset: words } = byId("other-work");
  const lines = everyWork().filter((work) => work !== mine).map((work) => {
    const time = new Date(changedAt(work) || Date.now()).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
    const open = () => {
      write(false);
      held = {};
      mine = newId();
      sessionStorage.setItem(PAGE, work);
      location.reload();
    };
    const discard = () => confirm(words.sure) && listOthers(remove(work));
    const button = (onclick, label) => html("button", { type: "button", onclick }, label);
    return html("div", { class: "stack" },
      html("p", {}, fill(words.line, { time }), " ", html("bdi", {}, read(work, "draft")?.name ?? "")),
      html("div", { class: "row fill" }, button(open, words.open), button(discard, words.discard)));
  });
  byId("other-work").replaceChildren(...lines);
  byId("other-work").hidden = !lines.length;
}

addEventListener("pagehide", () => write(false));
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  // Another tab may have taken the work over while this page was in the history.
  if (isOpen(mine) || changedAt(mine) !== at) mine = newId();
  write(true);
});
addEventListener("storage", listOthers);
write(true);
listOthers();
