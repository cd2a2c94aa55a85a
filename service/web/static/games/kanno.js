// Composing a go of Kannō no Jōran: several marches, sent together. The server judges them.
import { byId, calm, dataIn, fill, html, keepingFocus, svg, target } from "../shared/dom.js";

// The half-made go. It outlives a redraw of the table, and a refusal.
let marches = [];
let stack = null; // {area, generals, bands} while a stack is in hand

export function forget() {
  marches = [];
  stack = null;
}

const areaOf = (name) => byId("stage").querySelector(`[data-area="${name}"]`);
const pointOf = (name) => [Number(areaOf(name).dataset.x), Number(areaOf(name).dataset.y)];

export function animate({ game, before }) {
  if (calm()) return;
  const was = new Map(before.units.map((unit) => [unit.id, unit.area]));
  const moves = new Set(game.position.units.filter((unit) => was.has(unit.id) && was.get(unit.id) !== unit.area).map((unit) => `${was.get(unit.id)} ${unit.area}`));
  [...moves].forEach((move, n) => {
    const frames = move.split(" ").map(pointOf).map(([x, y]) => ({ transform: `translate(${x}px, ${y}px)`, opacity: 1 }));
    const runner = svg("circle", { r: 20, class: "runner" });
    byId("stage").querySelector("svg").append(runner);
    runner.animate(frames, { duration: 500, delay: 200 * n, easing: "ease-in-out" }).onfinish = () => runner.remove();
  });
}

export function compose(table) {
  const { terrain, game: { position } } = table;
  const words = dataIn("composer-words");
  const board = byId("stage").querySelector("svg");
  const composer = byId("composer");
  const over = svg("g", {});
  const called = ({ name }) => name[document.documentElement.lang] ?? name.en;
  const areaName = (area) => called(terrain.areas[area]);
  const originOf = (march) => position.units.find((unit) => unit.id === march.units[0])?.area;
  const fresh = position.units.filter((unit) => unit.side === words.side && !unit.moved && !unit.pinned);
  const ready = (area) => fresh.filter((unit) => unit.area === area && !marches.some((march) => march.units.includes(unit.id)));
  const readyOf = (area, kind) => ready(area).filter((unit) => unit.kind === kind);
  const exits = (area, general) => [...terrain.areas[area].land, ...(general ? terrain.areas[area].water : [])];
  const canLeave = (area) => ready(area).length > 0 && exits(area, readyOf(area, "general").length).length > 0;
  const origins = () => (marches.length < position.marches_left[words.side] ? Object.keys(terrain.areas).filter(canLeave) : []);
  const chosen = () => [...stack.generals, ...readyOf(stack.area, "band").slice(0, stack.bands).map((unit) => unit.id)];
  // With nothing left to march the go ends by itself, and a pass would land in the next one.
  const commands = () => (marches.length && !origins().length ? marches : [...marches, { type: "pass" }]);
  const firstTarget = () => over.querySelector("[role=button]") ?? byId("confirm");
  let asked = 0;

  board.setAttribute("role", "group");
  board.querySelector(".pieces").before(over);
  marches = marches.filter(originOf);
  if (stack && !canLeave(stack.area)) stack = null;

  function change(action, refocus = false) {
    return async (event) => {
      action();
      keepingFocus(draw, firstTarget);
      if (refocus && event.detail === 0) firstTarget().focus(); // a click made by a key has no count
      const mine = ++asked;
      const refusal = marches.length && (await table.preview(marches).then(() => null, (error) => error));
      if (refusal && mine === asked && composer.isConnected) byId("refusal").textContent = refusal.message;
    };
  }

  function ring(area, label, kind, action) {
    const choose = change(action, true);
    areaOf(area).classList.add(kind);
    areaOf(area).onclick = choose;
    const attributes = { id: `area-${area}`, class: `target ${kind}`, transform: `translate(${pointOf(area)})` };
    return target(attributes, fill(label, { area: areaName(area) }), choose, svg("circle", { r: 56 }));
  }

  function rings() {
    if (!stack) {
      return origins().map((area) => ring(area, words.from, "origin", () => {
        stack = { area, generals: readyOf(area, "general").map((unit) => unit.id), bands: readyOf(area, "band").length };
      }));
    }
    const onwards = (chosen().length ? exits(stack.area, stack.generals.length) : []).map((to) => ring(to, words.to, "onward", () => {
      marches.push({ type: "march", units: chosen(), to });
      stack = null;
    }));
    return [...onwards, ring(stack.area, words.putBack, "held", () => (stack = null))];
  }

  function arrow(march) {
    const [[x, y], [toX, toY]] = [originOf(march), march.to].map(pointOf);
    const length = Math.hypot(toX - x, toY - y) - 14;
    const transform = `translate(${x} ${y}) rotate(${(Math.atan2(toY - y, toX - x) * 180) / Math.PI})`;
    return svg("path", { class: "planned", transform, d: `M22 -9H${length - 34}v-15l34 24l-34 24v-15H22z` });
  }

  function generalChip({ id, skill }) {
    const toggle = () => (stack.generals = stack.generals.includes(id) ? stack.generals.filter((other) => other !== id) : [...stack.generals, id]);
    const attributes = { type: "button", id: `unit-${id}`, "aria-pressed": stack.generals.includes(id), onclick: change(toggle) };
    return html("button", attributes, terrain.generals[id] ? called(terrain.generals[id]) : id, html("small", {}, "★".repeat(skill)));
  }

  function marchChip(march, n) {
    const text = fill(words.march, { origin: areaName(originOf(march)), to: areaName(march.to), count: march.units.length });
    const attributes = { type: "button", "aria-label": fill(words.undo, { march: text }), onclick: change(() => marches.splice(n, 1)) };
    return html("button", attributes, text, html("small", {}, "✕"));
  }

  function drawStack() {
    const most = readyOf(stack.area, "band").length;
    byId("generals").replaceChildren(...readyOf(stack.area, "general").map(generalChip));
    byId("bands").textContent = fill(words.bands, { count: stack.bands });
    byId("bands").parentElement.hidden = most === 0;
    byId("fewer").onclick = change(() => (stack.bands = Math.max(0, stack.bands - 1)));
    byId("more").onclick = change(() => (stack.bands = Math.min(most, stack.bands + 1)));
  }

  function draw() {
    for (const area of board.querySelectorAll(".area")) {
      area.classList.remove("origin", "onward", "held");
      area.onclick = null;
    }
    over.replaceChildren(...marches.map(arrow), ...rings());
    const marched = marches.length > 0 || position.marched_this_go;
    byId("stack").hidden = !stack;
    if (stack) drawStack();
    byId("marches").hidden = !marches.length || Boolean(stack);
    byId("marches").replaceChildren(...marches.map(marchChip));
    byId("prompt").textContent = stack ? fill(words.units, { area: areaName(stack.area) }) : !marched ? words.stack : origins().length ? words.more : words.done;
    byId("refusal").textContent = "";
    // The same command means two things, so only the one that it would mean now is offered.
    byId("confirm").hidden = !marched || Boolean(stack);
    byId("stop").hidden = marched || Boolean(stack);
    byId("confirm").textContent = marches.length ? fill(words.endWith, { count: marches.length }) : words.end;
  }

  const send = () => table.send(commands()).catch((refusal) => byId("refusal")?.replaceChildren(refusal.message));
  byId("confirm").onclick = send;
  byId("stop").onclick = () => confirm(words.sure) && send();
  draw();
  composer.dataset.ready = "";
}
