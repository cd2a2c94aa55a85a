// What the games' composers share: the lit targets, the server's verdict, and sending.
import { byId } from "../shared/dom.js";

// These say nothing against the move, so it can be sent again as it is.
const PASSING = ["offline", "rate_limited", "server_error", "stale_version", "storage_unavailable"];
const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
let asked = 0;

export function say(prompt) {
  byId("prompt").textContent = prompt;
  byId("refusal").textContent = byId("trouble").textContent = "";
}

export function refuse({ code, message }) {
  if (!byId("composer")) return;
  const passing = PASSING.includes(code);
  byId(passing ? "trouble" : "refusal").textContent = message;
  if (!passing && byId("confirm")) byId("confirm").disabled = true;
}

/** Sends the move. The composer says so until it is refused, or the next position replaces it. */
export async function submit(table, commands) {
  const composer = byId("composer");
  if (composer.ariaBusy) return;
  say(composer.dataset.sending);
  composer.ariaBusy = "true";
  try {
    await table.send(commands);
  } catch (refusal) {
    composer.ariaBusy = null;
    refuse(refusal);
  }
}

// Saving a draft leaves the page, and Back would restore it as still sending.
addEventListener("pageshow", ({ persisted }) => persisted && byId("composer")?.ariaBusy && location.reload());

/** The move in words, unless it is refused, or has been changed since. */
export const judge = async (table, commands) => (await tryOut(table, commands))?.plan;

/** Returns the server's preview of a move, unless it is refused, or has been changed since. */
export async function tryOut(table, commands) {
  const [mine, composer] = [++asked, byId("composer")];
  const answer = commands.length && (await table.preview(commands).catch((refusal) => refusal));
  if (mine !== asked || !composer.isConnected) return;
  return answer instanceof Error ? refuse(answer) : answer;
}

/** Notes give way as soon as the player gets on with the move. */
export const closeNotes = () => byId("notes").dispatchEvent(new Event("dismissed"));

/** Together the targets are one stop for Tab, and the arrow keys go round them. */
export function light(layer, targets) {
  layer.replaceChildren(...targets);
  const stopAt = (one) => targets.forEach((each) => each.setAttribute("tabindex", each === one ? 0 : -1));
  stopAt(targets.find((each) => each.matches(".chosen")) ?? targets[0]);
  layer.onkeydown = (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const next = targets.at((targets.indexOf(event.target) + ARROWS[event.key]) % targets.length);
    stopAt(next);
    next.focus({ preventScroll: true });
  };
}
