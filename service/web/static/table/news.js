// Plays on the board what happened since my last turn. A touch or a key ends it.
import { api } from "../shared/api.js";
import { byId, html, pause } from "../shared/dom.js";

const MOST_STEPS = 16;
const STEP_MILLISECONDS = 1300;

export async function playNews(path, shown, script) {
  const stage = byId("stage");
  if (stage.querySelector(".caption")) return;
  const live = stage.firstElementChild;
  const lines = [...byId("news").children].slice(-MOST_STEPS);
  const caption = html("p", { class: "caption" }, byId("news").ariaLabel);
  let stop;
  const stopped = new Promise((resolve) => (stop = resolve));
  const linger = (time) => Promise.race([stopped, pause(time)]);
  let playing = true;
  const end = () => {
    playing = false;
    stage.replaceChildren(live);
    stop();
  };
  const listening = new AbortController();
  for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, end, { signal: listening.signal });
  stage.append(caption);
  stage.scrollIntoView({ block: "nearest" });

  async function show(version) {
    const [picture, { position }] = await Promise.all([
      fetch(`/api/v1${path}/board.svg?version=${version}`).then((answer) => answer.text()),
      api("GET", `${path}/positions/${version}`),
    ]);
    if (!playing) return position;
    stage.innerHTML = picture;
    stage.append(caption);
    return position;
  }

  try {
    let before = await show(lines[0].dataset.after);
    await linger(STEP_MILLISECONDS / 2);
    for (const line of lines) {
      if (!playing || !stage.isConnected) break;
      const position = await show(line.dataset.version);
      caption.textContent = line.textContent;
      if (playing && stage.isConnected) script.animate({ ...shown, game: { ...shown.game, position }, before });
      before = position;
      await linger(STEP_MILLISECONDS);
    }
  } catch {
    // Offline: the words are still on the page.
  }
  listening.abort();
  end();
}
