// Talking to the API, as the signed-in browser.

class Refusal extends Error {
  constructor(problem) {
    super(problem.detail);
    this.code = problem.code;
    this.field = problem.field;
  }
}

// A request that may have got through keeps its key, so sending it again can't do it twice.
const unanswered = new Map();

export async function api(method, path, body) {
  const raw = body instanceof Blob;
  const sent = raw || body === undefined ? body : JSON.stringify(body);
  const request = `${method} ${path} ${raw ? body.name : sent}`;
  const headers = { "X-CSRFToken": document.querySelector("meta[name=csrf-token]").content };
  if (method === "POST") {
    if (!unanswered.has(request)) unanswered.set(request, crypto.getRandomValues(new Uint32Array(4)).join("-"));
    headers["Idempotency-Key"] = unanswered.get(request);
  }
  let response, answer;
  try {
    response = await fetch(`/api/v1${path}`, { method, headers, body: sent });
    answer = response.status === 204 ? {} : await response.json();
  } catch {
    throw new Refusal({ code: "offline", detail: document.body.dataset.offline });
  }
  if (response.status < 500) unanswered.delete(request);
  if (!response.ok) throw new Refusal(answer);
  return answer;
}
