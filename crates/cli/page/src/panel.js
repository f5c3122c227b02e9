// The words around the stage: the request, the log, the values and the legend.

import { byId, enable, html, say, svg } from "./dom.js";
import { openTurn, shownFrame, showsWalk } from "./marks.js";
import { fitting } from "./moves.js";
import { disc, piece } from "./stage.js";
import { cast } from "./state.js";

const MOST_HINTS = 60;

/** @type {(scene: Scene, places: number[], joint?: string) => string} */
const named = (scene, places, joint = ", ") => places.map((place) => scene.names[place]).join(joint);

/** @param {View} view */
function prompt(view) {
  const { game, state, scene, picks } = view;
  const [frame, turn] = [shownFrame(view), openTurn(view)];
  if (view.step !== null) return "You are looking back. Step forward to return to the game.";
  if (!game.turn) return frame.winner === state.side ? "You win." : "You lose.";
  if (!turn) return `This walk escaped every probe: ${named(scene, game.walk, " → ")}`;
  if (turn.choices.length < 2) return turn.prompt;
  const count = `${picks.length + 1} of ${turn.choices.length}`;
  if (state.kind !== "cops") return `Probe any vertex with cat ${count}.`;
  const from = scene.names[frame.cats[picks.length]];
  return frame.cats.length ? `Move cop ${count} from ${from}, or choose ${from} to stay.` : `Place cop ${count}.`;
}

/** @param {View} view */
function legend(view) {
  const { state, scene } = view;
  const [frame, names] = [shownFrame(view), cast(state)];
  /** @type {(symbol: Node, words: string) => HTMLElement} */
  const entry = (symbol, words) =>
    html(
      "li",
      {},
      svg("svg", { viewBox: "-26 -26 52 52", width: 22, height: 22, "aria-hidden": "true" }, symbol),
      words,
    );
  /** @type {(name: string, words: string) => HTMLElement} */
  const vertex = (name, words) => entry(svg("g", { class: name }, ...disc()), words);
  /** @type {(head: Node, words: string) => HTMLElement} */
  const animal = (head, words) => entry(svg("g", { transform: "scale(1.6)" }, head), words);
  const isHidden = state.kind === "hidden";
  return [
    animal(piece("cats", scene.board ? "hound" : "cat"), isHidden ? "probe" : names.cats),
    (!isHidden || state.side === "mouse" || showsWalk(view)) &&
      animal(piece("mouse", scene.board ? "fox" : "mouse"), names.mouse),
    isHidden && vertex("possible", state.side === "cats" ? "the mouse may be here" : "fits the readings"),
    isHidden && state.side === "cats" && vertex("next", "it may come here next"),
    frame.reference !== null && vertex("in-x", "X"),
    frame.reference !== null && vertex("in-y", "Y"),
    scene.board !== null && !scene.board.size && vertex("goal", "the fox’s goal"),
    view.showsValues && html("li", {}, `✓ you win, ✕ you lose, in so many ${scene.board ? "plies" : "rounds"}`),
  ].filter((item) => item !== false);
}

/**
 * Refills a list of buttons, and keeps the keyboard's place in it.
 * @param {string} id
 * @param {[string, string, () => void][]} rows
 */
function fillList(id, rows) {
  const focused = [...byId(id).children].findIndex((row) => row.contains(document.activeElement));
  const buttons = rows.map(([head, text, onclick]) =>
    Object.assign(html("button", {}, html("b", {}, head), html("span", {}, text)), { onclick }),
  );
  byId(id).replaceChildren(...buttons.map((button) => html("li", {}, button)));
  buttons[focused]?.focus();
  return buttons;
}

/**
 * @param {View} view
 * @param {(step: number) => void} replay
 * @param {(places: number[]) => void} play
 */
export function showPanel(view, replay, play) {
  const { game, scene, state } = view;
  const [frame, turn] = [shownFrame(view), openTurn(view)];
  say("verdict", game.about.verdict);
  say("rules", game.about.rules.join(" "));
  say("last", frame.text);
  say("prompt", prompt(view));
  const walk = !game.turn && game.walk.length ? `A walk that fits: ${named(scene, game.walk, " → ")}` : "";
  say("outlook", frame.value ? `With best play from here, ${frame.value.text}.` : walk);
  byId("legend").replaceChildren(...legend(view));

  const sets = frame.reference === null ? {} : { r: [frame.reference], X: frame.x, Y: frame.y };
  const definitions = Object.entries(sets).map(([name, set]) => [
    html("dt", {}, name),
    html("dd", {}, named(scene, set) || "∅"),
  ]);
  byId("sets").replaceChildren(...definitions.flat());

  const log = fillList(
    "log",
    game.frames.map(({ round, text }, step) => [round ? String(round) : "", text, () => replay(step)]),
  );
  const current = log[game.frames.indexOf(frame)];
  log.forEach((button) => (button.tabIndex = button === current ? 0 : -1));
  current.setAttribute("aria-current", "true");
  byId("log").scrollTop = current.offsetTop - byId("log").clientHeight / 2;
  const hints = turn ? fitting(view.hints, view.picks).slice(0, MOST_HINTS) : [];
  fillList(
    "hints",
    hints.map(({ places, value }) => [named(scene, places, scene.board ? "-" : ", "), value.text, () => play(places)]),
  );

  enable("hint", turn !== null);
  enable("values", true);
  enable("undo", game.canUndo || view.picks.length > 0);
  enable("restart", game.canUndo);
  enable("reveal", game.turn !== null && game.walk.length > 0);
  enable("back", frame !== game.frames[0]);
  enable("forward", view.step !== null);
  say("reveal", state.reveal ? "Play on" : "Give up");
  byId("reveal").hidden = state.kind !== "hidden" || state.side !== "cats";
  byId("values").setAttribute("aria-pressed", String(view.showsValues));
}

/** While there is no game. */
export function clearPanel() {
  for (const id of ["verdict", "rules", "last", "prompt", "outlook", "legend", "sets", "log", "hints"]) say(id, "");
  for (const id of ["hint", "values", "undo", "restart", "reveal", "back", "forward"]) enable(id, false);
}

/**
 * @param {State} state
 * @param {Scene} scene
 */
export function subject(state, { board, names, edges, count }) {
  if (board) return board.size ? `${board.name}, ${board.size} × ${board.size}` : board.name;
  const name = state.graph ? "Your graph" : state.family + (count === 1 ? "" : `, number ${state.number} of ${count}`);
  const vertices = `${names.length} ${names.length === 1 ? "vertex" : "vertices"}`;
  return `${name} · ${vertices}, ${edges.length} ${edges.length === 1 ? "edge" : "edges"}`;
}
