// Changing a draft's seats by tapping two people.
import { api } from "./api.js";
import { byId } from "./dom.js";

let first = null;

export function showSwap() {
  const seats = [...document.querySelectorAll("[data-swap]")];
  if (!seats.some((seat) => seat.dataset.swap === first)) first = null;
  for (const seat of seats) seat.ariaPressed = seat.dataset.swap === first;
}

async function swap(one, other) {
  const draft = byId("draft");
  const swapped = ({ dataset: { swap: id } }) => ({ [one]: other, [other]: one })[id] ?? id;
  const seated = (part) => [...(part?.querySelectorAll("[data-swap]") ?? [])].map(swapped);
  const tell = (type, detail) => byId("console").dispatchEvent(new CustomEvent(type, { detail }));
  try {
    const tables = [...draft.querySelectorAll("[data-seats]")].map(seated);
    tell("sent", await api("PUT", draft.dataset.route, { tables, byes: seated(draft.querySelector("[data-byes]")) }));
  } catch (refusal) {
    tell("refused", refusal.message);
  }
}

document.addEventListener("click", ({ target }) => {
  const entrant = target.closest("[data-swap]")?.dataset.swap;
  if (!entrant) return;
  if (first && first !== entrant) swap(first, entrant);
  first = first ? null : entrant;
  showSwap();
});

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  first = null;
  showSwap();
});
