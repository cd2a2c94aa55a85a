// A table that fills the screen: redraws it, and starts the game's own scripts on it.
import { fetchPage } from "../shared/api.js";
import { byId, keepingFocus, keepingFolds } from "../shared/dom.js";
import { patch } from "../shared/patch.js";
import { showTimes } from "../shared/times.js";
import * as camera from "./camera.js";

const { game } = byId("game-script").dataset;
export const [board, composer] = await Promise.all(["board", "composer"].map((part) => import(`../games/${game}/${part}.js`)));

let byKeyboard = false;
for (const kind of ["keydown", "pointerdown"]) addEventListener(kind, () => (byKeyboard = kind === "keydown"), { capture: true });

/** Fresh copies of the page's parts, and the data in them. */
export async function fetchParts(address, body) {
  const parts = Object.assign(document.createElement("div"), { innerHTML: await fetchPage(address, body) });
  return { parts: [...parts.children], data: JSON.parse(parts.querySelector("#table-data").textContent) };
}

/** `gently` keeps what is being typed, which only the seating form has. */
export function redraw(parts, gently) {
  const put = (part) => (gently ? patch(byId(part.id), part) : byId(part.id).replaceChildren(...part.childNodes));
  keepingFocus(() => keepingFolds(document, () => parts.forEach(put)), () => byId("status"));
  showTimes();
}

/** Returns the composer's controls, if I am to move, and the promise that the board has come to rest. */
export function mount(table, before) {
  if (!byId("stage")) return {};
  camera.mount();
  const played = board.present({ ...table, before });
  const controls = byId("composer") && composer.compose(table);
  const stage = byId("stage");
  if (controls && byKeyboard && document.activeElement === byId("status")) controls.focus();
  return { controls, played: played.then(() => stage.isConnected && controls?.follow()) };
}

export function announce(...ids) {
  byId("announcer").textContent = ids.map((id) => byId(id)?.textContent ?? "").join(" ");
}

async function loadRules() {
  const page = new DOMParser().parseFromString(await fetchPage(byId("rules-text").dataset.from), "text/html");
  byId("rules-text").replaceChildren(...page.getElementById("rules-text").childNodes);
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("dialog")) return target.close(); // its backdrop
  const sheet = target.closest("[data-opens]")?.dataset.opens;
  if (!sheet) return;
  byId("menu").open = false;
  byId(`${sheet}-sheet`).showModal();
  byId(`${sheet}-sheet`).dispatchEvent(new Event("opened"));
  // Offline, the link to the rules' own page stays.
  if (sheet === "rules" && !byId("rules-text").querySelector("h2")) loadRules().catch(() => {});
});
