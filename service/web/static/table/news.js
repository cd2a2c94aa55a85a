// Plays moves on the board, one at a time, in place of the live picture. A touch or a key ends it.
import { byId, calm, html, pause } from "../shared/dom.js";
import * as camera from "./camera.js";
import { board } from "./screen.js";

const MOST_STEPS = 22;
const [RECAP_MILLISECONDS, LIVE_MILLISECONDS] = [1300, 900];

/** Adds its picture and position to each step. Offline there are none, and the history has the words. */
async function withFrames({ game, invite }, steps) {
  const query = new URLSearchParams({ versions: steps.map((step) => step.version), ...(invite && { invite }) });
  const { frames } = await fetch(`/games/${game.id}/replay/frames?${query}`).then((answer) => answer.json()).catch(() => ({}));
  return frames ? steps.map((step) => ({ ...frames.find((frame) => frame.version === step.version), ...step })) : [];
}

/** Plays the steps after the first, which is where they start from. */
async function play(shown, steps, pace) {
  const [stage, picture, live] = [byId("stage"), byId("picture"), camera.board()];
  const caption = html("p", { class: "caption" });
  let stop;
  const stopped = new Promise((resolve) => (stop = resolve));
  const listening = new AbortController();
  const playing = () => !listening.signal.aborted && stage.isConnected;

  function end() {
    if (!playing()) return stop();
    listening.abort();
    caption.remove();
    picture.replaceChildren(live);
    camera.mount();
    board.present(shown);
    stop();
  }

  for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, end, { signal: listening.signal });
  for (const [n, { picture: drawn, position, version, text }] of steps.entries()) {
    if (!playing()) break;
    picture.innerHTML = drawn;
    camera.mount();
    const moved = board.present({ ...shown, game: { ...shown.game, position }, before: steps[n - 1]?.position, moment: version });
    if (!text) continue;
    caption.replaceChildren(text, " ", html("small", {}, stage.dataset.skip));
    stage.append(caption);
    const time = pace * (n === 0 ? 0.5 : stage.querySelector(".note:not([hidden])") ? 2 : 1);
    await Promise.race([stopped, Promise.all([moved, pause(time)])]);
  }
  end();
  listening.abort();
}

/** Plays what happened since my last turn. */
export async function playNews(shown) {
  const [stage, lines] = [byId("stage"), [...byId("news").children].slice(-MOST_STEPS)];
  const start = { version: Number(lines[0].dataset.after), text: byId("news").ariaLabel };
  const listening = new AbortController();
  for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, () => listening.abort(), { signal: listening.signal });
  const steps = await withFrames(shown, [start, ...lines.map((line) => ({ version: Number(line.dataset.version), text: line.textContent }))]);
  const wanted = !listening.signal.aborted && stage.isConnected && !stage.querySelector(".caption");
  listening.abort();
  if (wanted && steps.length) await play(shown, steps, RECAP_MILLISECONDS);
}

/**
 * Bots move faster than anybody can follow. If several of their moves have come at once, this
 * returns a function that plays them, to be called as soon as the table is redrawn.
 */
export async function prepareMoves(fresh) {
  const seats = fresh.steps.slice(1).map((step) => step.seat);
  if (!seats.length || calm() || document.hidden || (board.playsARound && new Set(seats).size === seats.length)) return null;
  const steps = await withFrames(fresh, fresh.steps);
  const seen = steps.filter((step, n) => step.picture !== steps[n - 1]?.picture);
  return seen.length > 2 ? () => play(fresh, [{ ...seen[0], text: null }, ...seen.slice(1)], LIVE_MILLISECONDS) : null;
}
