// Keeps a running trial's page current.
import { fetchPage } from "../shared/api.js";
import { byId, pause } from "../shared/dom.js";
import { patch } from "../shared/patch.js";

while (byId("results").hasAttribute("data-running")) {
  await pause(2000);
  const page = document.hidden ? null : await fetchPage(location.href).catch(() => null);
  if (page) patch(byId("results"), new DOMParser().parseFromString(page, "text/html").getElementById("results"));
}
