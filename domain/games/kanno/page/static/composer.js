// Composing a go of Kannō no Jōran: several marches, sent together. The server judges them.
import { byId, dataIn, fill, html, keepingFocus, svg, target } from "../../shared/dom.js";
import * as camera from "../../table/camera.js";
import { closeNotes, light, say, submit, tryOut } from "../../table/composing.js";
import { areaOf, arrow, inspect, pointOf, TARGET } from "./board.js";
import { keptPlan } from "./plan.js";

const SLACK = 0.0002;

// The half-made go. It outlives a redraw of the table, and a refusal.
let marches = [];
let stack = null; // {area, generals, bands} while a stack is in hand
let kept = null;

/** Rounds a chance, but never to a certainty. Sums of the server's figures may be off by `SLACK`. */
function percent(chance) {
  const certain = chance < SLACK || chance > 1 - SLACK;
  return `${certain ? Math.round(100 * Math.abs(chance)) : Math.min(99, Math.max(1, Math.round(100 * chance)))}%`;
}

export function forget() {
  kept?.write([]);
  marches = [];
  stack = null;
}

export function compose(table) {
  const { terrain, game: { position } } = table;
  const [words, board, language] = [dataIn("composer-words"), camera.board(), document.documentElement.lang];
  const [over, arrows] = [svg("g", {}), svg("g", {})];
  const called = ({ name }) => name[language] || name.en;
  const areaName = (area) => called(terrain.areas[area]);
  const originOf = (march) => position.units.find((unit) => unit.id === march.units[0])?.area;
  const mine = (area) => position.units.filter((unit) => unit.side === words.side && unit.area === area);
  const fresh = (area) => mine(area).filter((unit) => !unit.moved && !unit.pinned);
  const ready = (area) => fresh(area).filter((unit) => !marches.some((march) => march.units.includes(unit.id)));
  const readyOf = (area, kind) => ready(area).filter((unit) => unit.kind === kind);
  const exits = (area, general) => [...terrain.areas[area].land, ...(general ? terrain.areas[area].water : [])];
  const origins = () => Object.keys(terrain.areas).filter((area) => !obstacle(area));
  const chosen = () => [...stack.generals, ...readyOf(stack.area, "band").slice(0, stack.bands).map((unit) => unit.id)];
  // With nothing left to march the go ends by itself, and a pass would land in the next one.
  const commands = () => (marches.length && !origins().length ? marches : [...marches, { type: "pass" }]);
  const firstTarget = () => over.querySelector(".target") ?? byId("confirm");
  let lit = [];

  board.setAttribute("role", "group");
  board.querySelector(".pieces").before(over);
  board.querySelector(".pieces").after(arrows);
  kept = keptPlan(table, words.side);
  marches = (marches.length ? marches : kept.read()).filter(originOf);
  kept.write(marches);
  if (stack && obstacle(stack.area)) stack = null;

  /** Why no stack can march from an area, if none can. */
  function obstacle(area) {
    if (!mine(area).length) return "foreign";
    if (mine(area)[0].pinned) return "pinned";
    if (!ready(area).length) return fresh(area).length ? "planned" : "moved";
    if (!exits(area, readyOf(area, "general").length).length) return "water";
    return marches.length < position.marches_left[words.side] ? null : "spent";
  }

  function explain(area) {
    const why = !stack ? obstacle(area) : terrain.areas[stack.area].water.includes(area) ? "water" : "far";
    inspect(area);
    if (stack ? !chosen().length : why === "foreign" && position.units.some((unit) => unit.area === area)) return;
    byId("prompt").textContent = fill(words.why[why], { area: areaName(stack?.area ?? area), to: areaName(area) });
  }

  /** With nothing left to march, the plan stays in sight, and the stacks can still be tapped for a reason. */
  function follow() {
    const shown = lit.length ? lit : marches.flatMap((march) => [originOf(march), march.to]).reverse();
    camera.follow([...shown, ...(table.goal ? [table.goal] : [])].map(pointOf), over.hasChildNodes() ? TARGET : undefined);
  }

  function change(action, refocus = false) {
    return (event) => {
      action();
      closeNotes();
      keepingFocus(draw, firstTarget);
      follow();
      if (refocus && event.detail === 0) firstTarget().focus({ preventScroll: true }); // a click made by a key has no count
      kept.write(marches);
      showOdds();
    };
  }

  /** The server judges the plan. Each battle that it leads to gets its odds on the map, and the last in words. */
  async function showOdds() {
    const odds = (await tryOut(table, marches))?.position?.odds ?? {};
    const battles = [...new Set(marches.map((march) => march.to).reverse())].filter((area) => words.side in (odds[area] ?? {}));
    const plate = (area) => svg("g", { class: "odds", transform: `translate(${pointOf(area)})` },
      svg("rect", { x: 22, y: -4, width: 74, height: 34, rx: 9 }), svg("text", { x: 59, y: 22 }, percent(odds[area][words.side])));
    arrows.append(...battles.map(plate));
    if (stack || !battles.length) return;
    const [win, anybody] = [odds[battles[0]][words.side], Object.values(odds[battles[0]]).reduce((sum, each) => sum + each)];
    const chances = { area: areaName(battles[0]), win: percent(win), tie: percent(1 - anybody), lose: percent(anybody - win) };
    byId("prompt").textContent = `${planned()}${fill(words.odds, chances)}`;
  }

  function ring(area, label, kind, choose) {
    areaOf(area).onclick = choose;
    if (kind !== "stuck") lit.push(area);
    const attributes = { id: `area-${area}`, class: kind === "stuck" ? kind : `target ${kind}`, transform: `translate(${pointOf(area)})` };
    return target(attributes, fill(label, { area: areaName(area) }), choose, svg("circle", { r: TARGET / 2 }));
  }

  function rings() {
    if (!stack) {
      const pickUp = (area) => () => (stack = { area, generals: readyOf(area, "general").map((unit) => unit.id), bands: readyOf(area, "band").length });
      const stuck = Object.keys(terrain.areas).filter((area) => mine(area).length && obstacle(area));
      return [
        ...origins().map((area) => ring(area, words.from, "origin", change(pickUp(area), true))),
        ...stuck.map((area) => ring(area, words.why[obstacle(area)], "stuck", () => explain(area))),
      ];
    }
    const onwards = (chosen().length ? exits(stack.area, stack.generals.length) : []).map((to) => ring(to, words.to, "onward", change(() => {
      marches.push({ type: "march", units: chosen(), to });
      stack = null;
    }, true)));
    return [...onwards, ring(stack.area, words.putBack, "held", change(() => (stack = null), true))];
  }

  function generalChip({ id, skill }) {
    const toggle = () => (stack.generals = stack.generals.includes(id) ? stack.generals.filter((other) => other !== id) : [...stack.generals, id]);
    const name = terrain.generals[id] ? called(terrain.generals[id]) : id;
    const attributes = { type: "button", id: `unit-${id}`, title: name, "aria-pressed": stack.generals.includes(id), onclick: change(toggle) };
    return html("button", attributes, name.split(" ").at(-1), html("small", {}, "★".repeat(skill)));
  }

  function drawStack() {
    const most = readyOf(stack.area, "band").length;
    byId("generals").replaceChildren(...readyOf(stack.area, "general").map(generalChip));
    byId("bands").textContent = fill(words.bands, { count: stack.bands });
    byId("bands").parentElement.hidden = most === 0;
    byId("fewer").onclick = change(() => (stack.bands = Math.max(0, stack.bands - 1)));
    byId("more").onclick = change(() => (stack.bands = Math.min(most, stack.bands + 1)));
  }

  function planned() {
    const each = marches.map((march) => fill(words.march, { origin: areaName(originOf(march)), to: areaName(march.to), count: march.units.length }));
    return each.length ? `${fill(words.planned, { marches: new Intl.ListFormat(language, { style: "narrow" }).format(each) })} ` : "";
  }

  function prompt(marched) {
    if (!stack) return planned() + (!marched ? words.stack : origins().length ? words.more : words.done);
    const units = position.units.filter((unit) => chosen().includes(unit.id));
    const force = fill(words.force, { units: units.length, dice: units.reduce((dice, unit) => dice + (unit.skill ?? 1), 0) });
    return units.length ? `${fill(words.units, { area: areaName(stack.area) })} (${force})` : words.nobody;
  }

  function draw() {
    for (const area of board.querySelectorAll(".area")) area.onclick = () => explain(area.dataset.area);
    lit = [];
    light(over, rings());
    arrows.replaceChildren(...marches.map((march) => arrow(originOf(march), march.to, "planned")));
    const marched = marches.length > 0 || position.marched_this_go;
    byId("stack").hidden = !stack;
    byId("orders").hidden = Boolean(stack);
    if (stack) drawStack();
    byId("back").hidden = !marches.length;
    // The same command means two things, so only the one that it would mean now is offered.
    Object.assign(byId("confirm"), { hidden: !marched, disabled: false });
    byId("stop").hidden = marched;
    byId("confirm").textContent = marches.length ? fill(words.endWith, { count: marches.length }) : words.end;
    say(prompt(marched));
  }

  /** A hint follows on from the plan, so its march joins it. */
  function adopt(command, event) {
    change(() => {
      stack = null;
      if (command.to) marches.push(command);
    })(event);
    byId(byId("confirm").hidden ? "stop" : "confirm").focus();
  }

  const send = () => submit({ send: (all) => table.send(all).then(() => kept.write([])) }, commands());
  byId("back").onclick = change(() => marches.pop(), true);
  byId("confirm").onclick = send;
  byId("stop").onclick = () => confirm(words.sure) && send();
  draw();
  showOdds();
  byId("composer").dataset.ready = "";
  return { follow, adopt, planned: () => marches, focus: () => firstTarget().focus({ preventScroll: true }) };
}
