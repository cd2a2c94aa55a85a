// Small tools for the pages' scripts.

export const byId = (id) => document.getElementById(id);
export const dataIn = (id) => JSON.parse(byId(id).textContent);
export const fill = (text, blanks) => text.replace(/{(\w+)}/g, (_, key) => blanks[key]);
export const marked = ({ name, is_bot }) => (is_bot ? `${name} [BOT]` : name);
export const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
export const pause = (time) => new Promise((resume) => setTimeout(resume, time));

function made(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element[name] = value;
    else element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

export const html = (name, attributes, ...children) => made(document.createElement(name), attributes, children);
export const svg = (name, attributes, ...children) =>
  made(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);

/** A part of the board that can be tapped, or reached by Tab and pressed. */
export function target(attributes, label, choose, ...children) {
  const onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    choose({ detail: 0 });
  };
  return svg("g", { ...attributes, role: "button", tabindex: 0, "aria-label": label, onclick: choose, onkeydown }, ...children);
}

/** Redraws, and opens again what the reader had opened. */
export function keepingFolds(root, redraw) {
  const unfolded = [...root.querySelectorAll("details[open][id]")];
  redraw();
  for (const { id } of unfolded) byId(id)?.setAttribute("open", "");
}

/** Redraws without losing the keyboard's place. */
export function keepingFocus(redraw, fallback) {
  const focused = document.activeElement;
  redraw();
  if (focused === document.body || focused.isConnected) return;
  byId(focused.id)?.focus({ preventScroll: true });
  // Its successor may be disabled or hidden, and then takes no focus.
  if (document.activeElement === document.body) fallback?.()?.focus({ preventScroll: true });
}
