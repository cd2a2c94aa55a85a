// The hall's display: turns its pages by itself where it fills a screen. tournament.js keeps it fresh.
import { byId } from "../shared/dom.js";
import { showFound } from "../shared/find.js";

const A_PAGE = 10_000;
const paged = () => getComputedStyle(byId("pager")).display !== "none";
const stride = (list) => list.clientWidth + parseFloat(getComputedStyle(list).columnGap);
let shown = 0;
let firstPanel;
let pageCount = 1;

function show() {
  const panels = [...document.querySelectorAll(".panel")];
  for (const panel of panels) panel.hidden = false;
  showFound();
  for (const row of document.querySelectorAll(".panel li")) row.style.translate = "";
  if (!paged() || !panels.length) return;
  if (panels[0].id !== firstPanel) shown = 0; // a new round's seats come first
  firstPanel = panels[0].id;
  const pages = panels.flatMap((panel) => {
    const list = panel.querySelector("ul");
    const last = list.lastElementChild?.offsetLeft - list.firstElementChild?.offsetLeft || 0;
    return Array.from({ length: Math.floor((last + 2) / stride(list)) + 1 }, (_, n) => ({ panel, list, n }));
  });
  pageCount = pages.length;
  shown %= pageCount;
  const { panel, list, n } = pages[shown];
  for (const other of panels) other.hidden = other !== panel;
  // Moved rather than scrolled, since the last page may be only part of a screen wide.
  for (const row of list.children) row.style.translate = `${-n * stride(list)}px`;
  byId("page-number").textContent = `${shown + 1} / ${pages.length}`;
}

setInterval(() => {
  if (byId("hold").ariaPressed !== "true") shown += 1;
  const { next } = byId("panels").dataset; // a large field comes in parts
  if (paged() && next && shown >= pageCount) {
    history.replaceState(null, "", next);
    document.dispatchEvent(new Event("outdated"));
  }
  show();
}, A_PAGE);
byId("hold").addEventListener("click", ({ target }) => (target.ariaPressed = target.ariaPressed !== "true"));
document.addEventListener("refreshed", show);
addEventListener("resize", show);
show();
