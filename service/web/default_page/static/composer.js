// Composes a move by taps on the picture. A move that has no element there is a button.
import { byId, dataIn, html, keepingFocus } from "../../shared/dom.js";
import { closeNotes, say, submit } from "../../table/composing.js";
import { elementsOf, offer } from "../../table/taps.js";

// These are the `data-tap` names tapped so far. They outlast a rival's move at the same time.
let tapped = [];

export function forget() {}

export function compose(table) {
  const { prompt, words, moves: listed } = dataIn("moves-data");
  const moves = listed.map((move) => ({ ...move, elements: elementsOf(Object.fromEntries(move.fields)) }));
  const begunBy = (names) => moves.filter(({ elements }) => names.every((name, n) => elements[n]?.dataset.tap === name));
  const endedBy = (names) => {
    const [move, other] = begunBy(names);
    return !other && move.elements.length === names.length && move;
  };
  let follow;

  function send(command) {
    tapped = [];
    closeNotes();
    submit(table, [command]);
  }

  function choose(names) {
    const move = names.length > 0 && endedBy(names);
    if (byId("composer").ariaBusy) return;
    if (move) return send(move.command);
    tapped = names;
    closeNotes();
    keepingFocus(draw, first);
    follow();
  }

  /** Returns what each element does if it is tapped now. One that was tapped already steps back. */
  function actions() {
    const found = new Map();
    const after = (names) => begunBy(names).map(({ elements }) => elements[names.length]).filter(Boolean);
    // Once only buttons are left to choose from, the last tap can be changed for another.
    const before = after(tapped).length ? tapped : tapped.slice(0, -1);
    for (const element of after(before)) {
      const names = [...before, element.dataset.tap];
      found.set(element, { label: endedBy(names).label, press: () => choose(names) });
    }
    for (const [count, element] of begunBy(tapped)[0].elements.slice(0, tapped.length).entries()) {
      const onward = before === tapped && found.get(element);
      found.set(element, { press: () => choose(tapped.slice(0, count)), ...onward, chosen: true });
    }
    return found;
  }

  function draw() {
    const asButton = ({ command, label }) =>
      html("button", { type: "button", id: `move-${listed.findIndex((move) => move.command === command)}`, class: "primary", onclick: () => send(command) }, label);
    const buttons = begunBy(tapped).filter(({ elements }) => elements.length === tapped.length).map(asButton);
    const back = html("button", { type: "button", id: "start-again", onclick: () => choose([]) }, words.back);
    byId("moves").replaceChildren(...buttons, ...(tapped.length && buttons.length ? [back] : []));
    const tapsOn = begunBy(tapped).some(({ elements }) => elements.length > tapped.length);
    say((tapped.length ? tapsOn && words.more : (prompt ?? (tapsOn && words.tap))) || words.choose);
    follow = offer(actions());
  }

  const first = () => document.querySelector("#targets [tabindex='0'], #moves button");
  if (!moves.length) return void say(words.stuck);
  if (!begunBy(tapped).length) tapped = [];
  draw();
  return { follow: () => follow(), focus: () => first().focus(), adopt: send };
}
