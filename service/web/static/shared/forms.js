// Sends each <form data-api="METHOD /path"> to the API as JSON. See forms.html.
import { api } from "./api.js";
import { byId, fill } from "./dom.js";
import "./downloads.js";
import { clearMistakes, explain } from "./mistakes.js";
import { resume } from "./resume.js";

function merge(target, source) {
  for (const [key, value] of Object.entries(source)) {
    const nested = value?.constructor === Object && target[key]?.constructor === Object;
    target[key] = nested ? merge(target[key], value) : value;
  }
  return target;
}

function valueOf(field) {
  if (field.type === "checkbox" && !field.hasAttribute("value")) return field.checked;
  if (["checkbox", "radio"].includes(field.type) && !field.checked) return undefined;
  if (field.value === "") return "empty" in field.dataset ? JSON.parse(field.dataset.empty) : undefined;
  if (field.type === "number") return Number(field.value);
  if (field.type === "datetime-local") return new Date(field.value).toISOString();
  if ("numbers" in field.dataset) return field.value.normalize("NFKC").split(/[\s,;、]+/).filter(Boolean).map((each) => (isNaN(each) ? each : Number(each)));
  if ("json" in field.dataset) return JSON.parse(field.value);
  return field.value;
}

function isEdited(field) {
  if (field.type === "checkbox") return field.checked !== field.defaultChecked;
  if (field.options) return [...field.options].some((option) => option.selected !== option.defaultSelected);
  return field.value !== field.defaultValue;
}

function bodyOf(form, button) {
  const file = form.querySelector("input[type=file]");
  if (file) return file.files[0];
  const body = JSON.parse(form.dataset.send ?? "{}");
  for (const field of form.elements) {
    if (!field.name || field.matches(":disabled") || (field.type === "submit" && field !== button)) continue;
    // What was left alone is not sent, or saving would undo a change made in another tab.
    if ("ifEdited" in field.dataset && !isEdited(field)) continue;
    let value = valueOf(field);
    if (value === undefined) continue;
    const [list, key] = field.name.split(/\[]\.?/); // as in "pairs[]" or "members[].name"
    if (key !== undefined) (body[list] ??= []).push(key ? { [key]: value } : value);
    else if (field.name === "*") merge(body, value);
    else merge(body, field.name.split(".").reduceRight((inner, key) => ({ [key]: inner }), value));
  }
  return body;
}

/** A blank in the route is taken out of the body. Fields with data-query go into the query. */
export function requestOf(form, button) {
  const [method, route] = form.dataset.api.split(" ");
  const body = bodyOf(form, button);
  const path = fill(route, body);
  for (const [, name] of route.matchAll(/{(\w+)}/g)) delete body[name];
  const given = [...form.querySelectorAll("[data-query]")].filter(({ value }) => value);
  const query = new URLSearchParams(given.map(({ dataset, value }) => [dataset.query, value]));
  return { method, path: given.length ? `${path}?${query}` : path, body };
}

async function send(form, button) {
  const { method, path, body } = requestOf(form, button);
  clearMistakes(form);
  const { then } = form.dataset;
  const note = then.startsWith("#") && document.querySelector(then);
  if (note && !note.querySelector("[data-answer]")) note.hidden = true; // a token is shown only once
  form.ariaBusy = "true";
  try {
    const answer = await api(method, path, body);
    form.dispatchEvent(new CustomEvent("sent", { bubbles: true, detail: answer }));
    // The form stays busy until the next page comes, or a second press would act again.
    if (then === "") return location.reload();
    if (then === "url") return location.assign(answer.url);
    if (then.startsWith("/")) return location.assign(fill(then, answer));
    if (note) reveal(note, answer);
  } catch (refusal) {
    explain(form, refusal);
  }
  form.ariaBusy = null;
}

function reveal(note, answer) {
  note.hidden = false;
  for (const blank of note.querySelectorAll("[data-answer]")) blank.textContent = answer[blank.dataset.answer];
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.api) return;
  event.preventDefault();
  if (!form.ariaBusy && (!form.dataset.confirm || confirm(form.dataset.confirm))) send(form, event.submitter);
});

// A part with data-for is shown, and so sent, only while that choice has one of its data-values,
// or any value if it lists none.
function suit() {
  for (const part of document.querySelectorAll("[data-for]")) {
    const [chosen] = byId(part.dataset.for).selectedOptions;
    const value = chosen.dataset.value ?? chosen.value;
    part.hidden = part.disabled = !(part.dataset.values?.split(" ").includes(value) ?? value);
  }
}

document.addEventListener("change", suit);
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) for (const form of document.forms) form.ariaBusy = null; // Back restores a page as it was left
  suit();
});
suit();
resume();
