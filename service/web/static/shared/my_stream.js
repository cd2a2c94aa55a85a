// My own event stream. One tab holds it, and tells the others. Each page gets a "news" event.
import { line } from "./line.js";
import { compete, onAttention } from "./tabs.js";

// It opens with an event for everything that waits, and one look is enough for them all.
const GATHER = 100;

/** Returns a function that gives the stream up. */
export function followMyStream() {
  const name = `news for ${document.body.dataset.me}`;
  const relay = new BroadcastChannel(`${name}, relayed`);
  const tell = () => document.dispatchEvent(new Event("news"));
  let gathering;

  function heard() {
    gathering ??= setTimeout(() => {
      gathering = undefined;
      relay.postMessage(null);
      tell();
    }, GATHER);
  }

  relay.onmessage = tell;
  const tab = compete(name, 1, line(() => "/api/v1/me/stream?", { message: heard }, (up) => up && heard()));
  tab.ask();
  onAttention(() => document.hidden || tab.ask());
  for (const event of ["signed-in", "resume"]) document.addEventListener(event, tab.ask);
  return tab.leave;
}
