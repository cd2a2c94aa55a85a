// Counts the games that wait on me in the tab's title and on the app's icon, and points "Next game" at one.
import { api } from "./api.js";
import { followMyStream } from "./my_stream.js";

export function watchTurns() {
  const button = document.getElementById("next-game");
  if (!button) return void navigator.clearAppBadge?.().catch(() => {});
  const { title } = document;
  const giveUp = followMyStream();
  let asked = 0;

  function show({ games, calls }) {
    const paths = [...games, ...calls.map(({ game }) => game)].map((game) => `/games/${game}`);
    document.title = (paths.length ? `(${paths.length}) ` : "") + title;
    navigator.setAppBadge?.(paths.length).catch(() => {}); // it may not be allowed
    // The one after this, so that pressing again and again goes round them all.
    const next = paths[(paths.indexOf(location.pathname) + 1) % paths.length];
    button.hidden = !next || next === location.pathname;
    if (next) button.href = next;
  }

  async function refresh() {
    const mine = ++asked;
    try {
      const turns = await api("GET", "/me/turns");
      if (mine === asked) show(turns);
    } catch (refusal) {
      if (refusal.code !== "player_changed") return;
      giveUp();
      show({ games: [], calls: [] });
    }
  }

  document.addEventListener("news", refresh);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  addEventListener("focus", refresh);
}
