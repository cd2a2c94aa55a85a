// A game's page: keeps the table up to date, and lends the game's own script what it needs.
import { api } from "../shared/api.js";
import { byId, calm, dataIn } from "../shared/dom.js";
import { keepUp } from "../shared/live.js";
import { showHint } from "./hint.js";
import { playNews, prepareMoves } from "./news.js";
import { announce, composer, fetchParts, mount, redraw } from "./screen.js";

let shown = dataIn("table-data");
let accepted = 0;
let mounted;
let standing = false; // The draft that is being made is to be a standing order.
const { id } = shown.game;
const invite = shown.invite ? `invite=${encodeURIComponent(shown.invite)}` : "";

const request = (commands) => ({ expected_version: shown.game.version, seat: shown.seat, commands });

const table = {
  /** A standing order or another tab may have moved on. Those choices fit only the board that is then drawn. */
  async choices() {
    const drawn = shown.game.version;
    const { version, choices } = await api("GET", `/games/${id}/choices?seat=${shown.seat}`);
    return version > drawn ? refresh().then(() => []) : choices;
  },
  preview: (commands) => api("POST", `/games/${id}/preview`, { ...request(commands), ahead: shown.planning }),
  async send(commands) {
    if (shown.planning) {
      await api("PUT", `/games/${id}/draft`, { ...request(commands), play: Boolean(byId("standing")?.checked) });
      return location.assign(`${location.pathname}#draft`);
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

// Holidays and outages change a clock without moving the game.
const times = (clock) => JSON.stringify([clock?.deadlines, clock?.away_until]);
const clockDiffers = (clock) => times(clock) !== times(shown.game.clock);

async function refresh(holder = shown.holder) {
  await mounted.played; // or a quick bot would cut the last move short
  const { parts, data: fresh } = await fetchParts(`/games/${id}/table?after=${shown.game.version}&${invite}${shown.planning ? "&plan" : ""}${holder === null ? "" : `&holder=${holder}`}`);
  const gap = fresh.game.version - shown.game.version;
  if (gap < 0 || (gap === 0 && fresh.holder === shown.holder && fresh.rematch === shown.rematch && !clockDiffers(fresh.game.clock))) return;
  const before = shown.game.status === "open" ? null : shown.game.position;
  const playMoves = before && (await prepareMoves(fresh));
  if (fresh.game.version < shown.game.version) return; // Another refresh has overtaken this one.
  // The turn may have been played from a draft or another tab. A plan outlives others' moves.
  if (!shown.planning && JSON.stringify(before) !== JSON.stringify(fresh.game.position)) composer.forget();
  shown = fresh;
  redraw(parts, fresh.game.status === "open"); // seats fill while a newcomer is typing their name
  if (byId("standing")) byId("standing").checked = standing;
  mounted = mount({ ...shown, ...table }, playMoves ? null : before);
  if (playMoves) mounted.played = whileShown(playMoves);
  document.dispatchEvent(new Event("moved"));
  announce("latest", "status");
}

mounted = mount({ ...shown, ...table });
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
document.addEventListener("sent", ({ target, detail }) => {
  if (target.dataset.then !== "table") return;
  byId("menu").open = false;
  catchUp(detail.version ?? 0);
});

/** Plays moves over the board, and then turns the camera back to whatever can be tapped. */
async function whileShown(play) {
  const stage = byId("stage");
  await play();
  if (stage.isConnected && !stage.querySelector(".caption")) mounted.controls?.follow();
}

function recap() {
  byId("history-sheet").close();
  whileShown(() => playNews(shown));
}

document.addEventListener("change", ({ target }) => target.id === "standing" && (standing = target.checked));

document.addEventListener("click", ({ target }) => {
  if (target.closest("#play-news")) recap();
  if (target.closest("#take-device")) refresh(byId("take-device").value || null).catch(() => (byId("connection").hidden = false));
  if (target.closest("#ask-hint")) showHint(shown, mounted.controls);
});
if (byId("play-news") && !shown.planning && location.hash !== "#draft" && !calm()) recap();
