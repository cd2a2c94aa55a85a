// An oval of triangles, to start a track from. Each lane has six spaces more than the one inside it.
const LANE = 0.9; // its width, where spaces are about 1 apart

export const rounded = (point) => point.map((n) => Math.round(n * 1000) / 1000);
export const apart = ([x, y], [toX, toY]) => Math.hypot(toX - x, toY - y);

/** The spokes that a stroke cuts, each as [from, to]. Drawn outwards, the race runs anticlockwise. */
export function cutBy({ spaces, spokes }, start, end) {
  const side = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]) > 0;
  return spokes.map((spoke) => spoke.split("-")).flatMap(([a, b]) => {
    const [first, second] = [a, b].map((space) => side(start, end, spaces[space]));
    const cuts = first !== second && side(spaces[a], spaces[b], start) !== side(spaces[a], spaces[b], end);
    return cuts ? [first ? [a, b] : [b, a]] : [];
  });
}

/** The point that lies this share of the way round, from the middle of the home straight. */
function along(share, straight, radius) {
  if (share >= 0.5) return along(share - 0.5, straight, radius).map((n) => -n);
  const ridden = share * 2 * (straight + Math.PI * radius);
  const angle = Math.max(0, Math.min(Math.PI, (ridden - straight / 2) / radius));
  const flat = ridden - angle * radius;
  return [Math.min(flat, straight - flat) + radius * Math.sin(angle), radius * Math.cos(angle)];
}

export function oval(lanes, innermost) {
  const radius = Math.max(0.9, innermost / 12);
  const straight = (innermost - 2 * Math.PI * radius) / 2;
  const track = { spaces: {}, spokes: [], start_spaces: [] };
  let inner = [];
  for (let lane = 0; lane < lanes; lane++) {
    const count = innermost + 6 * lane;
    const ring = Array.from({ length: count }, (_, n) => `${"abcdef"[lane]}${n + 1}`);
    ring.forEach((space, n) => {
      track.spaces[space] = rounded(along((n + 0.5) / count, straight, radius + LANE * lane));
      track.spokes.push(`${space}-${ring[(n + 1) % count]}`);
    });
    track.start_spaces.push(...ring.slice(-Math.max(Math.ceil(6 / lanes), Math.round(count / 4))));
    // Round both lanes at once, always by the shorter of the two spokes that could come next.
    const length = (i, o) => apart(track.spaces[inner[i % inner.length]], track.spaces[ring[o % count]]);
    for (let [i, o] = [0, 0]; lane && i + o < inner.length + count; ) {
      track.spokes.push(`${inner[i % inner.length]}-${ring[o % count]}`);
      if (o === count || (i < inner.length && length(i + 1, o) < length(i, o + 1))) i++;
      else o++;
    }
    inner = ring;
  }
  return { ...track, line: cutBy(track, [0, 0], [0, 1000]) };
}
