// Editing a scenario.
import { byId, svg } from "../../shared/dom.js";

const SIDES = ["south", "takauji", "tadayoshi"];
const KINDS = ["land", "water"];
const LONGEST_LABEL = 7.5; // in font sizes
const bySide = () => Object.fromEntries(SIDES.map((side) => [side, []]));
const holderOf = ({ held }, area) => SIDES.find((side) => held[side].includes(area)) ?? "";
const bandsIn = ({ bands }, side, area) => bands[side].reduce((sum, [at, count]) => sum + (at === area ? count : 0), 0);
const generalsIn = ({ generals }, area) => Object.entries(generals).filter(([, general]) => general.area === area);
const form = byId("area");

export const blank = () => ({ areas: {}, capital: "", generals: {}, bands: bySide(), held: bySide() });
export const places = ({ areas }) => Object.fromEntries(Object.entries(areas).map(([id, { position }]) => [id, position]));
export const size = () => 1.6;

function freeNumber(taken, prefix) {
  let number = 1;
  while (`${prefix}${number}` in taken) number++;
  return number;
}

/** An area that is taken out of its outline becomes a round one. */
export function move({ areas }, id, point) {
  const area = areas[id];
  area.position = point.map(Math.round);
  const inside = area.outline && document.createElement("canvas").getContext("2d").isPointInPath(new Path2D(`M${area.outline.join("L")}z`), ...point);
  if (!inside) delete area.outline;
}

function unlink({ areas }, one, other) {
  for (const [from, to] of [[one, other], [other, one]]) {
    for (const kind of KINDS) areas[from][kind] = areas[from][kind].filter((each) => each !== to);
  }
}

function clear(scenario, area) {
  for (const side of SIDES) {
    scenario.held[side] = scenario.held[side].filter((each) => each !== area);
    scenario.bands[side] = scenario.bands[side].filter(([at]) => at !== area);
  }
}

const linkBy = (kind) => (scenario, { place }, chosen) => {
  if (place === chosen) return null;
  if (!place || !chosen) return place;
  unlink(scenario, place, chosen);
  scenario.areas[place][kind].push(chosen);
  scenario.areas[chosen][kind].push(place);
  return place;
};

/** Each returns the area that is chosen afterwards. */
export const taps = {
  add(scenario, { place, point }) {
    if (place) return place;
    const number = freeNumber(scenario.areas, "area");
    scenario.areas[`area${number}`] = { name: { en: `Area ${number}` }, value: 1, land: [], water: [], position: point.map(Math.round) };
    scenario.capital ||= `area${number}`;
    return `area${number}`;
  },
  land: linkBy("land"),
  water: linkBy("water"),
  erase(scenario, { place, link }) {
    if (link) unlink(scenario, ...link.split("-"));
    if (!place) return;
    for (const other of Object.keys(scenario.areas)) unlink(scenario, place, other);
    for (const [id] of generalsIn(scenario, place)) delete scenario.generals[id];
    clear(scenario, place);
    delete scenario.areas[place];
    if (scenario.capital === place) scenario.capital = "";
  },
};

/** Returns the words' rough width, in font sizes. */
const breadth = (words) => [...words].reduce((sum, letter) => sum + (letter > "\u2e7f" ? 1 : 0.6), 0);

/** Cuts a name that would be too small to read. The area's form has all of it. */
function shortened(name) {
  if (breadth(name) <= LONGEST_LABEL) return name;
  const letters = [...name];
  while (breadth(`${letters.join("")}…`) > LONGEST_LABEL) letters.pop();
  return `${letters.join("")}…`;
}

export function draw(scenario) {
  const areas = Object.entries(scenario.areas);
  const outlines = areas.filter(([, { outline }]) => outline).map(([, { outline }]) => svg("path", { class: "outline", d: `M${outline.join("L")}z` }));
  const links = areas.flatMap(([id, area]) => KINDS.flatMap((kind) => area[kind].filter((to) => id < to).map((to) => {
    const d = `M${area.position}L${scenario.areas[to].position}`;
    return svg("g", { "data-link": `${id}-${to}`, class: kind }, svg("path", { class: "reach", d }), svg("path", { class: "link", d }));
  })));
  const discs = areas.map(([id, { name, value, position, outline }]) => {
    const [whole, r] = [name[document.documentElement.lang] || name.en, outline ? 42 : 72];
    const called = shortened(whole);
    const bands = SIDES.reduce((sum, side) => sum + bandsIn(scenario, side, id), 0);
    const line = (y, fontSize, words) => svg("text", { y: y * r, "font-size": fontSize }, words);
    return svg("g", { "data-place": id, transform: `translate(${position})` },
      svg("title", {}, whole),
      svg("circle", { r, class: `place ${holderOf(scenario, id)}` }),
      line(-0.52, 0.36 * r, `${id === scenario.capital ? "♛ " : ""}${value}`),
      line(-0.05, Math.min(0.42, 1.9 / breadth(called)) * r, called),
      line(0.45, 0.36 * r, `★${generalsIn(scenario, id).length} ●${bands}`));
  });
  return [...outlines, ...links, ...discs];
}

/** It leaves alone the field that is being typed in. */
const put = (field, value) => field === document.activeElement || (field.value = value ?? "");

export function fill({ data, chosen }) {
  form.hidden = !chosen;
  if (!chosen) return;
  const { name, value } = data.areas[chosen];
  const bands = Object.fromEntries(SIDES.map((side) => [side, bandsIn(data, side, chosen)]));
  for (const [key, each] of Object.entries({ en: name.en, ja: name.ja, worth: value, holder: holderOf(data, chosen), ...bands })) put(form.elements[key], each);
  form.elements.capital.checked = data.capital === chosen;
  const [generals, list] = [generalsIn(data, chosen), byId("generals")];
  while (list.children.length > generals.length) list.lastElementChild.remove();
  generals.forEach(([id, general], n) => {
    const row = list.children[n] ?? list.appendChild(byId("general").content.firstElementChild.cloneNode(true));
    row.dataset.id = id;
    for (const field of row.querySelectorAll("[data-part]")) put(field, { ...general, ...general.name }[field.dataset.part]);
  });
}

function read(scenario, area) {
  const fields = form.elements;
  const whole = (field) => Math.max(0, Math.round(field.value));
  const named = (en, ja) => ({ en: en.value, ...(ja.value && { ja: ja.value }) });
  Object.assign(scenario.areas[area], { name: named(fields.en, fields.ja), value: whole(fields.worth) });
  if (fields.capital.checked || scenario.capital === area) scenario.capital = fields.capital.checked ? area : "";
  clear(scenario, area);
  scenario.held[fields.holder.value]?.push(area);
  for (const side of SIDES) if (whole(fields[side])) scenario.bands[side].push([area, whole(fields[side])]);
  for (const row of byId("generals").children) {
    const [en, ja, side, skill] = row.querySelectorAll("[data-part]");
    scenario.generals[row.dataset.id] = { name: named(en, ja), side: side.value, skill: Number(skill.value), area };
  }
}

export function wire(editor) {
  form.onchange = () => editor.change((scenario) => read(scenario, editor.chosen));
  byId("generals").onclick = ({ target }) => target.matches("button") && editor.change(({ generals }) => delete generals[target.parentElement.dataset.id]);
  byId("add-general").onclick = () => editor.change((scenario) => {
    const number = freeNumber(scenario.generals, "general");
    scenario.generals[`general${number}`] = { name: { en: `General ${number}` }, side: holderOf(scenario, editor.chosen) || SIDES[0], skill: 1, area: editor.chosen };
  });
}
