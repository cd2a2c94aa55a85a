// Entering a result: by tapping names in finishing order, or by typing their scores.

// By route, not on the form, so that an entry outlives any redrawing of its table.
// `order` is a list of those who share a place, best first. `over` is the result it began with.
const entries = new Map();

const reported = (form) => form.elements.places.dataset.reported;
const entryIn = (form) => entries.get(form.dataset.api) ?? { order: [], tie: false, over: reported(form) };

/** The scores that are typed, by entrant, or null if this result has none. */
function scoresIn(form) {
  if (!form.querySelector("[data-scored]").checked) return null;
  const typed = [...form.querySelectorAll("[data-score]")].filter(({ value }) => value !== "");
  return Object.fromEntries(typed.map(({ dataset, value }) => [dataset.score, Number(value)]));
}

/** Scores decide the places, and taps part only those who are level. */
function placesOf(order, scores, lowWins) {
  const tapped = (entrant) => (order.findIndex((level) => level.includes(entrant)) + 1 || order.length + 1);
  const byScore = (one, other) => (scores ? (scores[one] - scores[other]) * (lowWins ? 1 : -1) : 0);
  const ahead = (one, other) => (byScore(one, other) || tapped(one) - tapped(other)) < 0;
  const placed = scores ? Object.keys(scores) : order.flat();
  return Object.fromEntries(placed.map((entrant) => [entrant, 1 + placed.filter((each) => ahead(each, entrant)).length]));
}

function show(form) {
  const names = [...form.querySelectorAll("[data-place]")];
  const seated = (entrant) => names.some((name) => name.dataset.place === entrant);
  // The round may have been withdrawn, and drawn again with other people at this table.
  if (!entries.get(form.dataset.api)?.order.flat().every(seated)) entries.delete(form.dataset.api);
  const { order, tie, over, restAbsent } = entryIn(form);
  const scores = scoresIn(form);
  const places = placesOf(order, scores, "lowWins" in form.elements.scores.dataset);
  for (const name of names) {
    name.ariaPressed = order.flat().includes(name.dataset.place);
    name.querySelector(".place").textContent = places[name.dataset.place] ?? (restAbsent ? "–" : "");
  }
  const rest = names.map((name) => name.dataset.place).filter((entrant) => !(entrant in places));
  const complete = !rest.length || Boolean(restAbsent);
  form.elements.absent.value = JSON.stringify(restAbsent ? rest : []);
  Object.assign(form.querySelector("[data-absent]"), { disabled: !rest.length, ariaPressed: Boolean(restAbsent) });
  form.elements.places.value = JSON.stringify(places);
  form.elements.scores.value = JSON.stringify(scores ?? {});
  form.querySelector("[data-save]").disabled = !complete;
  Object.assign(form.querySelector("[data-tie]"), { disabled: complete || !order.length, ariaPressed: tie });
  // If another admin has reported this table meanwhile, the entry carries on as a correction.
  form.querySelector("[data-meanwhile]").hidden = over === reported(form);
  if ((order.length || entryIn(form).typed) && form.closest("details")) form.closest("details").open = true;
}

export const showPlaces = () => document.querySelectorAll(".finishing-order").forEach(show);

function tapped({ order, tie }, entrant) {
  if (order.flat().includes(entrant)) {
    return order.map((level) => level.filter((each) => each !== entrant)).filter((level) => level.length);
  }
  return tie ? [...order.slice(0, -1), [...order.at(-1), entrant]] : [...order, [entrant]];
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-place], [data-tie], [data-absent]");
  if (!button) return;
  const route = button.form.dataset.api;
  const entry = entryIn(button.form);
  const { place } = button.dataset;
  if (place) entries.set(route, { ...entry, order: tapped(entry, place), tie: false, restAbsent: false });
  else if ("tie" in button.dataset) entries.set(route, { ...entry, tie: !entry.tie });
  else entries.set(route, { ...entry, restAbsent: !entry.restAbsent });
  show(button.form);
});

document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-score], [data-scored]")) return;
  const entry = entryIn(target.form);
  entries.set(target.form.dataset.api, { ...entry, order: [], typed: true, restAbsent: false });
  show(target.form);
});

document.addEventListener("sent", ({ target: form }) => {
  if (!entries.delete(form.dataset.api) || !form.matches(".finishing-order")) return;
  const ruling = form.closest("details");
  ruling?.querySelector("summary").focus();
  ruling?.removeAttribute("open");
  show(form);
});

showPlaces();
