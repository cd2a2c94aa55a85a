// Makes the elements of a picture that have a `data-tap` into lit, finger-sized buttons.
import { byId, svg, target } from "../shared/dom.js";
import * as camera from "./camera.js";
import { light } from "./composing.js";

const FINGER = 44; // A target is made this many pixels across, where its neighbours leave room.
const CROWD = 30; // More targets than this are outlined lightly.

/** Returns the picture's elements by their names. */
function named() {
  const board = camera.board();
  board.taps ??= new Map([...board.querySelectorAll("[data-tap]")].map((each) => [each.dataset.tap, each]));
  return board.taps;
}

/** Returns a move's elements, in the order of its fields. "to=b2" names one field, and "b2" any. */
export function elementsOf(command) {
  const ofValue = (field, value) => named().get(`${field}=${value}`) ?? (field !== "type" && named().get(String(value)));
  return Object.entries(command).flatMap(([field, values]) => [values].flat().map((value) => ofValue(field, value))).filter(Boolean);
}

/** Returns an element's bounds in the picture's own units, whatever transforms it stands in. */
export function boxOf(element) {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const toPicture = camera.board().getScreenCTM().inverse();
  const [from, to] = [new DOMPoint(left, top), new DOMPoint(right, bottom)].map((each) => each.matrixTransform(toPicture));
  return { x: from.x, y: from.y, width: to.x - from.x, height: to.y - from.y };
}

export const middleOf = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

/** Grows a small box to a finger's size, or to halfway to the nearest other box. */
function grown(box, others) {
  const [x, y] = middleOf(box);
  const distances = others.map(middleOf).map(([atX, atY]) => Math.hypot(atX - x, atY - y));
  const least = Math.min(FINGER / camera.wholeScale(), ...distances.filter(Boolean));
  const [width, height] = [Math.max(box.width, least), Math.max(box.height, least)];
  return { x: x - width / 2, y: y - height / 2, width, height };
}

const nameOf = (element) => element.ariaLabel ?? element.querySelector("title")?.textContent ?? (element.textContent || element.dataset.tap);

/** Lights elements, each with its `press`, and any `label` and `chosen`. Returns how to keep them in sight. */
export function offer(actions) {
  const board = camera.board();
  const drawn = new Map([...named().values()].map((element) => [element, boxOf(element)]));
  const boxes = new Map([...actions.keys()].map((element) => [element, grown(drawn.get(element), [...drawn.values()])]));
  for (const element of drawn.keys()) {
    element.classList.toggle("lit", actions.has(element));
    element.classList.toggle("chosen", Boolean(actions.get(element)?.chosen));
  }
  const targets = [...actions].map(([element, { label, chosen }]) => {
    // Boxes may overlap, as those of hexagons do, so the element that is under the finger decides.
    const pressed = ({ detail, clientX, clientY }) => {
      const under = detail && document.elementsFromPoint(clientX, clientY).map((each) => each.closest("[data-tap]")).filter(Boolean);
      const meant = under?.length ? under.find((each) => actions.has(each)) : element;
      if (meant) actions.get(meant).press();
    };
    const attributes = { id: `tap-${element.dataset.tap}`, class: "target tap", ...(chosen && { "aria-pressed": true }) };
    return target(attributes, label ?? nameOf(element), pressed, svg("rect", { ...boxes.get(element), rx: boxes.get(element).width / 8 }));
  });
  board.classList.toggle("crowded", targets.length > CROWD);
  if (targets.length) board.setAttribute("role", "group");
  light(byId("targets") ?? board.appendChild(svg("g", { id: "targets" })), targets);
  const sizes = [...boxes.values()].map(({ width, height }) => Math.min(width, height));
  return () => camera.follow([...boxes.values()].map(middleOf), sizes.length ? Math.min(...sizes) : undefined);
}
