// The form that merges two people offers the names under which those two have played.
const form = document.querySelector("#merge form");

function offerNames() {
  const choice = form.querySelector("[name=name]");
  const people = form.querySelectorAll("[data-names]:checked");
  const names = new Set([...people].flatMap((each) => JSON.parse(each.dataset.names)));
  const options = [...names].map((name) => new Option(name, name, false, name === choice.value));
  choice.replaceChildren(choice.options[0], ...options);
}

for (const person of form?.querySelectorAll("[name='entries[]']") ?? []) {
  person.addEventListener("change", offerNames);
}
