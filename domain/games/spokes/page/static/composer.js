// Composing a turn of Spokes. The server lists the rides and judges the result; this only points.
import { byId, dataIn, fill, html, keepingFocus, pause, svg, target } from "../../shared/dom.js";
import * as camera from "../../table/camera.js";
import { closeNotes, judge, light, refuse, say, submit } from "../../table/composing.js";
import { pointIn, routeOn } from "./board.js";

const TARGET = 100; // across, in the board's units
const endOf = ({ command }) => command.route.at(-1);

// The half-made turn. It outlives a redraw of the table, and a refusal.
let turn = {};

export function forget() {
  turn = {};
}

export function compose(table) {
  const { terrain, game: { position } } = table;
  const [words, composer, board] = [dataIn("composer-words"), byId("composer"), camera.board()];
  const [under, over, tags] = [svg("g", { class: "plan" }), svg("g", {}), svg("g", { class: "tags" })];
  const wheels = [...composer.querySelectorAll("[data-wheel]")];
  const placing = !wheels.length;
  const at = (space) => `translate(${pointIn(terrain, space)})`;
  const spokeOf = (a, b) => [`${a}-${b}`, `${b}-${a}`].find((name) => name in position.spokes);
  const ridden = () => turn.route.slice(1).map((space, n) => spokeOf(turn.route[n], space));
  const bike = () => position.bikes[turn.bike];
  const colour = () => bike().wheel[turn.slot];
  const rides = () => choices.filter(({ command }) => command.bike === turn.bike && command.slot === turn.slot);
  const firstTarget = () => over.querySelector("[tabindex='0']");
  const firstSlot = () => byId(`wheel-${turn.bike}`).querySelector("button");
  const confirmButton = () => byId("confirm");
  let choices = [];
  let lit = [];

  // Targets lie under the bikes, so that none is ever hidden. What is said of a bike's space lies on top.
  board.setAttribute("role", "group");
  board.querySelector(".spaces").before(under);
  board.querySelector(".spaces").after(over);
  board.append(tags);
  if (placing ? "bike" in turn : !byId(turn.route ? `slot-${turn.bike}-${turn.slot}` : `wheel-${turn.bike}`)) forget();
  if (!placing) turn.bike ??= Number(wheels[0].dataset.wheel);

  function command() {
    if (placing) return turn.space && { type: "place_bike", space: turn.space };
    return turn.spoke && { type: "take_turn", bike: turn.bike, slot: turn.slot, spoke: turn.spoke, route: turn.route };
  }

  /** `next` is where the keyboard goes on; a click made by a key has no click count. */
  function change(changes, event, next) {
    turn = { ...turn, ...changes };
    closeNotes();
    render();
    follow();
    if (event?.detail === 0) next?.()?.focus({ preventScroll: true });
  }

  function follow() {
    const mine = placing ? [turn.space] : [turn.route?.at(-1), bike().space, ...(turn.route ?? [])];
    const spaces = [...mine, table.goal, ...lit].filter(Boolean);
    camera.follow(spaces.map((space) => pointIn(terrain, space)), lit.length ? TARGET : undefined);
  }

  function lamp(space, label, text, classes, choose) {
    const taken = position.bikes.some((other) => other.space === space);
    const attributes = { id: `space-${space}`, class: ["target", taken && "taken", ...classes].filter(Boolean).join(" "), transform: at(space) };
    const caption = svg("text", { dy: ".36em" }, text);
    if (taken) tags.append(svg("g", { transform: `${at(space)} translate(0 45)` }, svg("rect", { x: -40, y: -16, width: 80, height: 32, rx: 16 }), caption));
    lit.push(space);
    return target(attributes, label, choose, svg("circle", { r: TARGET / 2, class: "reach" }), svg("circle", { r: taken ? 45 : 31 }), taken ? "" : caption);
  }

  function startSpaces() {
    const homeStraightFirst = choices.map(({ command }) => command.space).sort((a, b) => terrain.spaces[b][1] - terrain.spaces[a][1]);
    return homeStraightFirst.map((space) =>
      lamp(space, fill(words.start, { space }), space, ["named", space === turn.space && "chosen"], (event) => change({ space }, event, confirmButton)));
  }

  function destinations() {
    const best = new Map();
    for (const ride of rides()) if (!best.has(endOf(ride))) best.set(endOf(ride), ride);
    return [...best].map(([space, { command: { route, spoke }, to_go: count, spends_burst: burst, slipstream }]) => {
      const gain = bike().to_go - count;
      const classes = [turn.spoke && space === turn.route.at(-1) && "chosen", burst && "burst", gain <= 0 && "idle", !count && "win"];
      const label = [fill(count ? words.ride : words.win, { space, count }), slipstream && words.slipstream, burst && words.burst];
      const text = count ? `${slipstream ? "↩︎" : ""}${gain > 0 ? "+" : ""}${gain}` : "★";
      return lamp(space, label.filter(Boolean).join(". "), text, classes, (event) => change({ route, spoke }, event, confirmButton));
    });
  }

  function along(route) {
    turn.route = route;
    const swappable = ridden().filter((name) => position.spokes[name] !== colour());
    return { spoke: swappable.includes(turn.spoke) ? turn.spoke : swappable[0] };
  }

  function steps() {
    const open = (space) => spokeOf(turn.route.at(-1), space) && !ridden().includes(spokeOf(turn.route.at(-1), space));
    return Object.keys(terrain.spaces).filter(open).map((space) =>
      lamp(space, fill(words.stepTo, { space }), space, ["named"], (event) => change(along([...turn.route, space]), event, firstTarget)));
  }

  /** The spokes that could be swapped for this ride, each with its route. */
  function swaps() {
    if (turn.byHand) return ridden().filter((name) => position.spokes[name] !== colour()).map((spoke) => ({ spoke, route: turn.route }));
    const here = rides().filter((ride) => endOf(ride) === turn.route.at(-1));
    const serving = here.filter((ride) => ride.to_go === here[0].to_go && ride.spends_burst <= here[0].spends_burst).map((ride) => ride.command);
    return serving.filter(({ spoke }, n) => n === serving.findIndex((other) => other.spoke === spoke));
  }

  function drawSwap() {
    byId("swap").hidden = !turn.spoke;
    if (!turn.spoke) return;
    const [offered, taken] = [swaps(), position.spokes[turn.spoke]];
    const place = offered.findIndex(({ spoke }) => spoke === turn.spoke);
    const kept = table.game.options.mode !== "solo" || position.supply.includes(taken);
    const count = offered.length > 1 ? html("small", {}, `${place + 1}/${offered.length}`) : "";
    byId("swap-gets").replaceChildren(kept ? byId(`paint-${taken}`).content.cloneNode(true) : words.nothing, count);
    byId("swap").disabled = offered.length < 2;
    const next = offered[(place + 1) % offered.length];
    byId("swap").onclick = () => change({ spoke: next.spoke, route: next.route });
  }

  function drawWheels() {
    for (const wheel of wheels) wheel.hidden = Number(wheel.dataset.wheel) !== turn.bike;
    for (const pick of composer.querySelectorAll("[data-pick]")) pick.ariaPressed = Number(pick.dataset.pick) === turn.bike;
    for (const slot of composer.querySelectorAll("[data-slot]")) slot.ariaPressed = slot.id === `slot-${turn.bike}-${turn.slot}`;
    for (const sector of composer.querySelectorAll("[data-sector]")) sector.classList.toggle("chosen", Number(sector.dataset.sector) === turn.slot);
    for (const piece of board.querySelectorAll("[data-bike]")) piece.classList.toggle("riding", Number(piece.dataset.bike) === turn.bike);
    byId("by-hand").disabled = !turn.route;
    byId("by-hand").ariaPressed = Boolean(turn.byHand && turn.route);
    drawSwap();
  }

  function plan() {
    if (!turn.spoke) return turn.route ? routeOn(terrain, turn.route) : [];
    const [[x, y], [toX, toY]] = turn.spoke.split("-").map((space) => pointIn(terrain, space));
    const transform = `translate(${x} ${y}) rotate(${(Math.atan2(toY - y, toX - x) * 180) / Math.PI}) translate(20)`;
    const paint = byId(`paint-${colour()}`).content.querySelector("g").cloneNode(true);
    return [...routeOn(terrain, turn.route, turn.spoke), svg("g", { transform }, paint)];
  }

  function prompt() {
    if (placing || !turn.route || turn.byHand) return placing ? words.place : turn.route ? words.step : words.slot;
    return fill(bike().burst ? words.spaceOrBurst : words.space, { colour: byId(`paint-${colour()}`).dataset.name });
  }

  function draw() {
    for (const paint of board.querySelectorAll(":scope > [data-colour]")) paint.classList.toggle("faint", Boolean(turn.route) && paint.dataset.colour !== colour());
    under.replaceChildren(...plan());
    tags.replaceChildren();
    lit = [];
    light(over, placing ? startSpaces() : !turn.route ? [] : turn.byHand ? steps() : destinations());
    if (!placing) drawWheels();
    byId("back").hidden = !(turn.byHand && turn.route?.length > 1);
    byId("confirm").disabled = !command();
    say(prompt());
  }

  async function render() {
    keepingFocus(draw, firstTarget);
    const sentence = await judge(table, command() ? [command()] : []);
    if (sentence) say(sentence);
  }

  async function load() {
    while (composer.isConnected && !choices.length) {
      try {
        choices = await table.choices();
      } catch (refusal) {
        refuse(refusal);
        await pause(1500);
      }
    }
    if (!composer.isConnected) return;
    render();
    if (lit.length && board.isConnected) follow();
    composer.dataset.ready = "";
  }

  for (const button of composer.querySelectorAll("[data-slot]")) {
    button.onclick = (event) => change({ slot: Number(button.dataset.slot), spoke: null, route: [bike().space] }, event, firstTarget);
  }
  for (const button of composer.querySelectorAll("[data-pick]")) {
    button.onclick = (event) => change({ bike: Number(button.dataset.pick), slot: null, spoke: null, route: null }, event, firstSlot);
  }
  if (!placing) byId("by-hand").onclick = (event) => change({ byHand: !turn.byHand, ...(turn.byHand && along([bike().space])) }, event, firstTarget);
  byId("back").onclick = (event) => change(along(turn.route.slice(0, -1)), event, firstTarget);
  byId("confirm").onclick = () => submit(table, [command()]);
  draw();
  const loaded = load();

  return {
    follow,
    focus: () => loaded.then(() => composer.isConnected && (placing ? firstTarget() : firstSlot())?.focus({ preventScroll: true })),
    adopt: ({ type, ...move }, event) => change({ ...move, byHand: false }, event, confirmButton),
  };
}
