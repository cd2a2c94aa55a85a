// Fills in a review, once its place is on show and the worker has made it.
import { byId } from "../shared/dom.js";

const PAUSE = 1000;
const place = byId("marked-turns");
const fold = place.closest("details");

async function fill() {
  const response = await fetch(place.dataset.from).catch(() => null);
  if (response && response.status < 500 && !response.ok) return location.reload();
  const fragment = document.createElement("template");
  fragment.innerHTML = response?.ok ? await response.text() : "";
  if (fragment.content.querySelector(".reviewed")) place.replaceChildren(fragment.content);
  else setTimeout(fill, PAUSE);
}

if (fold && !fold.open) fold.addEventListener("toggle", fill, { once: true });
else if (!place.querySelector(".reviewed")) fill();
