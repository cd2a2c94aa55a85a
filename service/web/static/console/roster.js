// Shows how a roster has been read, and lets the admin say which column is which.
import { api } from "../shared/api.js";
import { byId, dataIn, fill, html } from "../shared/dom.js";
import { requestOf } from "../shared/forms.js";
import { clearMistakes, explain } from "../shared/mistakes.js";

let asked = 0;

const choice = (attributes, options, chosen) =>
  html("select", attributes, ...options.map(([value, label]) => html("option", { value, ...(value === chosen && { selected: "" }) }, label)));

function sheet({ rows, header, columns }, words) {
  const heads = columns.slice(0, 50).map((field, n) => html("th", {}, choice({ "data-column": "", "aria-label": fill(words.column, { number: n + 1 }) }, words.fields, field)));
  const cells = (row) => heads.map((_, n) => html("td", {}, row[n] ?? ""));
  const body = rows.map((row, n) => html("tr", { class: n < header ? "muted" : "" }, html("td", {}, n + 1), ...cells(row)));
  const table = html("table", {}, html("thead", {}, html("tr", {}, html("td", {}), ...heads)), html("tbody", {}, ...body));
  return html("div", { class: "sheet", tabindex: 0, role: "group", "aria-label": words.file }, table);
}

function leftOut(read, words) {
  const columns = read.ignored_columns?.map(({ column, heading }) => heading || fill(words.column, { number: column }));
  const lists = [[words.ignoredColumns, columns], [words.skippedRows, read.skipped_rows], [words.ignoredSheets, read.ignored_sheets]];
  const lines = lists.filter(([, list]) => list).map(([sentence, list]) => fill(sentence, { list: list.join(", ") }));
  if (read.hidden_rows) lines.push(fill(words.hiddenRows, { count: read.hidden_rows }));
  return lines.map((line) => html("p", { class: "muted" }, line));
}

function show(read, encoding) {
  const words = dataIn("roster-words");
  // The import takes no guess, so the suggestion becomes the admin's choice, which is sent with it.
  if (read.encoding_guessed) encoding.value = read.encoding;
  const toCheck = encoding.value && read.names_to_check.length > 0;
  const rows = [[0, words.none], ...read.rows.map((_, n) => [n + 1, fill(words.row, { number: n + 1 })])];
  const sheets = read.sheets.map((name, n) => [n + 1, name]);
  const found = fill(words.found, { count: read.count, names: read.entrants.slice(0, 4).map(({ name }) => name).join(", ") });
  byId("roster-read").replaceChildren(
    read.encoding_guessed ? html("p", { class: "notice" }, words.encoding) : "",
    toCheck ? html("p", { id: "roster-names" }, fill(words.unusual, { names: read.names_to_check.join(", ") })) : "",
    sheets.length > 1 ? html("label", {}, words.sheet, choice({ "data-query": "sheet" }, sheets, read.sheet)) : "",
    read.guessed ? html("p", { class: "notice" }, words.guessed) : "",
    html("label", {}, words.header, choice({ "data-query": "header" }, rows, read.header)),
    html("input", { type: "hidden", "data-query": "columns", value: read.columns.join(",") || "," }),
    sheet(read, words),
    html("p", { role: "status", class: read.problem ? "refusal" : "" }, read.problem ?? found),
    ...leftOut(read, words),
  );
}

async function preview({ target }) {
  const form = target.closest?.("#roster form");
  if (!form) return;
  const columns = form.querySelector("[data-query=columns]");
  const encoding = form.querySelector("[data-query=encoding]");
  if (target.type === "file") encoding.value = ""; // The last file's encoding would garble this one.
  if (target.matches("[data-column]")) columns.value = [...form.querySelectorAll("[data-column]")].map(({ value }) => value).join(",") || ",";
  else if (target.matches("[data-query=header]")) columns.value = "";
  else byId("roster-read").replaceChildren(...(target.matches("[data-query=sheet]") ? [target.parentNode] : []));
  const { path, body } = requestOf(form);
  const mine = ++asked;
  const focused = [...form.elements].indexOf(target);
  clearMistakes(form);
  if (!body) return;
  try {
    const read = await api("POST", path.replace("/import", "/import/preview"), body);
    if (mine !== asked) return;
    show(read, encoding);
    if (!target.isConnected) form.elements[focused]?.focus();
  } catch (refusal) {
    if (mine === asked) explain(form, refusal);
  }
}

document.addEventListener("change", preview);
document.addEventListener("sent", ({ target }) => {
  if (!target.closest("#roster")) return;
  asked += 1;
  byId("roster-read").replaceChildren();
});
