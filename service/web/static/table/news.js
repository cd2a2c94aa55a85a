// Plays on the board what happened since my last turn. A touch or a key ends it.
import { api } from "../shared/api.js";
import { byId, html, pause } from "../shared/dom.js";
import * as camera from "./camera.js";
import { board } from "./screen.js";

const MOST_STEPS = 16;
const STEP_MILLISECONDS = 1300;

/** Says whether the table that it began on is still on the page. */
export async function playNews(shown) {
  const [stage, picture, path] = [byId("stage"), byId("picture"), `/games/${shown.game.id}`];
  if (stage.querySelector(".caption")) return false;
  const live = camera.board();
  const lines = [...byId("news").children].slice(-MOST_STEPS);
  const caption = html("p", { class: "caption" }, byId("news").ariaLabel);
  let stop;
  const stopped = new Promise((resolve) => (stop = resolve));
  const linger = (time) => Promise.race([stopped, pause(time)]);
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

  async function show(version, before) {
    const [drawn, { position }] = await Promise.all([
      fetch(`/api/v1${path}/board.svg?version=${version}`).then((answer) => (answer.ok ? answer.text() : Promise.reject(new Error(answer.statusText)))),
      api("GET", `${path}/positions/${version}`),
    ]);
    if (!playing()) return position;
    picture.innerHTML = drawn;
    camera.mount();
    board.present({ ...shown, game: { ...shown.game, position }, before, moment: Number(version) });
    return position;
  }

  for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, end, { signal: listening.signal });
  stage.append(caption);
  try {
    let position = await show(lines[0].dataset.after);
    await linger(STEP_MILLISECONDS / 2);
    for (const line of lines) {
      if (!playing()) break;
      position = await show(line.dataset.version, position);
      caption.textContent = line.textContent;
      await linger(STEP_MILLISECONDS * (stage.querySelector(".note:not([hidden])") ? 2 : 1));
    }
  } catch {
    // Offline: the words are still in the history.
  }
  end();
  listening.abort();
  return stage.isConnected;
}
