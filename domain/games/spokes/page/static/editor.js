// Editing a track.
import { byId, svg } from "../../shared/dom.js";
import { apart, cutBy, oval, rounded } from "./oval.js";
import { reverse } from "./reverse.js";

const ends = (spoke) => spoke.split("-");
const joins = (pair) => (other) => pair.every((space) => other.includes(space));

export const blank = () => ({ name: "", solo: false, spaces: {}, spokes: [], line: [], start_spaces: [] });
export const places = ({ spaces }) => spaces;
export const move = ({ spaces }, space, point) => (spaces[space] = rounded(point));

/** A hundredth of a usual spoke. */
export function size({ spaces, spokes }) {
  const lengths = spokes.map((spoke) => apart(...ends(spoke).map((space) => spaces[space]))).sort((a, b) => a - b);
  return ((lengths.length > 20 && lengths[lengths.length >> 1]) || 1) / 100;
}

function remove(track, gone) {
  track.spokes = track.spokes.filter((spoke) => !gone(ends(spoke)));
  track.line = track.line.filter((pair) => !gone(pair));
}

/** Each returns the space that is chosen afterwards. */
export const taps = {
  add({ spaces }, { place, point }) {
    if (place) return place;
    let number = 1;
    while (`s${number}` in spaces) number++;
    spaces[`s${number}`] = rounded(point);
    return `s${number}`;
  },
  join(track, { place }, chosen) {
    if (place === chosen) return null;
    if (place && chosen && !track.spokes.map(ends).some(joins([place, chosen]))) track.spokes.push(`${chosen}-${place}`);
    return place;
  },
  line(track, { link }) {
    if (!link) return;
    const old = track.line.find(joins(ends(link)));
    track.line = track.line.filter((pair) => pair !== old);
    if (!old) track.line.push(ends(link));
    else if (old.join("-") === link) track.line.push(old.reverse());
  },
  start(track, { place }) {
    const others = track.start_spaces.filter((space) => space !== place);
    if (place) track.start_spaces = track.start_spaces.includes(place) ? others : [...others, place];
  },
  erase(track, { place, link }) {
    if (place || link) remove(track, joins(place ? [place] : ends(link)));
    track.start_spaces = track.start_spaces.filter((space) => space !== place);
    if (place) delete track.spaces[place];
  },
};

export const strokes = {
  line(track, start, end) {
    const line = cutBy(track, start, end);
    if (line.length) track.line = line;
  },
};

export function draw(track) {
  const { spaces } = track;
  const scale = size(track);
  const spokes = track.spokes.map((spoke) => {
    const crossed = track.line.find(joins(ends(spoke)));
    const [from, to] = (crossed ?? ends(spoke)).map((space) => spaces[space]);
    const length = apart(from, to) / scale;
    const transform = `translate(${from}) rotate(${(Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI}) scale(${scale})`;
    const flag = crossed ? [svg("path", { class: "flag", d: `M${length / 2 - 13} -19l30 19-30 19z` })] : [];
    return svg("g", { "data-link": spoke, transform }, ...["reach", "link"].map((kind) => svg("path", { class: kind, d: `M0 0H${length}` })), ...flag);
  });
  const discs = Object.entries(spaces).map(([space, point]) =>
    svg("g", { "data-place": space, class: track.start_spaces.includes(space) ? "start" : "", transform: `translate(${point}) scale(${scale})` },
      svg("circle", { r: 25, class: "place" }), svg("text", { "font-size": Math.min(19, 70 / space.length) }, space)));
  return [...spokes, ...discs];
}

function rename(track, old, name) {
  const renamed = (space) => (space === old ? name : space);
  track.spaces = Object.fromEntries(Object.entries(track.spaces).map(([space, point]) => [renamed(space), point]));
  track.spokes = track.spokes.map((spoke) => ends(spoke).map(renamed).join("-"));
  track.line = track.line.map((pair) => pair.map(renamed));
  track.start_spaces = track.start_spaces.map(renamed);
}

export function fill({ data, chosen }) {
  byId("solo").checked = data.solo;
  byId("chosen").hidden = !chosen;
  if (document.activeElement !== byId("space-name")) byId("space-name").value = chosen;
}

export function wire(editor) {
  byId("solo").onchange = ({ target }) => editor.change((track) => (track.solo = target.checked));
  byId("reverse").onclick = () => editor.change(reverse);
  byId("oval").onsubmit = () => editor.fit(editor.change((track) => Object.assign(track, oval(byId("lanes").valueAsNumber, byId("spaces").valueAsNumber))));
  byId("space-name").onchange = ({ target }) => {
    const fit = /^[\p{L}\p{N}_]+$/u.test(target.value) && !Object.hasOwn(editor.data.spaces, target.value);
    target.setCustomValidity(fit ? "" : target.dataset.unfit);
    if (target.reportValidity()) editor.change((track) => rename(track, editor.chosen, (editor.chosen = target.value)));
  };
}
