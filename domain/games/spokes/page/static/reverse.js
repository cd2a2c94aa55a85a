// Turning a track round, so that it is ridden the other way.

/** Returns how many spokes behind the line each space is. One that is cut off from it is left out. */
function depths({ spokes, line }) {
  const crossed = new Set(line.flatMap(([from, to]) => [`${from}-${to}`, `${to}-${from}`]));
  const links = spokes.filter((spoke) => !crossed.has(spoke)).map((spoke) => spoke.split("-"));
  const found = new Map(line.map(([from]) => [from, 0]));
  for (const [space, depth] of found) {
    for (const other of links.filter((ends) => ends.includes(space)).flat()) {
      if (!found.has(other)) found.set(other, depth + 1);
    }
  }
  return found;
}

/** Turns the line, and puts each start space as far behind it as it was before. */
export function reverse(track) {
  const before = depths(track);
  for (const pair of track.line) pair.reverse();
  const after = depths(track);
  const starts = track.start_spaces.filter((space) => before.has(space) && after.has(space));
  const total = (depth) => starts.reduce((sum, space) => sum + depth.get(space), 0);
  // The line may have been drawn the wrong way round, with the start where it belongs.
  if (total(after) < total(before)) return;
  const free = new Set(after.keys());
  const moved = starts.sort((one, other) => before.get(one) - before.get(other)).map((start) => {
    const miss = (space) => Math.abs(after.get(space) - before.get(start));
    const best = [...free].reduce((one, other) => (miss(other) < miss(one) ? other : one));
    free.delete(best);
    return best;
  });
  track.start_spaces = [...new Set([...moved, ...track.start_spaces.filter((space) => !starts.includes(space))])];
}
