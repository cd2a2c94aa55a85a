// Redraws the console so that what the reader is looking at stays where it is on the screen.

const BLOCKS = "#console, #next-step, #results > *, #draft > *, #claims";
let touched;
document.addEventListener("pointerdown", ({ target }) => (touched = target));

const top = (element) => element.getBoundingClientRect().top;
const inSight = (element) => element?.getClientRects().length && top(element) < innerHeight && element.getBoundingClientRect().bottom > 0;

/** Best first: what is being used, then what is in sight from the top down. */
function anchors(page) {
  const used = [document.activeElement, touched, touched?.closest("[id]")].filter((each) => each && each !== page && page.contains(each));
  const rows = [...page.querySelectorAll("section[id], li[id], [data-terms]")].filter((each) => top(each) >= 0);
  return [...used, ...(scrollY ? rows : []), page].filter(inSight);
}

/** After the reader's `own` change, blocks may shrink. After anybody else's they keep their room. */
export function holdingStill(page, own, redraw) {
  const marks = anchors(page).map((element) => ({ element, parent: element.parentNode, was: top(element) }));
  const heights = own ? [] : [...document.querySelectorAll(BLOCKS)].map((block) => [block, block.getBoundingClientRect().height]);
  redraw();
  for (const [block, height] of heights) block.style.minHeight = `${height}px`;
  const mark = marks.find(({ element, parent }) => element.getClientRects().length && element.parentNode === parent);
  if (mark) scrollBy({ top: top(mark.element) - mark.was, behavior: "instant" });
}
