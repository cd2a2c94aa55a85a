// A hint: a note over the board, and the move drawn on it. The half-made move stays as it is.
import { api } from "../shared/api.js";
import { byId } from "../shared/dom.js";
import * as camera from "./camera.js";
import { closeNotes } from "./composing.js";
import { board } from "./screen.js";

export async function showHint(table, controls) {
  const [note, text, use] = ["hint", "hint-text", "use-hint"].map(byId);
  const wasOpen = !note.hidden;
  closeNotes();
  if (wasOpen) return;
  let open = true;
  let ghost;
  byId("notes").addEventListener("dismissed", () => {
    if (note.contains(document.activeElement)) byId("ask-hint").focus();
    open = false;
    note.hidden = true;
    ghost?.remove();
    camera.lookAt(null);
  }, { once: true });
  byId("close-hint").onclick = closeNotes;
  note.onkeydown = ({ key }) => key === "Escape" && closeNotes();
  text.textContent = text.dataset.waiting;
  [note.hidden, use.hidden] = [false, true];

  const [path, commands] = [`/games/${table.game.id}/hint`, controls?.planned?.() ?? []];
  const asked = commands.length ? api("POST", path, { seat: table.seat, commands }) : api("GET", `${path}?seat=${table.seat}`);
  const hint = await asked.catch((refusal) => refusal);
  if (!open || !note.isConnected) return;
  text.textContent = hint.message ?? (hint.plan || hint.text);
  if (hint.version !== table.game.version || !hint.plan) return;
  ghost = board.suggest(table, hint.command);
  use.hidden = false;
  use.onclick = (event) => controls.adopt(hint.command, event);
  use.focus();
}
