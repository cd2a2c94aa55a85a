// The map on the page: marches played out, and battles shown where they were fought.
import { calm, svg } from "../../shared/dom.js";
import * as camera from "../../table/camera.js";
import { showBattles, showCamp } from "./cards.js";

export const TARGET = 112; // across, in the map's units
export const areaOf = (name) => camera.board().querySelector(`[data-area="${name}"]`);
export const pointOf = (name) => [Number(areaOf(name).dataset.x), Number(areaOf(name).dataset.y)];
export const placeOf = (_, area) => ({ point: pointOf(area), radius: 66 });

const lookAt = (area) => camera.lookAt(area ? [pointOf(area)] : null, TARGET);
export const inspect = (area) => showCamp(area, lookAt);

export function arrow(origin, to, kind) {
  const [[x, y], [toX, toY]] = [origin, to].map(pointOf);
  const length = Math.hypot(toX - x, toY - y) - 14;
  const transform = `translate(${x} ${y}) rotate(${(Math.atan2(toY - y, toX - x) * 180) / Math.PI})`;
  return svg("path", { class: kind, transform, d: `M22 -9H${length - 34}v-15l34 24l-34 24v-15H22z` });
}

export function suggest({ game }, { units, to }) {
  if (!to) return null;
  const origin = game.position.units.find((unit) => unit.id === units[0]).area;
  const ghost = arrow(origin, to, "planned ghost");
  camera.board().append(ghost);
  camera.lookAt([origin, to].map(pointOf), TARGET);
  return ghost;
}

/** A tap on an area shows who is there, until a composer gives it a use. A counter may overhang its area. */
function listenForTaps(map, units) {
  for (const area of map.querySelectorAll(".area")) area.onclick = () => inspect(area.dataset.area);
  const spot = (area) => svg("circle", { r: TARGET / 2, "data-camp": area, transform: `translate(${pointOf(area)})`, onclick: (event) => areaOf(area).onclick(event) });
  map.querySelector(".pieces").before(svg("g", { class: "camps" }, ...[...new Set(units.map((unit) => unit.area))].map(spot)));
}

/** `before` is the position that this one has replaced. Resolves when the marches have been played. */
export async function present({ game, game: { position }, before, moment }) {
  const map = camera.board();
  if (!map.querySelector(".camps")) listenForTaps(map, position.units);
  camera.follow(position.last_marches.flatMap(({ origin, to }) => [origin, to]).reverse().map(pointOf));
  showBattles({ game, moment }, lookAt);
  if (!before || calm()) return;

  const was = new Map(before.units.map((unit) => [unit.id, unit.area]));
  const moved = position.units.filter((unit) => was.has(unit.id) && was.get(unit.id) !== unit.area);
  const marches = new Set(moved.map((unit) => `${unit.side} ${was.get(unit.id)} ${unit.area}`));
  await Promise.all([...marches].map(async (march, n) => {
    const [side, ...areas] = march.split(" ");
    const frames = areas.map(pointOf).map(([x, y]) => ({ transform: `translate(${x}px, ${y}px)`, opacity: 1 }));
    const runner = map.appendChild(svg("circle", { r: 26, class: `runner ${side}` }));
    await runner.animate(frames, { duration: 550, delay: Math.min(250, 1500 / marches.size) * n, easing: "ease-in-out" }).finished;
    runner.remove();
  }));
}
