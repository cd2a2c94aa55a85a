// Work in progress, kept in this browser for each player and each page of the editor.
import { byId } from "../shared/dom.js";

const keyOf = (part) => `editor ${document.body.dataset.me} ${location.pathname}${location.search} ${part}`;

export const recall = (part) => JSON.parse(localStorage.getItem(keyOf(part)));
export const forget = (part) => localStorage.removeItem(keyOf(part));

export function keep(part, value) {
  try {
    localStorage.setItem(keyOf(part), JSON.stringify(value));
  } catch {
    byId("refusal").textContent = byId("refusal").dataset.full;
  }
}
