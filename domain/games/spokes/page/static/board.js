// The track on the page: my bikes marked, rides played out, and a route drawn over it.
import { calm, svg } from "../../shared/dom.js";
import * as camera from "../../table/camera.js";

const UNIT = 100;
export const playsARound = true; // `present` shows one ride for each seat in turn, so those need no frames.
export const pointIn = (terrain, space) => terrain.spaces[space].map((n) => n * camera.board().dataset.unit);
export const placeOf = ({ terrain }, space) => ({ point: pointIn(terrain, space), radius: 46 });
const pieceOf = (bike) => camera.board().querySelector(`[data-bike="${bike}"]`);

/** A route, with the spoke that it swaps drawn wider. */
export function routeOn(terrain, route, spoke) {
  const line = (spaces, kind) => svg("path", { class: kind, d: `M${spaces.map((space) => pointIn(terrain, space)).join("L")}` });
  return [...(spoke ? [line(spoke.split("-"), "swapped")] : []), line(route, "route")];
}

export function suggest({ terrain }, { space, route = [space, space], spoke }) {
  const [x, y] = pointIn(terrain, route.at(-1));
  const ghost = svg("g", { class: "plan ghost" }, ...routeOn(terrain, route, spoke), svg("circle", { cx: x, cy: y, r: 44 }));
  camera.board().querySelector(".spaces").before(ghost);
  camera.lookAt(route.map((each) => pointIn(terrain, each)), UNIT);
  return ghost;
}

/** `before` is the position that this one has replaced. Resolves when the bikes have come to rest. */
export async function present({ game: { position: { bikes, last_bike: last } }, terrain, mine = [], before }) {
  const track = camera.board();
  if (!track.querySelector(".halo") && mine.length === 1) {
    bikes.forEach((bike, n) => bike.seat === mine[0] && pieceOf(n)?.prepend(svg("circle", { r: 41, class: "halo" })));
  }
  const points = (spaces) => spaces.map((space) => pointIn(terrain, space));
  camera.follow(points(bikes[last]?.last_route ?? []).reverse());
  if (!before || calm()) return;

  const rides = bikes.map((_, n) => (last + 1 + n) % bikes.length) // in the order in which they moved
    .filter((n) => bikes[n].space && bikes[n].turns > before.bikes[n]?.turns)
    .map((n) => {
      const { space, last_route: route } = bikes[n];
      const stops = points([...route, ...route.slice(route.lastIndexOf(space), -1).reverse()]); // with any fall-back
      const frames = stops.map(([x, y]) => ({ transform: `translate(${x}px, ${y}px)` }));
      const motion = pieceOf(n).animate(frames, { duration: Math.min(1400, 200 + 130 * stops.length), easing: "ease-in-out" });
      motion.pause();
      return { stops, motion };
    });
  for (const { stops, motion } of rides) {
    if (!track.isConnected) return;
    if (!track.querySelector(".target")) camera.follow(stops.reverse());
    motion.play();
    await motion.finished;
  }
}
