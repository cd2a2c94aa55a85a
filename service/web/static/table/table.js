// A game's page: keeps the table up to date, and lends the game's own script what it needs.
import { api, fetchPage } from "../shared/api.js";
import { byId, calm, dataIn, keepingFocus, keepingFolds } from "../shared/dom.js";
import { keepUp } from "../shared/live.js";
import { playNews } from "./news.js";
import { patch } from "../shared/patch.js";
import { showTimes } from "../shared/times.js";

let shown = dataIn("table-data");
let accepted = 0;
const { id, game: name } = shown.game;
const invite = shown.invite ? `invite=${encodeURIComponent(shown.invite)}` : "";
const script = await import(`../games/${name}.js`);

const request = (commands) => ({ expected_version: shown.game.version, seat: shown.seat, commands });

const table = {
  choices: async () => (await api("GET", `/games/${id}/choices?seat=${shown.seat}`)).choices,
  preview: (commands) => api("POST", `/games/${id}/preview`, { ...request(commands), ahead: shown.planning }),
  async send(commands) {
    if (shown.planning) {
      await api("PUT", `/games/${id}/draft`, { commands });
      return location.assign(location.pathname);
    }
    if (accepted > shown.game.version) return; // a second press, before the move is drawn
    try {
      accepted = (await api("POST", `/games/${id}/commands`, request(commands))).version;
      catchUp(accepted);
    } catch (refusal) {
      if (refusal.code === "stale_version") await refresh().catch(() => {});
      throw refusal;
    }
  },
};

function mount(before) {
  if (!byId("stage")) return;
  if (before) script.animate({ ...shown, before });
  if (byId("composer")) script.compose({ ...shown, ...table });
}

// Holidays and outages change a clock without moving the game.
const times = (clock) => JSON.stringify([clock?.deadlines, clock?.away_until]);
const clockDiffers = (clock) => times(clock) !== times(shown.game.clock);

async function refresh() {
  const innerHTML = await fetchPage(`/games/${id}/table?${invite}${shown.planning ? "&plan" : ""}`);
  const root = byId("table");
  const markup = Object.assign(root.cloneNode(), { innerHTML });
  const fresh = JSON.parse(markup.querySelector("#table-data").textContent);
  const gap = fresh.game.version - shown.game.version;
  if (gap < 0 || (gap === 0 && fresh.rematch === shown.rematch && !clockDiffers(fresh.game.clock))) return;
  const before = shown.game.position;
  // The turn may have been played from a hint, a draft or another tab. A plan outlives others' moves.
  if (!shown.planning && JSON.stringify(before) !== JSON.stringify(fresh.game.position)) script.forget();
  shown = fresh;
  // Seats fill while a newcomer is typing their name.
  const redraw = fresh.game.status === "open" ? () => patch(root, markup) : () => root.replaceChildren(...markup.childNodes);
  keepingFocus(() => keepingFolds(root, redraw), () => byId("status"));
  showTimes();
  mount(before);
  document.dispatchEvent(new Event("moved"));
  byId("announcer").textContent = [document.querySelector(".status .latest"), byId("status")].map((part) => part?.textContent ?? "").join(" ");
}

const catchUp = keepUp({
  address: () => `/api/v1/games/${id}/stream?after=${shown.game.version}&${invite}`,
  shown: () => shown.game.version,
  refresh,
  extras: {
    clock: clockDiffers,
    rematch: ({ state }) => state !== shown.rematch,
    chat: () => void document.dispatchEvent(new Event("said")),
  },
});
byId("table").addEventListener("sent", ({ detail }) => catchUp(detail.version ?? 0));
mount();

const recap = () => playNews(`/games/${id}`, shown, script);
byId("table").addEventListener("click", ({ target }) => target.id === "play-news" && recap());
if (byId("play-news") && !shown.planning && !calm()) recap();
