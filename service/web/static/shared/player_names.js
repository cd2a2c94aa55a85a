// Offers players' names in any field with list="player-names".
import { api } from "./api.js";
import { byId, html } from "./dom.js";

const AFTER_TYPING = 150;
let timer;

async function suggest(field) {
  const name = field.value.trim();
  const { players = [] } = name ? await api("GET", `/players?${new URLSearchParams({ name })}`).catch(() => ({})) : {};
  if (name === field.value.trim()) field.list.replaceChildren(...players.map((player) => html("option", { value: player.name })));
}

document.addEventListener("input", ({ target }) => {
  if (target.list !== byId("player-names")) return;
  clearTimeout(timer);
  timer = setTimeout(() => suggest(target), AFTER_TYPING);
});
