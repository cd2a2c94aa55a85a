// The cards of Settings follow other admins' changes, except one that is being edited.
// That keeps the version it was drawn from, so the server can tell what was changed in it.

const edited = new Set();
const saved = new Set(); // and not yet drawn again

const cards = () => document.querySelectorAll("[data-terms]");

export function keepEditedTerms(fresh) {
  for (const card of cards()) {
    if (!card.toggleAttribute("data-keep", edited.has(card) && !saved.has(card))) continue;
    const same = fresh.querySelector(`#${card.id}`).dataset.terms === card.dataset.terms;
    if (!card.querySelector("form").ariaBusy) card.querySelector("[data-meanwhile]").hidden = same;
  }
}

export function showTerms() {
  for (const card of cards()) if (!edited.has(card)) card.querySelector("form").reset();
  saved.clear();
  document.dispatchEvent(new Event("change")); // forms.js shows the fields that suit each choice
}

document.addEventListener("input", ({ target }) => {
  const card = target.closest("[data-terms]");
  if (card) edited.add(card);
});

document.addEventListener("sent", ({ target }) => {
  const card = target.closest("[data-terms]");
  if (edited.delete(card)) saved.add(card);
}, { capture: true });
