// A lesson's page: sends an attempt to be judged, and shows what came of it.
import { api } from "../shared/api.js";
import { byId, dataIn } from "../shared/dom.js";
import { announce, composer, fetchParts, mount, redraw } from "../table/screen.js";

const task = dataIn("table-data");
const path = `${task.game.game}/${task.lesson}`;
const unsolved = byId("table").cloneNode(true);

const table = {
  ...task,
  choices: async () => task.choices,
  preview: (commands) => api("POST", `/lessons/${path}/attempts`, { commands }),
  async send(commands) {
    await table.preview(commands); // a move that the rules refuse stays on the board, to be mended
    const { parts, data } = await fetchParts(`/learn/${path}/outcome?${new URLSearchParams({ commands: JSON.stringify(commands) })}`);
    redraw(parts);
    mount(data, task.game.position);
    announce("verdict");
    (byId("onward") ?? byId("again")).focus();
    byId("again").onclick = begin;
  },
};

function begin() {
  composer.forget();
  redraw([unsolved.cloneNode(true)]);
  mount(table);
}

mount(table);
