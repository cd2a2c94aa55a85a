// The map on the page: marches played out, and battles shown where they were fought.
import { byId, calm, svg } from "../../shared/dom.js";
import * as camera from "../../table/camera.js";

export const TARGET = 112; // across, in the map's units
export const areaOf = (name) => camera.board().querySelector(`[data-area="${name}"]`);
export const pointOf = (name) => [Number(areaOf(name).dataset.x), Number(areaOf(name).dataset.y)];
export const placeOf = (_, area) => ({ point: pointOf(area), radius: 66 });

// Both outlive a redraw, since the bots march on while the player reads.
let told = 0; // the version of the latest battle that has been opened
let reading = null; // the version of the one that is open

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

/** In a replay or a recap, `moment` is the version on show, and no later battle is known. */
function showBattles(moment, anew) {
  const all = [...byId("overlay").querySelectorAll(".battle")];
  const versionOf = (card) => card && Number(card.dataset.version);
  const cards = all.filter((card) => !(versionOf(card) > moment));
  const marks = new Map(cards.map((card) => [card, card.querySelector("template").content.querySelector(".clash").cloneNode(true)]));
  for (const old of camera.board().querySelectorAll(".clash")) old.remove();
  camera.board().append(...marks.values());

  function open(card) {
    const focused = byId("overlay").contains(document.activeElement);
    if (!moment) reading = versionOf(card);
    for (const each of all) each.hidden = each !== card;
    for (const [each, mark] of marks) mark.classList.toggle("open", each === card);
    byId("show-battles").hidden = Boolean(card) || !cards.length;
    camera.lookAt(card && [pointOf(card.dataset.place)], TARGET);
    if (focused) (card?.querySelector("button") ?? byId("show-battles")).focus();
  }

  if (!all.length) return;
  cards.forEach((card, n) => (card.querySelector("button").onclick = () => open(cards[n + 1])));
  byId("show-battles").onclick = () => open(cards[0]);
  byId("notes").addEventListener("dismissed", () => all[0].isConnected && open());
  if (!moment && (anew || versionOf(all.at(-1)) > told)) [told, reading] = [versionOf(all.at(-1)), versionOf(all[0])];
  open(cards.find((card) => versionOf(card) === (moment ?? reading)));
}

/** `before` is the position that this one has replaced. Resolves when the marches have been played. */
export async function present({ game: { position }, lesson, before, moment }) {
  const map = camera.board();
  camera.follow(position.last_marches.flatMap(({ origin, to }) => [origin, to]).reverse().map(pointOf));
  showBattles(moment, Boolean(lesson));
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
