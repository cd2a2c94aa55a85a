// Talking to the API, as the signed-in browser.
import { isAsking, signInAgain } from "./sign_in_again.js";

class Refusal extends Error {
  constructor(problem) {
    super(problem.detail);
    this.code = problem.code;
    this.field = problem.field;
  }
}

// A connection can go silent without closing, and a request on it would wait for minutes.
const PATIENCE = 20_000;
const FILE_PATIENCE = 120_000;

const fromThisPage = (address) => ({
  "X-CSRFToken": document.querySelector("meta[name=csrf-token]").content,
  // Another tab may sign in as somebody else.
  "X-Drawn-For": isAsking() && address === "/api/v1/sign-ins" ? "nobody" : document.body.dataset.me,
});

const showExpired = () => (document.getElementById("expired").hidden = false);
const offline = () => Promise.reject(new Refusal({ code: "offline", detail: document.body.dataset.offline }));

/** A fresh copy of this page or a part of it. An expired page says so, and waits for its player to sign in. */
export async function fetchPage(address, body) {
  const sent = body && { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(address, { ...sent, headers: fromThisPage(), signal: AbortSignal.timeout(PATIENCE) }).catch(offline);
  if (response.redirected || [403, 404, 422].includes(response.status)) {
    showExpired();
    await new Promise((resume) => document.addEventListener("signed-in", resume, { once: true }));
    return fetchPage(address, body);
  }
  return response.ok ? response.text().catch(offline) : offline();
}

/** The response, if it is a success. What the player `pressed` is sent again once they have signed in. */
async function call(address, { headers, patience, pressed, ...request }) {
  const options = { ...request, headers: { ...headers, ...fromThisPage(address) }, signal: AbortSignal.timeout(patience) };
  const response = await fetch(address, options).catch(offline);
  if (response.ok) return response;
  const problem = await response.json().catch(offline);
  if (["csrf_failed", "player_changed"].includes(problem.code)) {
    const again = pressed && !isAsking() && (await signInAgain(AbortSignal.timeout(PATIENCE)).catch(offline));
    if (again) return call(address, { ...request, headers, patience });
    showExpired();
  }
  throw new Refusal(problem);
}

// A request that may have got through keeps its key, so sending it again can't do it twice.
const unanswered = new Map();
const UNCERTAIN = ["offline", "server_error", "storage_unavailable"];

export async function api(method, path, body) {
  const raw = body instanceof Blob;
  const sent = raw || body === undefined ? body : JSON.stringify(body);
  const request = `${method} ${path} ${raw ? [body.name, body.size, body.lastModified] : sent}`;
  const headers = {};
  if (method === "POST") {
    if (!unanswered.has(request)) unanswered.set(request, crypto.getRandomValues(new Uint32Array(4)).join("-"));
    headers["Idempotency-Key"] = unanswered.get(request);
  }
  try {
    const options = { method, headers, body: sent, patience: raw ? FILE_PATIENCE : PATIENCE, pressed: method !== "GET" };
    const response = await call(`/api/v1${path}`, options);
    const answer = response.status === 204 ? {} : await response.json().catch(offline);
    unanswered.delete(request);
    return answer;
  } catch (refusal) {
    if (!UNCERTAIN.includes(refusal.code)) unanswered.delete(request);
    throw refusal;
  }
}

/** The file at an address of the API, under the name that the server gives it. */
export async function fetchFile(address) {
  const response = await call(address, { patience: FILE_PATIENCE, pressed: true });
  const [, name] = response.headers.get("Content-Disposition").match(/filename="(.*)"/);
  return new File([await response.blob().catch(offline)], name, { type: response.headers.get("Content-Type") });
}
