// Trying moves in a finished game. The server plays each line from its start, and draws where it ends.
import { api } from "../shared/api.js";
import { byId, dataIn, fill } from "../shared/dom.js";
import * as camera from "../table/camera.js";
import { announce, board, composer, fetchParts, mount, redraw } from "../table/screen.js";
import { afterSending, showNotes } from "./notes.js";
import { keepTried, moveAt, page, placeOf, requestFor, step, tree } from "./tree.js";

const invite = new URLSearchParams(page.invite ? { invite: page.invite } : {});
const path = `/games/${page.id}/lines`;
let shown = dataIn("table-data");
let place = { version: shown.version, depth: 0 };
let wanted = place;

const judge = (request) => api("POST", `${path}?${invite}`, { ...request, advice: false });

const table = {
  choices: async () => shown.choices,
  preview: (commands) => judge(requestFor(place, commands)).then((line) => ({ ...line, position: line.before_dice })),
  send: (commands) => play(requestFor(place, commands)),
};

/** A move that the rules refuse stays on the board, to be mended. */
async function play(request) {
  await judge(request);
  await show(placeOf(request), shown.game.position);
}

async function show(next, before) {
  wanted = next;
  const { parts, data } = await fetchParts(`${path}/table?${invite}`, requestFor(next));
  if (wanted !== next) return;
  [shown, place] = [data, next];
  composer.forget();
  redraw(parts);
  present(before);
  announce("where", "notes-here", "latest");
}

function trouble({ message }) {
  wanted = place;
  Object.assign(byId("connection"), { hidden: false, textContent: message });
}

/** A study's variation is judged first, since the rules may have been corrected since. */
function go(next) {
  if (!next) return;
  wanted = next;
  Promise.resolve(next.variation?.id && judge(requestFor(next))).then(() => wanted === next && show(next)).catch(trouble);
}

function present(before) {
  const { played } = mount({ ...shown, ...table }, before);
  const { variation, depth } = place;
  const blanks = { move: moveAt(place.version), depth, length: variation?.commands.length };
  byId("where").textContent = fill(depth ? page.words.line : page.words.move, blanks);
  byId("step-back").ariaDisabled = !step(place, -1);
  byId("step-on").ariaDisabled = !step(place, 1);
  byId("connection").hidden = true;
  if (byId("roll-again")) offerDice(variation.rolls[depth - 1] ?? 0);
  history.replaceState(null, "", `?${new URLSearchParams([...invite, ["version", place.version]])}`);
  showNotes(place, go);
  advise(played).catch(trouble);
}

/** Another roll takes the place of the last one, unless moves have been made after that. */
function offerDice(roll) {
  const rollAs = (number) => () => {
    const { variation, depth } = place;
    const request = requestFor(place);
    request.rolls = request.commands.map((_, n) => (n === depth - 1 ? number : (request.rolls[n] ?? 0)));
    if (depth === variation.commands.length) keepTried(tree.tried.filter((each) => each !== variation));
    go(placeOf(request));
  };
  byId("roll-again").onclick = rollAs(roll + 1);
  Object.assign(byId("keep-roll"), { hidden: !roll, onclick: rollAs(0) });
}

let advising = Promise.resolve();

/** Advice is asked for one place at a time, so stepping quickly through a game asks for little. */
async function advise(played) {
  const here = place;
  advising = advising.catch(() => {}).then(() => wanted === here && api("POST", `${path}?${invite}`, requestFor(here)));
  const line = await advising;
  if (place !== here || !line) return;
  for (const [seat, item] of [...byId("chances").children].entries()) {
    const percent = `${Math.round(100 * line.chances[seat])}%`;
    item.lastElementChild.textContent = percent;
    item.style.setProperty("--chance", percent);
  }
  if (!line.best) return byId("best")?.remove();
  byId("best-text").textContent = line.best.plan || line.best.text;
  Object.assign(byId("best"), { disabled: false, onclick: () => table.send([line.best.command]).catch(trouble) });
  await played;
  if (place !== here) return;
  board.suggest(shown, line.best.command);
  camera.lookAt(null);
}

byId("step-back").onclick = () => go(step(wanted, -1));
byId("step-on").onclick = () => go(step(wanted, 1));
byId("to-game").onclick = () => {
  if (place.variation) return go({ version: place.version, depth: 0 });
  location.assign(`/games/${page.id}/replay?${new URLSearchParams([...invite, ["version", place.version]])}`);
};

document.addEventListener("keydown", (event) => {
  const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const taken = event.defaultPrevented || event.altKey || event.metaKey || event.target.closest("dialog");
  if (way && !taken) go(step(wanted, way));
});
document.addEventListener("sent", ({ target, detail }) => afterSending(target, detail, place).then(go, trouble));

present();
