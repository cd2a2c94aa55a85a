// A game's chat. It is read again whenever the game's stream says that it changed.
import { api } from "../shared/api.js";
import { byId, dataIn, fill, html, keepingFocus, marked } from "../shared/dom.js";
import { showTimes } from "../shared/times.js";

const chat = byId("chat");
const log = byId("chat-log");
const form = chat.querySelector("form");
const { me, mute, unmute, report, reportAt } = chat.dataset;
const { game, invite } = dataIn("table-data");
const path = `/games/${game.id}/chat`;
const query = new URLSearchParams(invite ? { invite } : {});
const [sheet, opener, unread] = ["chat-sheet", "open-chat", "unread"].map(byId);
const SEEN = `chat-seen:${me}:${game.id}`;
let asked = 0;
let others = []; // the ids of their messages

function countUnread() {
  if (sheet.open && others.length) localStorage[SEEN] = Math.max(...others);
  unread.textContent = others.filter((id) => id > Number(localStorage[SEEN] ?? -1)).length;
  unread.hidden = unread.textContent === "0";
}

function line({ id, player, at, text }) {
  const name = html("a", { href: `/players/${player.id}` }, html("bdi", {}, marked(player)));
  const time = html("time", { datetime: at, "data-show": "moment" });
  const flag = me && me !== player.id ? html("a", { href: `${reportAt}&message=${id}`, class: "report" }, report) : "";
  return html("div", { id: `said-${id}` }, name, time, flag, html("p", { dir: "auto" }, text));
}

function muteButton(player, muted) {
  async function onclick() {
    try {
      await api(muted ? "DELETE" : "PUT", `/me/mutes/${player.id}`);
      await refresh();
    } catch (refusal) {
      byId("chat-refusal").textContent = refusal.message;
    }
  }
  return html("button", { id: `mute-${player.id}`, onclick }, fill(muted ? unmute : mute, player));
}

function show({ messages, muted }) {
  const atTheEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  // Lines that are there already stay, so that a screen reader speaks only the new ones.
  const lines = messages.map((message) => byId(`said-${message.id}`) ?? line(message));
  for (const old of [...log.children]) if (!lines.includes(old)) old.remove();
  lines.forEach((each, n) => each.isConnected || log.insertBefore(each, log.children[n] ?? null));
  showTimes(log);
  if (atTheEnd) log.scrollTop = log.scrollHeight;

  others = messages.filter(({ player }) => player.id !== me).map(({ id }) => Number(id));
  countUnread();

  const people = new Map([...messages.map(({ player }) => player), ...muted].map((player) => [player.id, player]));
  people.delete(me);
  const buttons = [...people.values()].map((player) => muteButton(player, muted.some(({ id }) => id === player.id)));
  keepingFocus(() => byId("chat-mutes").replaceChildren(...buttons));
  byId("chat-muting").hidden = !me || !buttons.length;
  byId("chat-refusal").textContent = "";
}

async function refresh() {
  const mine = ++asked;
  const found = await api("GET", `${path}?${query}`).catch((refusal) => refusal);
  if (mine !== asked) return;
  if (found.messages) show(found);
  else if (found.code !== "player_changed") setTimeout(refresh, 1500);
}

/** People take and leave seats while the page is open. */
function seeWhoIsHere() {
  const people = new Set(dataIn("table-data").game.seats.flatMap(({ player }) => player?.id ?? []));
  form.hidden = !people.has(me);
  if (people.size < 2 || !opener.hidden) return;
  opener.hidden = false;
  document.addEventListener("said", refresh);
  refresh();
}

form.addEventListener("sent", ({ detail }) => {
  if (form.elements.text.value.trim() === detail.text) form.reset();
  log.scrollTop = log.scrollHeight;
  refresh();
});
sheet.addEventListener("opened", () => {
  log.scrollTop = log.scrollHeight;
  countUnread();
});
document.addEventListener("moved", seeWhoIsHere);
seeWhoIsHere();
