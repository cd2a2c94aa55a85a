// Composing a turn of Spokes. The server lists the rides and judges the result; this only points.
import { byId, calm, dataIn, fill, html, keepingFocus, pause, svg, target } from "../shared/dom.js";

const UNIT = 100;
const pointIn = (terrain, space) => terrain.spaces[space].map((n) => n * UNIT);
const endOf = ({ command }) => command.route.at(-1);

// The half-made turn. It outlives a redraw of the table, and a refusal.
let turn = {};

export function forget() {
  turn = {};
}

export function animate({ game, terrain, before }) {
  if (calm()) return;
  const { bikes, last_bike: last } = game.position;
  let delay = 0;
  bikes.forEach((_, n) => {
    const number = (last + 1 + n) % bikes.length; // in the order in which they moved
    const bike = bikes[number];
    if (!bike.space || !(bike.turns > before.bikes[number]?.turns)) return;
    const fallBack = bike.last_route.slice(bike.last_route.lastIndexOf(bike.space), -1).reverse();
    const frames = [...bike.last_route, ...fallBack].map((space) => {
      const [x, y] = pointIn(terrain, space);
      return { transform: `translate(${x}px, ${y}px)` };
    });
    const duration = Math.min(1400, 150 * frames.length);
    byId("stage").querySelector(`[data-bike="${number}"]`).animate(frames, { duration, delay, fill: "backwards", easing: "ease-in-out" });
    delay += duration;
  });
}

export function compose(table) {
  const { terrain, game: { position } } = table;
  const words = dataIn("composer-words");
  const board = byId("stage").querySelector("svg");
  const [under, over] = [svg("g", { class: "plan" }), svg("g", {})];
  const composer = byId("composer");
  const placing = !byId("slots");
  const at = (space) => `translate(${pointIn(terrain, space)})`;
  const line = (spaces) => `M${spaces.map((space) => pointIn(terrain, space)).join("L")}`;
  const spokeOf = (a, b) => [`${a}-${b}`, `${b}-${a}`].find((name) => name in position.spokes);
  const ridden = () => turn.route.slice(1).map((space, n) => spokeOf(turn.route[n], space));
  const bike = () => position.bikes[turn.bike];
  const colour = () => bike().wheel[turn.slot];
  const rides = () => choices.filter(({ command }) => command.bike === turn.bike && command.slot === turn.slot);
  let choices = [];
  let asked = 0;

  board.setAttribute("role", "group");
  board.querySelector(".spaces").before(under);
  board.append(over);
  if (placing ? "slot" in turn : !byId(`slot-${turn.bike}-${turn.slot}`)) forget();

  function command() {
    if (placing) return turn.space && { type: "place_bike", space: turn.space };
    return turn.spoke && { type: "take_turn", bike: turn.bike, slot: turn.slot, spoke: turn.spoke, route: turn.route };
  }

  /** `next` is where the keyboard goes on; a click made by a key has no click count. */
  async function change(changes, event, next) {
    turn = { ...turn, ...changes };
    await render();
    if (event?.detail === 0) next?.()?.focus();
  }

  const firstTarget = () => over.querySelector("[role=button]");
  const confirmButton = () => byId("confirm");

  function light(space, label, text, classes, choose) {
    const attributes = { id: `space-${space}`, class: `target ${classes}`, transform: at(space) };
    const number = svg("text", { class: "upright", dy: ".36em" }, text);
    return target(attributes, label, choose, svg("circle", { r: 50, class: "reach" }), svg("circle", { r: 31 }), number);
  }

  function startSpaces() {
    return choices.map(({ command: { space } }) =>
      light(space, fill(words.start, { space }), space, space === turn.space ? "chosen" : "", (event) => change({ space }, event, confirmButton)));
  }

  function destinations() {
    const best = new Map();
    for (const ride of rides()) if (!best.has(endOf(ride))) best.set(endOf(ride), ride);
    return [...best].map(([space, { command: { route, spoke }, to_go: count, spends_burst: burst }]) => {
      const gain = bike().to_go - count;
      const taken = position.bikes.some((other) => other.space === space);
      const classes = [turn.spoke && space === turn.route.at(-1) && "chosen", burst && "burst", gain <= 0 && "idle", taken && "taken"];
      const label = fill(burst ? words.rideBurst : words.ride, { space, count });
      const text = count === 0 ? "★" : gain > 0 ? `+${gain}` : `${gain}`;
      return light(space, label, text, classes.filter(Boolean).join(" "), (event) => change({ route, spoke }, event, confirmButton));
    });
  }

  function follow(route) {
    turn.route = route;
    const swappable = ridden().filter((name) => position.spokes[name] !== colour());
    return { spoke: swappable.includes(turn.spoke) ? turn.spoke : swappable[0] };
  }

  function steps() {
    const open = (space) => spokeOf(turn.route.at(-1), space) && !ridden().includes(spokeOf(turn.route.at(-1), space));
    return Object.keys(terrain.spaces).filter(open).map((space) =>
      light(space, fill(words.stepTo, { space }), space, "", (event) => change(follow([...turn.route, space]), event, firstTarget)));
  }

  /** The spokes that could be swapped for this ride, each with its route. */
  function swaps() {
    if (turn.byHand) {
      return ridden().filter((name) => position.spokes[name] !== colour()).map((spoke) => ({ command: { spoke, route: turn.route } }));
    }
    const here = rides().filter((ride) => endOf(ride) === turn.route.at(-1));
    const serving = here.filter((ride) => ride.to_go === here[0].to_go && ride.spends_burst <= here[0].spends_burst);
    return serving.filter((ride, n) => n === serving.findIndex((other) => other.command.spoke === ride.command.spoke));
  }

  function chip({ command: { spoke, route }, spends_burst: burst }) {
    const taken = position.spokes[spoke];
    const kept = table.game.options.mode !== "solo" || position.supply.includes(taken);
    const attributes = { type: "button", id: `swap-${spoke}`, "aria-pressed": spoke === turn.spoke, onclick: () => change({ spoke, route }) };
    const gets = kept ? byId(`spoke-${taken}`).content.cloneNode(true) : words.nothing;
    return html("button", attributes, gets, html("small", {}, burst ? `${spoke} · ${words.burst}` : spoke));
  }

  function plan() {
    if (!turn.route) return [];
    const drawn = [svg("path", { d: line(turn.route), class: "route" })];
    if (!turn.spoke) return drawn;
    const ends = turn.spoke.split("-");
    const [[x, y], [toX, toY]] = ends.map((space) => pointIn(terrain, space));
    const transform = `translate(${x} ${y}) rotate(${(Math.atan2(toY - y, toX - x) * 180) / Math.PI}) translate(20)`;
    const paint = byId(`paint-${colour()}`).content.querySelector("g").cloneNode(true);
    return [svg("path", { d: line(ends), class: "swapped" }), ...drawn, svg("g", { transform }, paint)];
  }

  function draw() {
    const chosen = "slot" in turn;
    const offered = turn.spoke ? swaps() : [];
    for (const button of composer.querySelectorAll("[data-slot]")) button.ariaPressed = button.id === `slot-${turn.bike}-${turn.slot}`;
    for (const paint of board.querySelectorAll(":scope > [data-colour]")) paint.classList.toggle("faint", chosen && paint.dataset.colour !== colour());
    under.replaceChildren(...plan());
    over.replaceChildren(...(placing ? startSpaces() : !chosen ? [] : turn.byHand ? steps() : destinations()));
    byId("swaps").hidden = !offered.length;
    byId("swaps-label").textContent = offered.length > 1 ? words.swapOneOf : words.swap;
    byId("swaps").lastElementChild.replaceChildren(...offered.map(chip));
    byId("by-hand").hidden = !chosen;
    byId("by-hand").ariaPressed = Boolean(turn.byHand);
    byId("back").hidden = !(turn.byHand && turn.route.length > 1);
    byId("prompt").textContent = placing ? words.place : !chosen ? words.slot : turn.byHand ? words.step : words.space;
    byId("refusal").textContent = "";
    byId("confirm").disabled = !command();
  }

  async function render() {
    const mine = ++asked;
    if (!composer.isConnected) return;
    keepingFocus(draw, firstTarget);
    if (!command()) return;
    const preview = await table.preview([command()]).catch((refusal) => refusal);
    if (mine !== asked || !composer.isConnected) return;
    if (preview instanceof Error) byId("refusal").textContent = preview.message;
    else byId("prompt").textContent = fill(words.preview, { outcome: preview.text.join(" ") });
  }

  async function load() {
    while (composer.isConnected && !choices.length) {
      try {
        choices = await table.choices();
        composer.dataset.ready = "";
        return await render();
      } catch (refusal) {
        byId("refusal").textContent = refusal.message;
        await pause(1500);
      }
    }
  }

  for (const button of composer.querySelectorAll("[data-slot]")) {
    const [number, slot] = [Number(button.dataset.bike), Number(button.dataset.slot)];
    button.onclick = (event) => change({ bike: number, slot, spoke: null, route: [position.bikes[number].space] }, event, firstTarget);
  }
  byId("by-hand").onclick = (event) => change({ byHand: !turn.byHand, ...(turn.byHand && follow([bike().space])) }, event, firstTarget);
  byId("back").onclick = (event) => change(follow(turn.route.slice(0, -1)), event, firstTarget);
  byId("confirm").onclick = () =>
    table.send([command()]).catch((refusal) => byId("refusal")?.replaceChildren(refusal.message));
  draw();
  load();
}
