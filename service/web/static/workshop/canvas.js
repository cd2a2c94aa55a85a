// The editor's view of the board: zooming, panning, and telling taps from drags.
import { byId } from "../shared/dom.js";

const SLIP = 6; // pixels that a tap may wander
const canvas = byId("canvas");
let view = { x: 0, y: 0, width: 1000 }; // its middle, in the board's units

export const seen = () => view;

function show(next) {
  const { x, y, width } = (view = next);
  const height = (width * canvas.clientHeight) / canvas.clientWidth;
  canvas.setAttribute("viewBox", [x - width / 2, y - height / 2, width, height].join(" "));
}

export const centre = ([x, y]) => show({ ...view, x, y });

export function fit(points, margin) {
  if (!points.length) return show({ x: 0, y: 0, width: 12 * margin });
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => [Math.min, Math.max].map((end) => end(...points.map((point) => point[axis]))));
  const width = Math.max(right - left + 2 * margin, ((bottom - top + 3 * margin) * canvas.clientWidth) / canvas.clientHeight, 8 * margin);
  show({ x: (left + right) / 2, y: (top + bottom + margin) / 2, width });
}

function pointOf({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(canvas.getScreenCTM().inverse());
  return [x, y];
}

function zoom(factor, [x, y] = [view.x, view.y]) {
  show({ x: x + (view.x - x) * factor, y: y + (view.y - y) * factor, width: view.width * factor });
}

/** `grab(hit)` may return what a drag from there does, as `{move, drop}`. Any other drag pans. */
export function listen({ tap, grab }) {
  canvas.onpointerdown = (down) => {
    if (!down.isPrimary || down.button) return;
    document.activeElement.blur(); // what was typed belongs to the place that was chosen then
    const hit = { ...down.target.closest("[data-place], [data-link]")?.dataset, point: pointOf(down) };
    let drag;
    const pan = { move: ([x, y]) => centre([view.x + hit.point[0] - x, view.y + hit.point[1] - y]) };
    canvas.setPointerCapture(down.pointerId);
    canvas.onpointermove = (event) => {
      if (!event.isPrimary) return;
      if (Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > SLIP) drag ??= grab(hit) ?? pan;
      drag?.move(pointOf(event));
    };
    canvas.onpointerup = canvas.onpointercancel = (event) => {
      if (!event.isPrimary) return;
      canvas.onpointermove = canvas.onpointerup = canvas.onpointercancel = null;
      if (drag) drag.drop?.();
      else if (event.type === "pointerup") tap(hit);
    };
  };
  canvas.onwheel = (event) => {
    event.preventDefault();
    zoom(event.deltaY < 0 ? 1 / 1.1 : 1.1, pointOf(event));
  };
  byId("zoom-in").onclick = () => zoom(1 / 1.3);
  byId("zoom-out").onclick = () => zoom(1.3);
  new ResizeObserver(() => show(view)).observe(canvas);
}
