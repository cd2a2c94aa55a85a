// These cards open over the map: the battles that wait to be read, and whoever stands in an area.
import { byId } from "../../shared/dom.js";
import * as camera from "../../table/camera.js";
import { closeNotes } from "../../table/composing.js";

// Both outlive a redraw, since the bots march on while the player reads.
let latest = 0; // This is the version of the latest battle that has arrived.
let reading = null; // This is the version of the battle whose card is open.

const versionOf = (card) => card && Number(card.dataset.version);

/**
 * Opens the first battle that the player has not read, and marks each unread one on the map.
 * In a replay or a recap, `moment` is the version on show, and no later battle is known.
 */
export function showBattles({ game, moment }, lookAt) {
  const all = [...byId("overlay").querySelectorAll(".battle")];
  const cards = all.filter((card) => !(versionOf(card) > moment));
  const markOf = (card) => card.querySelector("template").content.querySelector(".clash").cloneNode(true);
  const marks = new Map(cards.map((card) => [card, markOf(card)]));
  // A lesson and a replay keep no place, so there every battle is unread.
  const place = game.id && !moment && `battles read ${game.id} ${document.body.dataset.me}`;
  const isUnread = (card) => !place || versionOf(card) > Number(localStorage.getItem(place));
  for (const old of camera.board().querySelectorAll(".clash")) old.remove();
  camera.board().querySelector(".pieces").before(...marks.values());

  function open(card) {
    const focused = byId("overlay").contains(document.activeElement);
    if (!moment) reading = versionOf(card);
    for (const each of all) each.hidden = each !== card;
    for (const [each, mark] of marks) mark.dataset.state = each === card ? "open" : isUnread(each) ? "unread" : "read";
    byId("show-battles").hidden = Boolean(card) || !cards.length;
    lookAt(card?.dataset.place);
    if (focused) (card?.querySelector("button") ?? byId("show-battles")).focus();
  }

  if (!all.length) return;
  for (const [n, card] of cards.entries()) {
    card.querySelector("button").onclick = () => {
      if (place && isUnread(card)) localStorage.setItem(place, versionOf(card));
      open(cards[n + 1]);
    };
  }
  byId("show-battles").onclick = () => {
    closeNotes();
    open(cards.find(isUnread) ?? cards[0]);
  };
  byId("notes").addEventListener("dismissed", () => all[0].isConnected && open());
  if (!moment && (!game.id || versionOf(all.at(-1)) > latest)) {
    latest = versionOf(all.at(-1));
    reading = versionOf(cards.find((card) => game.id && versionOf(card) === reading) ?? cards.find(isUnread));
  }
  open(cards.find((card) => versionOf(card) === (moment ?? reading)));
}

/** Opens the card of an area's stacks, or closes it if it is open. */
export function showCamp(area, lookAt) {
  const card = [...byId("overlay").querySelectorAll(".camp")].find((each) => each.dataset.place === area);
  const opens = card?.hidden;
  if (!card && !byId("overlay").querySelector(".camp:not([hidden])")) return;
  closeNotes();
  if (!opens) return;
  card.hidden = false;
  card.querySelector("button").onclick = closeNotes;
  lookAt(area);
  const close = () => {
    card.hidden = true;
    lookAt(null);
  };
  byId("notes").addEventListener("dismissed", close, { once: true });
}
