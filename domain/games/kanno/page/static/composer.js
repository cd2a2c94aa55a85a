// Composing a go of Kannō no Jōran: several marches, sent together. The server judges them.
import { byId, dataIn, fill, html, keepingFocus, svg, target } from "../../shared/dom.js";
import * as camera from "../../table/camera.js";
import { closeNotes, judge, light, say, submit } from "../../table/composing.js";
import { areaOf, arrow, pointOf, TARGET } from "./board.js";

// The half-made go. It outlives a redraw of the table, and a refusal.
let marches = [];
let stack = null; // {area, generals, bands} while a stack is in hand

export function forget() {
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
  marches = marches.filter(originOf);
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
    if (stack && !chosen().length) return;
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
      judge(table, marches);
    };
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

  function prompt(marched) {
    if (stack) return chosen().length ? fill(words.units, { area: areaName(stack.area) }) : words.nobody;
    const planned = marches.map((march) => fill(words.march, { origin: areaName(originOf(march)), to: areaName(march.to), count: march.units.length }));
    const soFar = planned.length ? `${fill(words.planned, { marches: new Intl.ListFormat(language, { style: "narrow" }).format(planned) })} ` : "";
    return soFar + (!marched ? words.stack : origins().length ? words.more : words.done);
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

  /** A hinted march joins the plan, in place of any that needs the same units. */
  function adopt(command, event) {
    change(() => {
      stack = null;
      if (!command.to) return;
      const others = marches.filter((march) => !march.units.some((unit) => command.units.includes(unit)));
      marches = [...others.slice(0, position.marches_left[words.side] - 1), command];
    })(event);
    byId(byId("confirm").hidden ? "stop" : "confirm").focus();
  }

  const send = () => submit(table, commands());
  byId("back").onclick = change(() => marches.pop(), true);
  byId("confirm").onclick = send;
  byId("stop").onclick = () => confirm(words.sure) && send();
  draw();
  byId("composer").dataset.ready = "";
  return { follow, adopt, focus: () => firstTarget().focus({ preventScroll: true }) };
}
