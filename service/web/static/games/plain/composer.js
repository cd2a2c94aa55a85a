// A button for each legal move.
import { byId } from "../../shared/dom.js";
import { closeNotes, say } from "../../table/composing.js";

export function forget() {}

export function compose(table) {
  const moves = byId("moves");

  async function send(command) {
    closeNotes();
    moves.ariaBusy = "true";
    await table.send([command]).catch(({ message }) => byId("trouble")?.replaceChildren(message));
    moves.ariaBusy = null;
  }

  say(moves.dataset.prompt);
  moves.onclick = ({ target }) => target.value && !moves.ariaBusy && send(JSON.parse(target.value));
  return { follow() {}, focus: () => moves.firstElementChild.focus(), adopt: send };
}
