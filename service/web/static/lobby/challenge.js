// Choosing whom to challenge: always one more field for a name, and a table large enough for all.
import { byId } from "../shared/dom.js";

const part = byId("challenge");
const button = part.closest("form").querySelector(".primary");
const plain = button.textContent;
const fields = () => [...part.querySelectorAll("[list]")];
const terms = (option) => JSON.parse(option.value);

function follow() {
  const sizes = byId("players");
  const count = part.querySelectorAll(":checked").length + fields().filter(({ value }) => value).length;
  const now = terms(sizes.selectedOptions[0]);
  const fitting = [...sizes.options].filter((each) => terms(each).options.mode === now.options.mode && terms(each).seats > count);
  if (now.seats <= count && fitting.length) fitting[0].selected = true;
  const last = fields().at(-1);
  if (last.value && fitting.some((each) => terms(each).seats > count + 1)) {
    last.after(Object.assign(last.cloneNode(), { value: "", id: "", ariaLabel: part.dataset.another }));
  }
  button.textContent = count ? part.dataset.send : plain;
}

part.addEventListener("input", follow);
follow();
