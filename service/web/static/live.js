// Follows an event stream for as long as the page is in sight.

export function follow(address, { moved, connected = () => {} }) {
  let source, retry;

  function open() {
    source?.close();
    clearTimeout(retry);
    // A browser allows a site six connections, which hidden tabs would soon use up.
    if (document.hidden) return;
    source = new EventSource(address());
    source.onmessage = (message) => moved(Number(message.lastEventId));
    source.onopen = () => connected(true);
    source.onerror = () => {
      connected(false);
      source.close();
      retry = setTimeout(open, 1500);
    };
  }

  document.addEventListener("visibilitychange", open);
  addEventListener("online", open);
  open();
}
