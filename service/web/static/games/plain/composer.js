// A button for each legal move.
import { byId } from "../../shared/dom.js";
import { closeNotes, say, submit } from "../../table/composing.js";

export function forget() {}

export function compose(table) {
  const moves = byId("moves");

  function send(command) {
    closeNotes();
    submit(table, [command]);
  }

  say(moves.dataset.prompt);
  moves.onclick = ({ target }) => target.value && send(JSON.parse(target.value));
  return { follow() {}, focus: () => moves.firstElementChild.focus(), adopt: send };
}
