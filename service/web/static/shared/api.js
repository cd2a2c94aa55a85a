// Talking to the API, as the signed-in browser.

class Refusal extends Error {
  constructor(problem) {
    super(problem.detail);
    this.code = problem.code;
    this.field = problem.field;
  }
}

// A connection can go silent without closing, and a request on it would wait for minutes.
const PATIENCE = 20_000;
const UPLOAD_PATIENCE = 120_000;

const fromThisPage = () => ({
  "X-CSRFToken": document.querySelector("meta[name=csrf-token]").content,
  "X-Drawn-For": document.body.dataset.me, // another tab may sign in as somebody else
});

const showExpired = () => (document.getElementById("expired").hidden = false);

/** A fresh copy of this page or a part of it. An expired page gets none, and says so. */
export async function fetchPage(address) {
  const response = await fetch(address, { headers: fromThisPage(), signal: AbortSignal.timeout(PATIENCE) });
  if (response.redirected || [403, 404, 422].includes(response.status)) return new Promise(showExpired);
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

// A request that may have got through keeps its key, so sending it again can't do it twice.
const unanswered = new Map();

export async function api(method, path, body) {
  const raw = body instanceof Blob;
  const sent = raw || body === undefined ? body : JSON.stringify(body);
  const request = `${method} ${path} ${raw ? body.name : sent}`;
  const headers = fromThisPage();
  if (method === "POST") {
    if (!unanswered.has(request)) unanswered.set(request, crypto.getRandomValues(new Uint32Array(4)).join("-"));
    headers["Idempotency-Key"] = unanswered.get(request);
  }
  let response, answer;
  try {
    response = await fetch(`/api/v1${path}`, { method, headers, body: sent, signal: AbortSignal.timeout(raw ? UPLOAD_PATIENCE : PATIENCE) });
    answer = response.status === 204 ? {} : await response.json();
  } catch {
    throw new Refusal({ code: "offline", detail: document.body.dataset.offline });
  }
  if (response.status < 500) unanswered.delete(request);
  if (["csrf_failed", "player_changed"].includes(answer.code)) showExpired();
  if (!response.ok) throw new Refusal(answer);
  return answer;
}
