// A lesson's page: sends an attempt to be judged, and shows what came of it.
import { api } from "../shared/api.js";
import { byId, dataIn, svg } from "../shared/dom.js";
import * as camera from "../table/camera.js";
import { announce, board, composer, fetchParts, mount, redraw } from "../table/screen.js";

const task = dataIn("table-data");
const path = `${task.game.game}/${task.lesson}`;
const unsolved = byId("table").cloneNode(true);

const table = {
  ...task,
  choices: async () => task.choices,
  preview: (commands) => api("POST", `/lessons/${path}/attempts`, { commands }).then((tried) => ({ ...tried, position: tried.before_dice })),
  async send(commands) {
    await table.preview(commands); // a move that the rules refuse stays on the board, to be mended
    const { parts, data } = await fetchParts(`/learn/${path}/outcome?${new URLSearchParams({ commands: JSON.stringify(commands) })}`);
    redraw(parts);
    mount(data, task.game.position);
    markGoal();
    announce("verdict");
    (byId("onward") ?? byId("again")).focus();
    byId("again").onclick = begin;
  },
};

/** A ring with a flag on it. It stands round the place, so that it hides nothing. */
function markGoal() {
  if (!task.goal) return;
  const { point, radius: r } = board.placeOf(task, task.goal);
  const flag = svg("path", { d: `M0 ${-r}v-38l38 13l-38 13` });
  camera.board().append(svg("g", { class: "goal", transform: `translate(${point})` }, svg("circle", { r }), flag));
}

function begin() {
  composer.forget();
  redraw([unsolved.cloneNode(true)]);
  mount(table);
  markGoal();
}

mount(table);
markGoal();
