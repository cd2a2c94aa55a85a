// Shows, and so sends, only the fields that suit the choices made. See tournaments/new.html.
import { byId } from "./dom.js";

function suit() {
  for (const part of document.querySelectorAll("[data-for]")) {
    const [chosen] = byId(part.dataset.for).selectedOptions;
    part.hidden = part.disabled = !part.dataset.values.split(" ").includes(chosen.dataset.value ?? chosen.value);
  }
}

document.addEventListener("change", suit);
addEventListener("pageshow", suit);
suit();
