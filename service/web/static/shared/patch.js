// Makes part of the page match a fresh copy. What is typed, opened or refused stays as it is.

const READERS_OWN = new Set(["open", "aria-busy"]);
const MARKS_A_MISTAKE = new Set(["aria-invalid", "aria-describedby"]);

const isMistake = (node) => node.classList?.contains("mistake");

function keyOf(node) {
  const form = node.dataset?.api ?? "";
  return `${node.nodeName} ${node.id ?? ""} ${form} ${node.getAttribute?.("name")} ${node.nodeName === "OPTION" ? node.value : node.className}`;
}

export function patch(node, fresh) {
  if (node.isEqualNode(fresh)) return;
  if (node.nodeType !== Node.ELEMENT_NODE) return void (node.nodeValue = fresh.nodeValue);
  if (node.matches(".refusal, [data-keep]")) return;
  for (const name of node.getAttributeNames()) {
    const own = READERS_OWN.has(name) || (MARKS_A_MISTAKE.has(name) && node.hasAttribute("aria-invalid"));
    if (!fresh.hasAttribute(name) && !own) node.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) if (!READERS_OWN.has(name)) node.setAttribute(name, value);

  const spare = new Map();
  for (const child of node.childNodes) if (!isMistake(child)) spare.set(keyOf(child), [...(spare.get(keyOf(child)) ?? []), child]);
  const children = [...fresh.childNodes].map((child) => {
    const same = spare.get(keyOf(child))?.shift();
    if (same) patch(same, child);
    return same ?? child;
  });
  for (const gone of [...spare.values()].flat()) gone.remove();
  let next = node.firstChild;
  for (const child of children) {
    while (next && isMistake(next)) next = next.nextSibling;
    if (next === child) next = next.nextSibling;
    else node.insertBefore(child, next);
  }
}
