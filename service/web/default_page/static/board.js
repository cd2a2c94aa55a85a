// The picture is shown as it is drawn. Hints and lessons point at its `data-tap` elements.
import { byId, svg } from "../../shared/dom.js";
import * as camera from "../../table/camera.js";
import { boxOf, elementsOf, middleOf } from "../../table/taps.js";

const FEW_PARTS = 30; // A picture with fewer elements to tap shows its zoom button only once it is zoomed.

export async function present() {
  byId("zoom").classList.toggle("spare", camera.board().querySelectorAll("[data-tap]").length < FEW_PARTS);
}

/** Rings the elements of a move, and returns the rings. */
export function suggest(_table, command) {
  const boxes = elementsOf(command).map(boxOf);
  const rings = svg("g", { class: "suggested" }, ...boxes.map((box) => svg("rect", { ...box, rx: box.width / 5 })));
  camera.board().append(rings);
  camera.lookAt(boxes.length ? boxes.map(middleOf) : null);
  return rings;
}

export function placeOf(_table, place) {
  const box = boxOf(elementsOf({ place })[0]);
  return { point: middleOf(box), radius: Math.max(box.width, box.height) / 2 };
}
