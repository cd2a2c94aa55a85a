// The editor: undo, checking, keeping and saving. A game's own editor.js says what its tools do.
import { api } from "../shared/api.js";
import { byId, dataIn, html } from "../shared/dom.js";
import * as canvas from "./canvas.js";
import { forget, keep, recall } from "./drafts.js";
import * as photo from "./photo.js";

const MOST_UNDOS = 200;
const KEPT_UNDOS = 15; // over a reload
const CHECK_AFTER = 300; // milliseconds without a change

const { game, board, own } = dataIn("editor-data");
const kind = await import(`../games/${game}/editor.js`);
const draft = recall("draft");
const revision = draft?.revision ?? board?.revisions.at(-1); // the latest that this work knows of
const past = draft?.past ?? [];
let future = [];
let faults = [];
let tool, checking;

/** What a game's tools and panel work with. */
const editor = {
  data: draft?.data ?? board?.data ?? kind.blank(),
  chosen: null, // a place's id
  change(edit) {
    const before = structuredClone(editor.data);
    edit(editor.data);
    commit(before);
  },
  choose(place) {
    editor.chosen = place ?? null;
    draw();
  },
  fit: () => canvas.fit(Object.values(kind.places(editor.data)), 100 * kind.size(editor.data)),
};

function draw() {
  if (!Object.hasOwn(kind.places(editor.data), editor.chosen)) editor.chosen = null;
  const drawn = byId("drawn");
  const marked = new Set(faults.flatMap(({ places }) => places));
  drawn.replaceChildren(...kind.draw(editor.data));
  for (const { dataset: { place, link }, classList } of drawn.children) {
    classList.toggle("at-fault", marked.has(place ?? link));
    classList.toggle("chosen", place === editor.chosen);
  }
  [byId("undo").disabled, byId("redo").disabled] = [!past.length, !future.length];
  kind.fill(editor);
}

async function check() {
  const mine = checking;
  const answer = await api("POST", "/boards/check", { game, data: editor.data }).catch(({ message }) => ({ faults: [{ detail: message, places: [] }] }));
  if (mine !== checking) return;
  ({ faults } = answer);
  const lookAt = (places) => places.flatMap((place) => place.split("-")).map((place) => kind.places(editor.data)[place]).filter(Boolean).slice(0, 1).forEach(canvas.centre);
  const lines = faults.map(({ detail, places }) => html("button", { type: "button", onclick: () => lookAt(places) }, detail));
  byId("verdict").replaceChildren(...(lines.length ? lines : [html("p", {}, byId("verdict").dataset.fine)]));
  byId("verdict").ariaBusy = null;
  draw();
}

function remember() {
  byId("refusal").textContent = "";
  byId("unsaved").classList.remove("idle");
  keep("draft", { data: editor.data, name: byId("board-name").value, revision, past: past.slice(-KEPT_UNDOS) });
}

function changed() {
  remember();
  draw();
  byId("verdict").ariaBusy = "true";
  clearTimeout(checking);
  checking = setTimeout(check, CHECK_AFTER);
}

function commit(before) {
  if (JSON.stringify(before) === JSON.stringify(editor.data)) return draw();
  past.push(before);
  past.splice(0, past.length - MOST_UNDOS);
  future = [];
  changed();
}

function travel(from, to) {
  if (!from.length) return;
  to.push(editor.data);
  editor.data = from.pop();
  changed();
}

function dragPlace({ place }) {
  const before = structuredClone(editor.data);
  editor.chosen = place;
  return { move: (point) => draw(kind.move(editor.data, place, point)), drop: () => commit(before) };
}

function dragStroke({ point: from }) {
  let to;
  return {
    move: (point) => byId("stroke").setAttribute("d", `M${from}L${(to = point)}`),
    drop() {
      byId("stroke").removeAttribute("d");
      editor.change((data) => kind.strokes[tool](data, from, to));
    },
  };
}

function grab(hit) {
  if (tool === "photo") return photo.grab(hit);
  if (kind.strokes?.[tool]) return dragStroke(hit);
  return hit.place && ["move", "add"].includes(tool) ? dragPlace(hit) : null;
}

function pick(button) {
  tool = button.value;
  for (const each of byId("tools").children) each.ariaPressed = each === button;
  byId("help").textContent = button.dataset.help;
  editor.choose(null);
}

async function save({ submitter }) {
  const [form, sent] = [byId("saving"), { name: byId("board-name").value, data: editor.data }];
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  try {
    const saved = own && submitter.id === "save"
      ? await api("PUT", `/boards/${board.id}`, { ...sent, expected_revision: revision })
      : await api("POST", "/boards", { ...sent, game });
    forget();
    location.assign(`/boards/${saved.id}`);
  } catch ({ message }) {
    byId("refusal").textContent = message;
    form.ariaBusy = null;
  }
}

canvas.listen({ grab, tap: (hit) => editor.change((data) => (editor.chosen = (kind.taps[tool] ? kind.taps[tool](data, hit, editor.chosen) : hit.place) ?? null)) });
kind.wire(editor);
byId("tools").onclick = ({ target }) => target.value && pick(target);
byId("undo").onclick = () => travel(past, future);
byId("redo").onclick = () => travel(future, past);
byId("fit").onclick = editor.fit;
byId("saving").onsubmit = save;
byId("board-name").oninput = remember;
byId("discard").onclick = ({ target }) => confirm(target.dataset.sure) && (forget(), true);
addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && !event.target.matches("input") && event.key.toLowerCase();
  if (key === "z" || key === "y") byId(key === "y" || event.shiftKey ? "redo" : "undo").click();
});
if (draft) byId("board-name").value = draft.name;
byId("unsaved").classList.toggle("idle", !draft);
pick(byId("tool-move"));
editor.fit();
check();
