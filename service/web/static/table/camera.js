// Zooms and pans the board: by touch, by the wheel, and by itself to follow the action.
import { byId, calm } from "../shared/dom.js";

const FINGER = 44; // pixels across a target
const SMALLEST_FINGER = 40; // accepted, if that brings every target into sight
const CLOSEST = 1.4; // pixels per unit of the board
const SLIP = 8; // pixels that a tap may wander
const GLIDE_MILLISECONDS = 280;

// These outlive a redraw of the board.
let view = null; // {x, y, scale}: the point in the middle, and pixels per unit
let chosenScale = null; // the player's own zoom
let subject = { points: [] };
let detour = null; // a subject that a note has put before it
let glide, watcher;

const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
export const board = () => byId("picture").firstElementChild;

/** The board's extent, and the part of the screen that no note covers. */
function frame() {
  const [left, top, width, height] = (board().extent ??= board().getAttribute("viewBox").split(" ").map(Number));
  const covered = byId("notes").querySelector(".note:not([hidden])") ? byId("notes").offsetHeight : 0;
  const [across, down] = [byId("picture").clientWidth, Math.max(1, byId("picture").clientHeight - covered)];
  return { left, top, width, height, covered, across, down, whole: Math.min(across / width, down / height) };
}

/** Pixels per unit, when all of the board is in sight. */
export const wholeScale = () => frame().whole;

function bounded({ x, y, scale }) {
  const { left, top, width, height, across, down, whole } = frame();
  scale = clamp(scale, whole, Math.max(whole, CLOSEST, subject.finger ? FINGER / subject.finger : 0));
  const along = (at, from, size, half) => (2 * half >= size ? from + size / 2 : clamp(at, from + half, from + size - half));
  return { x: along(x, left, width, across / 2 / scale), y: along(y, top, height, down / 2 / scale), scale };
}

function show(next) {
  const { covered, across, down, whole } = frame();
  const { x, y, scale } = (view = next);
  board().setAttribute("viewBox", [x - across / 2 / scale, y - (down / 2 + covered) / scale, across / scale, (down + covered) / scale].join(" "));
  byId("zoom").ariaPressed = scale > whole * 1.02;
  // An edge glows where there is something to tap beyond it.
  const { points, finger } = detour ?? subject;
  const beyond = ([atX, atY]) => [
    (x - atX) * scale > across / 2 && "left", (atX - x) * scale > across / 2 && "right",
    (y - atY) * scale > down / 2 && "top", (atY - y) * scale > down / 2 && "bottom",
  ];
  byId("stage").dataset.beyond = finger ? [...new Set(points.flatMap(beyond))].filter(Boolean).join(" ") : "";
}

function moveTo(next, gently) {
  cancelAnimationFrame(glide);
  const [from, to, began] = [view, bounded(next), performance.now()];
  if (!from || !gently || calm()) return show(to);
  const step = () => {
    if (!byId("picture")) return;
    const part = 1 - (1 - Math.min(1, (performance.now() - began) / GLIDE_MILLISECONDS)) ** 3;
    const [x, y, scale] = ["x", "y", "scale"].map((key) => from[key] + (to[key] - from[key]) * part);
    show({ x, y, scale });
    if (part < 1) glide = requestAnimationFrame(step);
  };
  step();
}

/** The least change of view that shows the subject. Where it can't all be shown, its first points are. */
function aim(gently) {
  const { points, finger, margin = 60 } = detour ?? subject;
  const { left, top, width, height, across, down, whole } = frame();
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const span = (values) => (values.length ? Math.max(...values) - Math.min(...values) : 0) + 2 * margin;
  const fitting = Math.min(across / span(xs), down / span(ys));
  const least = finger ? clamp(fitting, SMALLEST_FINGER / finger, FINGER / finger) : 0;
  const scale = Math.max(whole, least, Math.min(chosenScale ?? whole, fitting));
  const middle = (values, otherwise) => (values.length ? (Math.max(...values) + Math.min(...values)) / 2 : otherwise);
  let { x, y } = view?.scale === scale ? view : { x: middle(xs, left + width / 2), y: middle(ys, top + height / 2) };
  const [reachX, reachY] = [across, down].map((size) => Math.max(0, size / 2 / scale - margin));
  for (const [atX, atY] of [...points].reverse()) [x, y] = [clamp(x, atX - reachX, atX + reachX), clamp(y, atY - reachY, atY + reachY)];
  moveTo({ x, y, scale }, gently);
}

/** Keeps these points in sight. `finger` is the width of the targets on them, in the board's units. */
export function follow(points, finger) {
  subject = { points, finger, margin: finger ? finger / 2 + Math.min(4, finger / 10) : undefined };
  aim(true);
}

/** Looks at these points while a note speaks of them. With none, goes back to what it followed. */
export function lookAt(points, finger) {
  detour = points && { points, finger, margin: 90 };
  aim(true);
}

/** Zooms about a point of the screen, and then slides. */
function steer(factor, [atX, atY], [slideX, slideY] = [0, 0]) {
  const { covered, across, down } = frame();
  const corner = byId("picture").getBoundingClientRect();
  const [offX, offY] = [atX - corner.x - across / 2, atY - corner.y - covered - down / 2];
  const { scale } = bounded({ ...view, scale: view.scale * factor });
  if (factor !== 1) chosenScale = scale;
  moveTo({ x: view.x + offX / view.scale - (offX + slideX) / scale, y: view.y + offY / view.scale - (offY + slideY) / scale, scale });
}

function listenForGestures(picture) {
  const pointers = new Map();
  let travelled = 0;
  const grip = () => {
    const [one, other = one] = pointers.values();
    return { at: [(one[0] + other[0]) / 2, (one[1] + other[1]) / 2], spread: Math.hypot(one[0] - other[0], one[1] - other[1]) };
  };
  picture.onpointerdown = ({ pointerId, clientX, clientY, isPrimary }) => {
    if (isPrimary) pointers.clear();
    if (isPrimary) travelled = 0;
    pointers.set(pointerId, [clientX, clientY]);
  };
  picture.onpointermove = ({ pointerId, clientX, clientY, buttons }) => {
    if (!pointers.has(pointerId) || !buttons) return;
    const was = grip();
    pointers.set(pointerId, [clientX, clientY]);
    const now = grip();
    const slide = [now.at[0] - was.at[0], now.at[1] - was.at[1]];
    travelled += Math.hypot(...slide) + Math.abs(now.spread - was.spread);
    if (travelled <= SLIP) return;
    picture.setPointerCapture(pointerId);
    steer(was.spread && now.spread ? now.spread / was.spread : 1, was.at, slide);
  };
  picture.onpointerup = picture.onpointercancel = ({ pointerId }) => pointers.delete(pointerId);
  picture.addEventListener("click", (event) => travelled > SLIP && event.detail && event.stopPropagation(), { capture: true });
  picture.onwheel = (event) => {
    if (!event.ctrlKey && document.documentElement.scrollHeight > innerHeight) return; // the page scrolls
    event.preventDefault();
    steer(event.deltaY < 0 ? 1.15 : 1 / 1.15, [event.clientX, event.clientY]);
  };
}

function toggleZoom() {
  const { whole } = frame();
  const zoomed = byId("zoom").ariaPressed === "true";
  const [x, y] = (detour ?? subject).points[0] ?? [view.x, view.y];
  chosenScale = zoomed ? null : 1.8 * whole;
  moveTo({ x, y, scale: chosenScale ?? whole }, true);
}

/** Pans to a target that the keyboard has reached. */
function reveal({ target }) {
  const [box, corner] = [target, byId("picture")].map((each) => each.getBoundingClientRect());
  const short = (from, to, least, most) => Math.max(0, least - from) + Math.min(0, most - to);
  const slide = [short(box.left, box.right, corner.left, corner.right), short(box.top, box.bottom, corner.top + frame().covered, corner.bottom)];
  if (target.matches(":focus-visible") && slide.some(Boolean)) steer(1, [0, 0], slide);
}

/** Takes charge of a board that has just been put on the page. */
export function mount() {
  detour = null;
  subject = { points: [] };
  cancelAnimationFrame(glide);
  if (view) show(view);
  else aim(false);
  const picture = byId("picture");
  if (watcher?.picture === picture) return;
  listenForGestures(picture);
  picture.addEventListener("focusin", reveal);
  byId("zoom").onclick = toggleZoom;
  watcher?.disconnect();
  watcher = Object.assign(new ResizeObserver(() => picture.isConnected && aim(true)), { picture });
  for (const part of [picture, byId("notes")]) watcher.observe(part);
}
