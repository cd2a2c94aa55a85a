// Fetches each <a download> into the API. Left to itself, a browser would save a refusal as the file.
import { fetchFile } from "./api.js";
import { html } from "./dom.js";
import { noteBelow } from "./mistakes.js";

let note = null;

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[download][href^='/api/']");
  if (!link) return;
  event.preventDefault();
  if (link.ariaBusy) return;
  link.ariaBusy = "true";
  note?.remove();
  try {
    const file = await fetchFile(link.href);
    const href = URL.createObjectURL(file);
    html("a", { href, download: link.download || file.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000); // Safari reads it only after asking
  } catch (refusal) {
    note = noteBelow(link, refusal.message);
  }
  link.ariaBusy = null;
});
