// Puts a move together from clicks. What is legal comes from the server, which also explains a refusal.

/** @type {(places: number[], picks: number[]) => boolean} */
const beginsWith = (places, picks) => picks.every((pick, index) => places[index] === pick);

/** @type {(hints: Hint[], picks: number[]) => Hint[]} */
export const fitting = (hints, picks) => hints.filter(({ places }) => beginsWith(places, picks));

/**
 * The places that can be chosen next.
 * @param {Turn} turn
 * @param {number[]} picks
 */
export function offered({ choices, steps }, picks) {
  return choices[picks.length] ?? steps.filter((step) => beginsWith(step, picks)).map((step) => step[picks.length]);
}

/**
 * A lone piece that can move needs no choosing.
 * @param {Turn | null} turn
 * @returns {number[]}
 */
export function firstPicks(turn) {
  const movers = new Set(turn?.steps.map(([from]) => from));
  return movers.size === 1 ? [...movers] : [];
}

/**
 * The picks after a click, and whether they are ready for the server.
 * @param {Turn} turn
 * @param {number[]} picks
 * @param {number} place
 * @returns {[number[], boolean]}
 */
export function pick(turn, picks, place) {
  if (turn.steps.length) return offered(turn, []).includes(place) ? [[place], false] : [[...picks, place], true];
  if (offered(turn, picks).includes(place)) return [[...picks, place], picks.length + 1 === turn.choices.length];
  return [[...picks, place, ...turn.choices.slice(picks.length + 1).map(([first]) => first)], true];
}

/**
 * For each place that can be chosen next, the best of the hints that go on with it.
 * @param {Hint[]} hints
 * @param {number[]} picks
 */
export function nextHints(hints, picks) {
  return new Map(
    fitting(hints, picks)
      .reverse()
      .map((hint) => [hint.places[picks.length], hint]),
  );
}
