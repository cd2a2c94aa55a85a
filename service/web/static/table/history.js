// The page brings only a game's latest lines. The rest are fetched while the history is open.
import { api } from "../shared/api.js";
import { byId, dataIn, html } from "../shared/dom.js";

async function complete() {
  const more = byId("earlier");
  if (!more || !byId("history-sheet").open) return;
  const { game, invite, holder } = dataIn("table-data");
  const query = new URLSearchParams({ ...(invite && { invite }), ...(holder !== null && { seat: holder }) });
  const { turns, message } = await api("GET", `/games/${game.id}/history?${query}`).catch((refusal) => refusal);
  if (!turns) return more.replaceChildren(message);
  const earlier = turns.slice(0, Number(more.dataset.count)).reverse();
  more.replaceWith(...earlier.map(({ text, undone }) => html("li", {}, undone ? html("del", {}, text) : text)));
}

byId("history-sheet").addEventListener("opened", complete);
document.addEventListener("moved", complete);
