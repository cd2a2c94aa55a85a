// One event stream, which is opened again whenever it breaks or falls silent.

// The server sends a heartbeat every 15 seconds.
const LONGEST_SILENCE = 22_000;

/** Returns its switch. */
export function line(address, listeners, connected) {
  let source, timer, wanted;

  function lost() {
    connected(false);
    source.close();
    clearTimeout(timer);
    timer = setTimeout(open, 1500);
  }

  function heard() {
    clearTimeout(timer);
    timer = setTimeout(lost, LONGEST_SILENCE);
  }

  function open() {
    source?.close();
    clearTimeout(timer);
    if (!wanted) return;
    source = new EventSource(`${address()}&extras=true`);
    source.onerror = lost;
    heard();
    for (const [name, listener] of Object.entries({ open: () => connected(true), heartbeat() {}, ...listeners })) {
      source.addEventListener(name, heard);
      source.addEventListener(name, listener);
    }
  }

  addEventListener("online", open);
  return (on) => {
    wanted = on;
    open();
  };
}
