// What every page does.
import { install } from "./app/install.js";
import "./shared/forms.js";
import { showTimes } from "./shared/times.js";
import { watchTurns } from "./shared/turns.js";

showTimes();
watchTurns();
install().catch(() => {}); // the site works without it

const menu = document.getElementById("menu");
document.addEventListener("click", ({ target }) => (menu.open &&= menu.contains(target)));
document.addEventListener("keydown", ({ key }) => (menu.open &&= key !== "Escape"));

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  if ("share" in button.dataset && navigator.share) return navigator.share({ text: field.value }).catch(() => {}); // it may be cancelled
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // Plain HTTP has no navigator.clipboard, and a browser inside an app may refuse it.
    if (!document.execCommand("copy")) return;
  }
  const label = (button.dataset.label ??= button.textContent);
  button.textContent = document.body.dataset.copied;
  setTimeout(() => (button.textContent = label), 1500); // the field may change, and the clipboard won't
});
