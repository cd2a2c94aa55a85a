// Changing a draft's seats by tapping two people.
import { api } from "../shared/api.js";
import { byId } from "../shared/dom.js";

let first = null;
let swapping = Promise.resolve();

export function showSwap() {
  const seats = [...document.querySelectorAll("[data-swap]")];
  if (!seats.some((seat) => seat.dataset.swap === first)) first = null;
  for (const seat of seats) seat.ariaPressed = seat.dataset.swap === first;
}

async function swap(one, other, refresh) {
  const swapped = ({ dataset: { swap: id } }) => ({ [one]: other, [other]: one })[id] ?? id;
  const seated = (part) => [...(part?.querySelectorAll("[data-swap]") ?? [])].map(swapped);
  const tell = (type, detail) => byId("console").dispatchEvent(new CustomEvent(type, { detail }));
  try {
    // The whole seating is sent, so a page that is behind would undo the swap before.
    await refresh().catch(() => Promise.reject(new Error(document.body.dataset.offline)));
    const draft = byId("draft");
    if (!draft) return;
    const tables = [...draft.querySelectorAll("[data-seats]")].map(seated);
    const byes = seated(draft.querySelector("[data-byes]"));
    tell("sent", await api("PUT", draft.dataset.route, { tables, byes, seen_version: Number(byId("console").dataset.version) }));
  } catch (refusal) {
    tell("refused", refusal.message);
  }
}

export function pickForSwap(target, refresh) {
  const [one, other] = [first, target.closest("[data-swap]")?.dataset.swap];
  if (!other) return;
  if (one && one !== other) swapping = swapping.then(() => swap(one, other, refresh));
  first = one ? null : other;
  showSwap();
}

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  first = null;
  showSwap();
});
