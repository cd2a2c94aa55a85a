// Counts the games that wait on me in the tab's title, and points "Next game" at one of them.
import { api } from "./api.js";

// Asked for, not streamed: a hidden tab must stay fresh without holding a connection.
const EVERY = 30_000;
// The lists follow a move a moment later, and a bot may have answered by then.
const AFTER_A_MOVE = 2000;

export function watchTurns() {
  const button = document.getElementById("next-game");
  if (!button) return;
  const { title } = document;
  let timer;
  let asked = 0;

  function show({ games, calls }) {
    const paths = [...games, ...calls.map(({ game }) => game)].map((game) => `/games/${game}`);
    document.title = (paths.length ? `(${paths.length}) ` : "") + title;
    // The one after this, so that pressing again and again goes round them all.
    const next = paths[(paths.indexOf(location.pathname) + 1) % paths.length];
    button.hidden = !next || next === location.pathname;
    if (next) button.href = next;
  }

  async function refresh(pause = EVERY) {
    clearTimeout(timer);
    timer = setTimeout(() => refresh(), pause);
    const mine = ++asked;
    try {
      const turns = await api("GET", "/me/turns");
      if (mine === asked) show(turns);
    } catch (refusal) {
      if (refusal.code !== "player_changed") return;
      clearTimeout(timer);
      show({ games: [], calls: [] });
    }
  }

  document.addEventListener("moved", () => refresh(AFTER_A_MOVE));
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  addEventListener("focus", () => refresh());
  refresh(AFTER_A_MOVE);
}
