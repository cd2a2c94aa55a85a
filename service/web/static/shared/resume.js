// Goes on with what a visitor was doing when they were asked for a name, or to sign in.
// It is kept in the tab and not in the address, so that no link can make a player act.

const KEY = "resume";

function remember({ target }) {
  const route = target.closest("[data-before]")?.dataset.before;
  if (route) sessionStorage.setItem(KEY, JSON.stringify({ page: location.pathname, route }));
}

document.addEventListener("sent", remember);
document.addEventListener("click", (event) => event.target.closest("a") && remember(event));

function recall() {
  try {
    const wanted = JSON.parse(sessionStorage.getItem(KEY));
    sessionStorage.removeItem(KEY);
    return wanted;
  } catch {
    return null; // a browser that blocks cookies blocks this too, and must still show games
  }
}

/** A form that is only a button is sent. One with more to fill in is put in front of the player. */
export function resume() {
  if (location.pathname === "/sign-in") return;
  const { page, route } = recall() ?? {};
  const form = page === location.pathname && [...document.forms].find(({ dataset }) => dataset.api === route);
  if (!form) return;
  const field = form.querySelector("input:not([type=hidden]), select");
  if (!field) return form.requestSubmit();
  history.scrollRestoration = "manual"; // or the reload would scroll away from it again
  addEventListener("pagehide", () => (history.scrollRestoration = "auto"));
  field.focus();
  form.scrollIntoView({ block: "nearest" });
}
