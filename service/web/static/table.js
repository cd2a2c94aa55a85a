// A game's page: keeps the table up to date, and lends the game's own script what it needs.
import { api } from "./api.js";
import { byId, calm, dataIn, keepingFocus } from "./dom.js";
import { playNews } from "./news.js";
import { follow } from "./live.js";
import { showTimes } from "./times.js";

let shown = dataIn("table-data");
const { id, game: name } = shown.game;
const invite = shown.invite ? `invite=${encodeURIComponent(shown.invite)}` : "";
const script = await import(`./games/${name}.js`);

const request = (commands) => ({ expected_version: shown.game.version, seat: shown.seat, commands });

const table = {
  choices: async () => (await api("GET", `/games/${id}/choices?seat=${shown.seat}`)).choices,
  preview: (commands) => api("POST", `/games/${id}/preview`, { ...request(commands), ahead: shown.planning }),
  async send(commands) {
    if (shown.planning) {
      await api("PUT", `/games/${id}/draft`, { commands });
      return location.assign(location.pathname);
    }
    try {
      const game = await api("POST", `/games/${id}/commands`, request(commands));
      script.forget();
      catchUp(game.version);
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

async function refresh() {
  const response = await fetch(`/games/${id}/table?${invite}${shown.planning ? "&plan" : ""}`);
  if (response.status === 404) return location.assign("/");
  if (!response.ok) throw new Error(response.statusText);
  const fragment = document.createElement("template");
  fragment.innerHTML = await response.text();
  const fresh = JSON.parse(fragment.content.getElementById("table-data").textContent);
  if (fresh.game.version <= shown.game.version) return;
  const before = shown.game.position;
  shown = fresh;
  keepingFocus(() => byId("table").replaceChildren(fragment.content), () => byId("status"));
  showTimes();
  mount(before);
  document.dispatchEvent(new Event("moved"));
  byId("announcer").textContent = [document.querySelector(".status .latest"), byId("status")].map((part) => part?.textContent ?? "").join(" ");
}

let wanted = 0;
let fetching = false;

async function catchUp(version) {
  wanted = Math.max(wanted, version);
  if (fetching) return;
  fetching = true;
  while (shown.game.version < wanted) {
    const had = shown.game.version;
    await refresh().catch(() => {});
    if (shown.game.version === had) await new Promise((resume) => setTimeout(resume, 1000));
  }
  fetching = false;
}

byId("table").addEventListener("sent", ({ detail }) => catchUp(detail.version ?? 0));
follow(() => `/api/v1/games/${id}/stream?after=${shown.game.version}&${invite}`, {
  moved: catchUp,
  connected: (up) => (byId("connection").hidden = up),
});
mount();

const recap = () => playNews(`/games/${id}`, shown, script);
byId("table").addEventListener("click", ({ target }) => target.id === "play-news" && recap());
if (byId("play-news") && !shown.planning && !calm()) recap();
