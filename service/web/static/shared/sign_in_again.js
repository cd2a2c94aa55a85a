// Lets a page carry on as its player after their sign-in has ended, without a reload.
import { byId } from "./dom.js";

let asking = null;

export const isAsking = () => byId("sign-in-again") !== null;

/** Whether the page's own player is signed in once more. Requests that fail together share one answer. */
export const signInAgain = (signal) => (asking ??= ask(signal).finally(() => (asking = null)));

async function ask(signal) {
  const page = await fetch("/sign-in/again", { signal }).then((answer) => answer.text(), () => "");
  const dialog = new DOMParser().parseFromString(page, "text/html").querySelector("dialog");
  if (!dialog) return false;
  const { me } = document.body.dataset;
  document.querySelector("meta[name=csrf-token]").content = dialog.dataset.csrf;
  const signedIn = dialog.dataset.me === "nobody" && me !== "nobody" ? await show(dialog) : dialog.dataset.me;
  if (signedIn !== me) return false;
  byId("expired").hidden = true;
  document.dispatchEvent(new Event("signed-in"));
  return true;
}

/** The id of whoever signs in, or nothing if the dialog is closed. */
function show(dialog) {
  document.body.append(dialog);
  dialog.querySelector("[data-close]").onclick = () => dialog.close();
  dialog.addEventListener("sent", ({ detail }) => dialog.close(detail.id));
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => {
    dialog.remove();
    resolve(dialog.returnValue);
  }));
}
