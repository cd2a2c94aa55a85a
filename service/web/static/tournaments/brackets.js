// A bracket is wider than a phone, so it is scrolled to its latest round whenever it gains one.

let shown = 0;

export function showLatestStages() {
  const stages = document.querySelectorAll(".bracket .stage").length;
  if (stages === shown) return;
  shown = stages;
  for (const bracket of document.querySelectorAll(".bracket")) bracket.scrollTo(bracket.lastElementChild.offsetLeft, 0);
}
