// Explains a refusal beside the field that it is about, or else at the foot of its form.
import { byId, dataIn, fill, html } from "./dom.js";

// The API names no field with these codes. The first that the form has is meant.
const FIELDS = {
  name_taken: ["name"],
  already_entered: ["name"],
  unauthenticated: ["password"],
  wrong_password: ["old_password", "password"],
  holiday_overlaps: ["first_day"],
  holiday_used_up: ["days"],
};
const ABOUT_A_FILE = ["invalid_request", "invalid_record", "too_large", "already_entered", "too_many_entrants"];
// Fields that stand side by side, and share the line below.
const GROUP = ".row, .actions, .fields, [data-list]";
const CONTROL = "input:enabled:not([type=hidden], [hidden]), select:enabled, textarea:enabled";

let count = 0;

/** "scoring.points.2" is in the field "scoring.points", and "bots" begins with the field "bots.0". */
function named(form, path) {
  const fields = [...form.elements].filter((each) => each.name && !each.matches(":disabled"));
  const nameOf = ({ name }) => name.replace("[]", "");
  const field = fields.find((each) => nameOf(each) === path)
    ?? fields.find((each) => path.startsWith(`${nameOf(each)}.`) || each.name.startsWith(`${path}.`));
  // A hidden field is made up from the visible ones in its group.
  return field?.type === "hidden" ? field.closest(GROUP)?.querySelector(CONTROL) : field;
}

function fieldMeant(form, { code, field }) {
  const paths = field ? [field] : FIELDS[code] ?? [];
  const file = ABOUT_A_FILE.includes(code) && form.querySelector("[type=file]");
  return paths.map((path) => named(form, path)).find(Boolean) ?? file;
}

/** Puts a sentence on the line below `element`. */
export function noteBelow(element, text) {
  const note = html("p", { id: `mistake-${++count}`, class: "mistake", role: "alert" }, text);
  (element.closest(GROUP) ?? element.closest("label, p") ?? element).after(note);
  return note;
}

function mark(field, text) {
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-describedby", noteBelow(field, text).id);
}

function unmark(field) {
  byId(field.getAttribute("aria-describedby"))?.remove();
  field.removeAttribute("aria-invalid");
  field.removeAttribute("aria-describedby");
}

function goTo(field) {
  for (let fold = field; (fold = fold.parentElement.closest("details")); ) fold.open = true;
  field.focus();
  for (const part of [byId(field.getAttribute("aria-describedby")), field]) part.scrollIntoView({ block: "nearest" });
}

export function clearMistakes(form) {
  form.querySelectorAll("[aria-invalid]").forEach(unmark);
  form.querySelector(":scope > .refusal")?.replaceChildren();
}

export function explain(form, refusal) {
  const field = fieldMeant(form, refusal);
  if (!field) return form.querySelector(":scope > .refusal").replaceChildren(refusal.message);
  mark(field, refusal.message);
  goTo(field);
}

function inOurWords({ validity, validationMessage, type, min, max, minLength, maxLength }) {
  const words = dataIn("mistake-words");
  if (validity.badInput || validity.typeMismatch) return words[type] ?? validationMessage;
  if (validity.valueMissing) return words.needed;
  if (validity.tooShort) return fill(words.tooShort, { least: minLength });
  if (validity.tooLong) return fill(words.tooLong, { most: maxLength });
  if (validity.rangeUnderflow) return fill(words.tooLow, { least: min });
  if (validity.rangeOverflow) return fill(words.tooHigh, { most: max });
  return validity.stepMismatch ? words.whole : validationMessage;
}

// In place of the browser's bubble, which soon fades. It tells of each wrong field in turn.
document.addEventListener("invalid", (event) => {
  event.preventDefault();
  const field = event.target;
  const first = field === field.form.querySelector(`:is(${CONTROL}):invalid`);
  if (first) clearMistakes(field.form);
  mark(field, inOurWords(field));
  if (first) goTo(field);
}, { capture: true });

document.addEventListener("input", ({ target }) => target.hasAttribute("aria-invalid") && unmark(target));
