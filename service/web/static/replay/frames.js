// The frames of a replay, fetched in batches before they are needed.

const MOST_KEPT = 200;
const MOST_PER_BATCH = 24;

export function frameStore(address) {
  const frames = new Map(); // version -> the promise of a frame, the latest used last

  function fetchMissing(versions) {
    const missing = [...new Set(versions)].filter((version) => !frames.has(version)).slice(0, MOST_PER_BATCH);
    if (!missing.length) return;
    const batch = fetch(address(missing)).then((answer) => (answer.ok ? answer.json() : Promise.reject(new Error(answer.statusText))));
    for (const version of missing) {
      frames.set(version, batch.then((answer) => answer.frames.find((frame) => frame.version === version)));
      frames.get(version).catch(() => frames.delete(version));
    }
    for (const version of [...frames.keys()].slice(0, -MOST_KEPT)) frames.delete(version);
  }

  return {
    get(version) {
      fetchMissing([version]);
      const frame = frames.get(version);
      frames.delete(version);
      frames.set(version, frame);
      return frame;
    },
    /** Waits until one of `soon` is missing, so that a request brings many frames. */
    prefetch(soon, later) {
      if (soon.some((version) => !frames.has(version))) fetchMissing([...soon, ...later]);
    },
  };
}
