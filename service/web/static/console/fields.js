// The console's fields that do more than forms.js knows of.

/** Choices, each once; or points, where a gap before the last figure counts as 0. */
function listIn(group) {
  const choices = [...group.querySelectorAll("select")].map(({ value }) => value);
  if (choices.length) return [...new Set(choices.filter(Boolean))];
  const figures = [...group.querySelectorAll("[type=number]")].map(({ value }) => value);
  return figures.slice(0, figures.findLastIndex(Boolean) + 1).map(Number);
}

/** Several visible fields make up the one hidden field that is sent. */
function gather({ target: form }) {
  for (const group of form.querySelectorAll("[data-list]")) {
    const list = listIn(group);
    group.querySelector("[type=hidden]").value = list.length ? JSON.stringify(list) : "";
  }
  for (const group of form.querySelectorAll("[data-duration]")) {
    const [seconds, amount, unit] = group.elements;
    seconds.value = amount.value * unit.value;
  }
}

/** The server counts in seconds, and its limit would mean nothing beside a number of days. */
function limitDurations() {
  for (const group of document.querySelectorAll("[data-duration]")) {
    const [, amount, unit] = group.elements;
    amount.max = Math.floor(group.dataset.duration / unit.value);
  }
}

document.addEventListener("input", limitDurations);
document.addEventListener("change", limitDurations);
document.addEventListener("submit", gather, { capture: true });
