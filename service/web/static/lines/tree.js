// The variations of one game: a study's, and those tried in this tab. A place is a version, or a depth in one.
import { dataIn } from "../shared/dom.js";

export const page = dataIn("lines-data");
const KEY = `lines ${page.id}`;
const MOST_TRIED = 50;

export const tree = { study: page.study, tried: JSON.parse(sessionStorage.getItem(KEY)) ?? [] };
export const variations = () => [...(tree.study?.variations ?? []), ...tree.tried];
export const moveAt = (version) => page.moves[page.turns.findLastIndex((end) => end <= version)];

/** Returns the request for a place, with any further commands. */
export function requestFor({ version, variation, depth }, more = []) {
  const [commands, rolls] = [variation?.commands ?? [], variation?.rolls ?? []].map((all) => all.slice(0, depth));
  return { version, commands: [...commands, ...more], rolls };
}

const stepsOf = ({ commands, rolls }) => commands.map((command, n) => JSON.stringify([Object.entries(command).filter(([, value]) => value !== null).sort(), rolls[n] ?? 0]));
const begins = (long, short) => long.version === short.version && stepsOf(short).every((step, n, _, steps = stepsOf(long)) => step === steps[n]);

export function keepTried(tried) {
  tree.tried = tried.slice(-MOST_TRIED);
  sessionStorage.setItem(KEY, JSON.stringify(tree.tried));
}

/** Returns the place at the end of a request. It follows a known variation, lengthens one, or branches. */
export function placeOf(request) {
  const known = variations().find((each) => begins(each, request));
  if (!known) keepTried([...tree.tried.filter((each) => !begins(request, each)), request]);
  return { version: request.version, variation: known ?? request, depth: request.commands.length };
}

/** Returns the place one move back or on, if there is one. In the game itself it stops at each note too. */
export function step({ version, variation, depth }, way) {
  if (variation && depth + way >= 0) {
    return depth + way <= variation.commands.length && { version, variation, depth: depth + way };
  }
  const stops = [...page.turns, ...[...(tree.study?.comments ?? []), ...variations()].map((note) => note.version)];
  const [next] = stops.filter((stop) => way * (stop - version) > 0).sort((a, b) => way * (a - b));
  return next && { version: next, depth: 0 };
}
