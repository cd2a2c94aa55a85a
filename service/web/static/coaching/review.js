// Fills in a review, once its place is on show and the worker has made it.
import { byId, html } from "../shared/dom.js";

const PAUSE = 1000;
const place = byId("marked-turns");
const fold = place.closest("details");

async function fill() {
  const asked = await fetch(place.dataset.ask).catch(() => null);
  const review = await asked?.json().catch(() => null);
  if (review?.detail && asked.status < 500) return place.replaceChildren(html("p", { class: "refusal" }, review.detail));
  if (review?.status !== "ready") return void setTimeout(fill, PAUSE);
  const response = await fetch(place.dataset.from).catch(() => null);
  if (response && response.status < 500 && !response.ok) return location.reload();
  const fragment = document.createElement("template");
  fragment.innerHTML = response?.ok ? await response.text().catch(() => "") : "";
  if (fragment.content.querySelector(".reviewed")) place.replaceChildren(fragment.content);
  else setTimeout(fill, PAUSE);
}

function ask() {
  [byId("ask-review").hidden, byId("asked").hidden] = [true, false];
  fill();
}

if (byId("ask-review")) byId("ask-review").onclick = ask;
else if (fold && !fold.open) fold.addEventListener("toggle", fill, { once: true });
else if (!place.querySelector(".reviewed")) fill();
