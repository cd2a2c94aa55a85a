// Marches that are planned but not sent are kept in the browser, so that they survive a reload.

/** Returns where one go's marches are kept. A lesson has no game, and keeps none. */
export function keptPlan({ game: { id, position }, seat }, side) {
  const key = id && `marches ${id} ${seat} ${document.body.dataset.me}`;
  const go = [position.turn, position.phase, position.marches_left[side]].join(" ");
  return {
    read() {
      const kept = key && JSON.parse(localStorage.getItem(key));
      return kept?.go === go ? kept.marches : [];
    },
    write(marches) {
      if (key && marches.length) localStorage.setItem(key, JSON.stringify({ go, marches }));
      else if (key) localStorage.removeItem(key);
    },
  };
}
