// Draws a graph or a board with marks on it, and reports the place that is chosen by pointer or keyboard.

import { byId, svg } from "./dom.js";

const RADIUS = 18;
export const UNIT = 68;
const LONGEST_NAME = 18;

/** The outline of each head, and its face. */
const EYES = "M-7 1a2 2.4 0 1 0 4 0a2 2.4 0 1 0-4 0M3 1a2 2.4 0 1 0 4 0a2 2.4 0 1 0-4 0";
const HEADS = {
  cat: ["M-12-14-4-8h8l8-6v14a12 11.5 0 0 1-24 0z", `${EYES}M-2 5h4l-2 2.5z`],
  mouse: ["M-3-7a7 7 0 1 0-7 7q0 7 10 13Q10 7 10 0a7 7 0 1 0-7-7z", EYES],
  hound: ["M-6-11H6q9 1 9 14l-5 2Q8 13 0 13T-10 5l-5-2q0-13 9-14z", `${EYES}M-3 6h6L0 10z`],
  fox: ["M-13-14-4-7h8l9-7 1 16L0 14-14 2z", `${EYES}M-2 8h4l-2 3z`],
};

/** @type {(side: Side, shape: keyof HEADS) => SVGElement} */
export const piece = (side, shape) =>
  svg(
    "g",
    { class: `piece ${side}` },
    svg("path", { class: "fur", d: HEADS[shape][0] }),
    svg("path", { class: "face", d: HEADS[shape][1] }),
  );

/** @type {() => SVGElement[]} */
export const disc = () => [
  svg("circle", { class: "body", r: RADIUS }),
  svg("circle", { class: "ring", r: RADIUS + 6 }),
];

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {Record<string, string>} */
const SPOKEN = {
  possible: "the mouse may be here",
  next: "it may come here",
  offered: "a legal choice",
  hinted: "a best move",
  picked: "chosen",
  goal: "a goal",
};

export class Stage {
  /** @type {SVGSVGElement} */
  root = byId("stage");
  /** @type {(place: number) => void} */
  onChoose = () => {};
  /** @type {SVGElement[]} */
  #places = [];
  /** @type {Point[]} */
  #points = [];
  /** @type {Scene | null} */
  #scene = null;
  /** @type {Record<Side, { element: SVGElement, place: number }[]>} */
  #pieces = { cats: [], mouse: [] };
  #badges = svg("g");

  constructor() {
    this.root.addEventListener("click", (event) => this.#choose(event));
    this.root.addEventListener("keydown", (event) => {
      if (event.key === "Enter" || event.key === " ") this.#choose(event);
      else if (event.key in ARROWS) this.focus(this.#towards(this.placeOf(event), ARROWS[event.key]));
      else return;
      event.preventDefault();
    });
  }

  /** @param {Event} event */
  #choose(event) {
    if (this.placeOf(event) >= 0) this.onChoose(this.placeOf(event));
  }

  /**
   * The place of an event, or -1.
   * @param {Event} event
   */
  placeOf({ target }) {
    return this.#places.findIndex((place) => place.contains(/** @type {Node} */ (target)));
  }

  /**
   * Only one place is a tab stop, so that Tab leaves a large graph at once.
   * @param {number} place
   */
  focus(place) {
    this.#places.forEach((element, index) => (element.tabIndex = index === place ? 0 : -1));
    this.#places[place]?.focus({ preventScroll: true });
  }

  /**
   * The nearest place in a direction, where straying sideways counts double.
   * @param {number} from
   * @param {Point} direction
   */
  #towards(from, [right, down]) {
    const costs = this.#points.map(([x, y]) => {
      const [dx, dy] = [x - this.#points[from][0], y - this.#points[from][1]];
      const ahead = dx * right + dy * down;
      return ahead > 0.5 ? ahead + 2 * Math.abs(dx * down - dy * right) : Infinity;
    });
    return Math.min(...costs) < Infinity ? costs.indexOf(Math.min(...costs)) : from;
  }

  /**
   * @param {Scene | null} scene
   * @param {number[]} [fixedBox] For the editor, whose drawing must not shift under the pointer.
   */
  draw(scene, fixedBox) {
    this.#scene = scene;
    this.#pieces = { cats: [], mouse: [] };
    this.#badges.replaceChildren();
    if (!scene) return this.root.replaceChildren();
    const size = scene.board?.size ?? 0;
    const longest = Math.min(LONGEST_NAME, Math.max(0, ...scene.names.map((name) => name.length)));
    const unit = fixedBox ? UNIT : Math.max(UNIT, 8 * longest + 12);
    const places = scene.board && size ? scene.board.places.map(([x, y]) => [x, size - 1 - y]) : scene.places;
    this.#points = places.map(([x, y]) => [x * unit, y * unit]);
    this.#places = scene.names.map((name, place) => this.#place(name, place, size > 0, longest > 4));
    const edge = (/** @type {number[]} */ [u, v], /** @type {number} */ index) => {
      const bend = scene.bends[index]?.map((number) => number * unit);
      return svg("path", { class: "edge", d: `M${this.#points[u]}${bend ? `Q${bend} ` : "L"}${this.#points[v]}` });
    };
    const ground = size ? checkerboard(size) : scene.edges.map(edge);
    this.root.replaceChildren(...ground, ...this.#places, this.#badges);
    const [width, height] = [0, 1].map((axis) => Math.max(0, ...this.#points.map((point) => point[axis])));
    const [across, down] = [Math.max(width + 1.8 * unit, 440), Math.max(height + 1.8 * unit, 260)];
    const box = fixedBox ?? [(width - across) / 2, (height - down) / 2, across, down];
    this.root.setAttribute("viewBox", box.join(" "));
    // A large graph scrolls instead of shrinking beyond use.
    [this.root.style.minWidth, this.root.style.minHeight] = [`${box[2] * 0.28}px`, `${box[3] * 0.28}px`];
  }

  /**
   * @param {string} name
   * @param {number} place
   * @param {boolean} isSquare
   * @param {boolean} isCaptioned
   */
  #place(name, place, isSquare, isCaptioned) {
    const square = { x: -UNIT / 2, y: -UNIT / 2, width: UNIT, height: UNIT };
    const text = name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name;
    const label = isCaptioned
      ? { class: "caption", y: RADIUS + 17, "font-size": 14 }
      : { class: "name", y: 0, "font-size": name.length > 3 ? 11.5 : 15 };
    const parts = isSquare
      ? [svg("rect", { class: "body", ...square }), svg("circle", { class: "ring", r: 27 })]
      : [...disc(), svg("text", label, text)];
    const transform = `translate(${this.#points[place]})`;
    const attributes = { role: "button", tabindex: place ? -1 : 0, transform, "data-name": name, "aria-label": name };
    const kind = { class: isSquare ? "place square" : "place" };
    const reach = svg("circle", { class: "reach", r: 31 });
    return svg("g", { ...attributes, ...kind }, svg("title", {}, name), ...parts, reach);
  }

  /** @param {Marks} marks */
  mark({ classes, pieces, badges }) {
    const sets = Object.entries(classes).map(([name, places]) => ({ name, places: new Set(places) }));
    this.#places.forEach((element, place) => {
      const own = sets.filter(({ places }) => places.has(place)).map(({ name }) => name);
      element.setAttribute("class", ["place", ...(this.#scene?.board?.size ? ["square"] : []), ...own].join(" "));
      const present = pieces.filter(({ places }) => places.includes(place)).map(({ shape }) => shape);
      const words = [this.#scene?.names[place], ...present, ...own.map((name) => SPOKEN[name])];
      element.setAttribute("aria-label", words.filter(Boolean).join(", "));
    });
    pieces.forEach((team) => this.#move(team));
    this.#badges.replaceChildren(
      ...badges.map(({ place, text, isGood }) => {
        const [[x, y], width] = [this.#points[place], 11 + 7 * text.length];
        const attributes = { class: isGood ? "badge" : "badge bad", transform: `translate(${x + 14} ${y + 21})` };
        const pill = svg("rect", { x: -width / 2, y: -9, width, height: 18, rx: 9 });
        return svg("g", attributes, pill, svg("text", {}, text));
      }),
    );
    this.root.append(this.#badges);
  }

  /**
   * Elements are kept, so that a piece slides to its new place.
   * @param {Marks["pieces"][number]} team
   */
  #move({ side, shape, places, isReply }) {
    const spare = this.#pieces[side];
    const take = (/** @type {number} */ index) => (index < 0 ? undefined : spare.splice(index, 1)[0]?.element);
    // Hounds come in no fixed order, so those that stay must be found first.
    const staying = places.map((place) => take(shape === "hound" ? spare.findIndex((old) => old.place === place) : 0));
    this.#pieces[side] = places.map((place, index) => {
      const element = staying[index] ?? take(0) ?? this.root.appendChild(piece(side, shape));
      const crowd = places.slice(0, index).filter((other) => other === place).length;
      const [x, y] = this.#points[place];
      const [right, down, scale] = this.#scene?.board
        ? [0, 0, this.#scene.board.size ? 1.6 : 1.45]
        : [(side === "cats" ? -19 : 19) + 9 * crowd, -21, 1.05];
      element.style.transform = `translate(${x + right}px, ${y + down}px) scale(${scale})`;
      element.classList.toggle("reply", isReply);
      return { element, place };
    });
    spare.forEach(({ element }) => element.remove());
  }
}

/**
 * The light squares and the coordinates.
 * @param {number} size
 */
function checkerboard(size) {
  const ground = svg("rect", {
    class: "checkerboard",
    x: -UNIT / 2,
    y: -UNIT / 2,
    width: size * UNIT,
    height: size * UNIT,
  });
  const coordinates = Array.from({ length: size }, (_, line) => [
    svg("text", { class: "coordinate", x: line * UNIT, y: (size - 0.28) * UNIT }, String.fromCharCode(97 + line)),
    svg("text", { class: "coordinate", x: -0.72 * UNIT, y: line * UNIT }, String(size - line)),
  ]);
  return [ground, ...coordinates.flat()];
}
