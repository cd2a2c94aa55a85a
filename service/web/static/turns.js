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

  function show({ count, games }) {
    document.title = (count ? `(${count}) ` : "") + title;
    const next = games.find((game) => location.pathname !== `/games/${game}`);
    button.hidden = !next;
    if (next) button.href = `/games/${next}`;
  }

  async function refresh(pause = EVERY) {
    clearTimeout(timer);
    timer = setTimeout(() => refresh(), pause);
    const mine = ++asked;
    try {
      const turns = await api("GET", "/me/turns");
      if (mine === asked) show(turns);
    } catch (refusal) {
      if (refusal.code !== "unauthenticated") return;
      clearTimeout(timer);
      show({ count: 0, games: [] });
    }
  }

  document.addEventListener("moved", () => refresh(AFTER_A_MOVE));
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  refresh(AFTER_A_MOVE);
}
