// Shows only those rows whose data-find holds what is typed into #find.
import { byId } from "./dom.js";

const folded = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

export function showFound() {
  const sought = folded(byId("find")?.value.trim() ?? "");
  for (const row of document.querySelectorAll("[data-find]")) row.hidden = !folded(row.dataset.find).includes(sought);
}

document.addEventListener("input", showFound);
