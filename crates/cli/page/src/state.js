// The game lives in the address, so that it survives a reload and can be passed on.

/** @type {State} */
export const DEFAULTS = {
  kind: "hidden",
  family: "t-star",
  number: "1",
  graph: "",
  size: "8",
  toml: "",
  sensor: "noisy",
  goal: "capture",
  stay: "",
  avoid: "",
  cats: "1",
  side: "cats",
  against: "",
  patience: "1",
  moves: "",
  reveal: "",
};

const KEYS = /** @type {(keyof State)[]} */ (Object.keys(DEFAULTS));

/** @returns {State} */
export function load() {
  const given = new URLSearchParams(location.hash.slice(1));
  const state = { ...DEFAULTS };
  for (const key of KEYS) state[key] = given.get(key) ?? state[key];
  return state;
}

/**
 * @param {State} state
 * @param {boolean} isNewGame Whether the browser's Back button should return to the game before.
 */
export function save(state, isNewGame) {
  const changed = KEYS.filter((key) => state[key] !== DEFAULTS[key]).map((key) => [key, state[key]]);
  const address = `#${new URLSearchParams(changed).toString().replaceAll("%3A", ":").replaceAll("%2C", ",")}`;
  if (address === (location.hash || "#")) return;
  if (isNewGame) history.pushState(null, "", address);
  else history.replaceState(null, "", address);
}

/** @type {(record: number[][]) => string} */
export const writeMoves = (record) => record.map((places) => places.join(".")).join("_");

/** @type {(moves: string) => number[][]} */
const readMoves = (moves) => (moves ? moves.split("_") : []).map((move) => move.split(".").filter(Boolean).map(Number));

/**
 * The constructive strategies are for one cat under the paper's rules.
 * @param {State} state
 */
export function canScript({ kind, side, sensor, goal, stay, avoid, cats }) {
  return [kind, side, sensor, goal, stay, avoid, cats].join() === "hidden,mouse,noisy,capture,,,1";
}

/** @param {State} state */
function source({ kind, toml, size, graph, family, number }) {
  if (kind === "board") return toml ? { toml } : { size: Number(size) };
  return graph ? { graph: JSON.parse(graph) } : { family: { name: family, index: Math.max(Number(number) - 1, 0) } };
}

/**
 * The request for the server.
 * @param {State} state
 * @param {Action} action
 */
export function question(state, action) {
  const { sensor, goal, side } = state;
  const hidden = { sensor, goal, mouse_may_stay: Boolean(state.stay), mouse_avoids_cats: Boolean(state.avoid) };
  const setup = {
    source: source(state),
    rules: state.kind === "cops" ? { game: "cops" } : hidden,
    cats: state.cats === "min" ? null : Number(state.cats),
    side,
    against: (canScript(state) && state.against) || null,
    patience: Number(state.patience),
  };
  return JSON.stringify({ setup, record: readMoves(state.moves), action });
}

/**
 * What this kind of game calls the two sides.
 * @param {State} state
 * @returns {Record<Side, string>}
 */
export function cast({ kind, cats }) {
  if (kind === "board") return { cats: "hounds", mouse: "fox" };
  const plural = cats === "1" ? "" : "s";
  return kind === "cops" ? { cats: `cop${plural}`, mouse: "robber" } : { cats: `cat${plural}`, mouse: "mouse" };
}
