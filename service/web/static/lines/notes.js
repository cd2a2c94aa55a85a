// Shows a study's notes and the tried variations, and points the forms at the present place.
import { api } from "../shared/api.js";
import { byId, fill, html } from "../shared/dom.js";
import { keepTried, moveAt, page, requestFor, tree, variations } from "./tree.js";

const { words } = page;
const notePath = (note) => `/studies/${tree.study.id}/notes/${note.id}`;
const titleOf = ({ version, commands }) => fill(commands ? words.variation : words.move, { move: moveAt(version), length: commands?.length });
const placeAt = (note) => ({ version: note.version, variation: note.commands && note, depth: note.commands ? 1 : 0 });
const button = (label, onclick, attributes = {}) => html("button", { type: "button", onclick, ...attributes }, label);

/** Returns a form that forms.js sends. */
function form(route, attributes, ...fields) {
  return html("form", { method: "dialog", "data-api": route, "data-then": "notes", ...attributes }, ...fields, html("p", { class: "refusal", role: "alert" }));
}

function editor(note) {
  const text = html("textarea", { name: "text", rows: 3, "data-empty": '""', "aria-label": titleOf(note) }, note.text);
  const seen = JSON.stringify({ seen_version: tree.study.version });
  return html("details", {}, html("summary", {}, words.edit), html("div", { class: "stack" },
    form(`PATCH ${notePath(note)}`, { class: "stack", "data-send": seen }, text, html("button", {}, words.save)),
    form(`DELETE ${notePath(note)}`, { "data-confirm": words.sure }, html("button", { class: "danger" }, words.remove))));
}

export function showNotes(place, go) {
  const notes = [...(tree.study?.comments ?? []), ...variations()].sort((a, b) => a.version - b.version);
  const open = (note) => () => {
    byId("lines-sheet").close();
    go(placeAt(note));
  };
  const forget = (note) => () => {
    keepTried(tree.tried.filter((each) => each !== note));
    go(note === place.variation ? { version: place.version, depth: 0 } : place);
  };
  byId("lines").replaceChildren(...notes.map((note) => html("li", note === place.variation ? { "aria-current": "true" } : {},
    html("div", { class: "row" }, button(titleOf(note), open(note), { class: "go" }),
      ...(note.id ? [] : [...(tree.study ? [html("span", { class: "pill" }, words.unsaved)] : []), button(words.remove, forget(note))])),
    ...(note.text ? [html("p", { dir: "auto" }, note.text)] : []),
    ...(note.id && "mine" in byId("lines").dataset ? [editor(note)] : []))));

  const here = place.depth ? [place.variation] : notes.filter((note) => note.version === place.version);
  byId("notes-here").replaceChildren(...here.flatMap((note) => {
    if (note.commands && !place.depth) return [button(titleOf(note), open(note))];
    return note.text ? [html("p", { class: "noted", dir: "auto" }, note.text)] : [];
  }));
  aimForms(place);
}

function aimForms(place) {
  const [note, study] = [".note-form", ".study-form"].map((form) => document.querySelector(form));
  if (study) study.dataset.send = JSON.stringify({ game: page.id, variations: tree.tried });
  if (!note) return;
  const whole = place.depth && requestFor({ ...place, depth: place.variation.commands.length });
  note.hidden = Boolean(whole && place.variation.id);
  note.dataset.api = `POST /studies/${tree.study.id}/${whole ? "variations" : "comments"}`;
  note.dataset.send = JSON.stringify(whole || { version: place.version });
  note.elements.text.required = !whole;
  byId("save-note").textContent = whole ? words.keep : words.comment;
}

/** Reads the study again after a form has changed it, and returns what the place has become. */
export async function afterSending(form, { id }, place) {
  if (form.matches(".study-form")) keepTried([]);
  if (form.dataset.then !== "notes") return null;
  const saved = form.matches(".note-form") && place.depth;
  if (saved) keepTried(tree.tried.filter((each) => each !== place.variation));
  form.reset();
  tree.study = await api("GET", `/studies/${tree.study.id}`);
  const variation = variations().find((each) => each === place.variation || (each.id && each.id === (saved ? id : place.variation?.id)));
  return variation ? { ...place, variation } : { version: place.version, depth: 0 };
}
