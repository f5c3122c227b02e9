// Decides what the stage shows of a game.

import { fitting, nextHints, offered } from "./moves.js";

/** @type {(view: View) => Frame} */
export const shownFrame = ({ game, step }) => game.frames[step ?? game.frames.length - 1];

/**
 * The player's turn, unless the game is over, given up or being replayed.
 * @type {(view: View) => Turn | null}
 */
export const openTurn = ({ game, step, state }) => (step === null && !state.reveal ? game.turn : null);

/** @type {(view: View) => boolean} */
export const showsWalk = ({ game, state }) => game.walk.length > 0 && (!game.turn || Boolean(state.reveal));

/**
 * @param {View} view
 * @returns {Marks}
 */
export function marksOf(view) {
  const { state, scene, game, picks, hints } = view;
  const [frame, turn] = [shownFrame(view), openTurn(view)];
  const open = turn ? offered(turn, picks) : [];
  const next = nextHints(turn ? hints : [], picks);
  const best = fitting(turn ? hints : [], picks)[0]?.places ?? [];
  const mouse = frame.mouse ?? (showsWalk(view) ? game.walk[frame.round - 1] : null);
  const isMovingCops = state.kind === "cops" && state.side === "cats" && frame.cats.length > 0;
  const isPlacing = state.side === "cats" && !scene.board && turn && picks.length > 0;
  /** @type {(place: number, value: Value) => Marks["badges"][number]} */
  const badge = (place, { winner, length }) => {
    const isGood = winner === state.side;
    return { place, isGood, text: winner === null ? "draw" : `${isGood ? "✓" : "✕"} ${length ?? "∞"}` };
  };
  return {
    classes: {
      "in-x": frame.x,
      "in-y": frame.y,
      possible: frame.possible,
      next: state.side === "cats" && frame.round > 0 ? frame.arrivals : [],
      goal: scene.board?.size ? [] : (scene.board?.goals ?? []),
      open: turn ? [...open, ...offered(turn, [])] : [],
      offered: open.length < scene.names.length ? open : [],
      picked: !turn ? [] : isMovingCops ? [frame.cats[picks.length]] : picks,
      hinted: view.showsValues ? [] : best.slice(picks.length, scene.board ? 2 : picks.length + 1),
    },
    pieces: [
      {
        side: "cats",
        shape: scene.board ? "hound" : "cat",
        places: isPlacing ? [...picks, ...frame.cats.slice(picks.length)] : frame.cats,
        isReply: state.side !== "cats",
      },
      {
        side: "mouse",
        shape: scene.board ? "fox" : "mouse",
        places: typeof mouse === "number" ? [mouse] : [],
        isReply: state.side !== "mouse",
      },
    ],
    badges: [
      ...(frame.reference === null ? [] : [{ place: frame.reference, text: "r", isGood: true }]),
      ...(view.showsValues ? [...next].map(([place, { value }]) => badge(place, value)) : []),
    ],
  };
}
