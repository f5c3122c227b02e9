// Draws and edits a graph by clicking.

import { byId, enable, say } from "./dom.js";
import { UNIT } from "./stage.js";

/** No two vertices come closer than this, in units of the layout. */
const GAP = 0.7;

export class Editor {
  /** @type {number | null} */
  #selected = null;
  #dragged = -1;
  #hasDragged = false;
  #listeners = new AbortController();
  #stage;
  /** @type {Scene} */
  #scene;
  #box;

  /**
   * @param {import("./stage.js").Stage} stage
   * @param {Scene | null} scene
   * @param {(graph: Drawing | null) => void} finish
   */
  constructor(stage, scene, finish) {
    const { names = [], edges = [], places = [] } = structuredClone(scene) ?? {};
    this.#stage = stage;
    this.#scene = { names, edges, places, bends: [], board: null, count: 1 };
    const [width, height] = [0, 1].map((axis) => Math.max(0, ...places.map((place) => place[axis])));
    const [across, down] = [Math.max(width + 4, 10), Math.max(height + 3, 7)];
    this.#box = [(width - across) / 2, (height - down) / 2, across, down];

    const options = { signal: this.#listeners.signal };
    stage.root.addEventListener("pointerdown", (event) => this.#press(event), options);
    document.addEventListener("pointermove", (event) => this.#drag(event), options);
    document.addEventListener("pointerup", () => (this.#dragged = -1), options);
    stage.root.addEventListener("keydown", (event) => this.#key(event), options);
    byId("edit-add").onclick = () => this.#addAnywhere();
    byId("edit-delete").onclick = () => this.#delete();
    byId("edit-clear").onclick = () => this.#change({ names: [], edges: [], places: [] }, null);
    byId("edit-cancel").onclick = () => finish(null);
    byId("edit-done").onclick = () => {
      const places = this.#scene.places.map(
        (place) => /** @type {Point} */ (place.map((x) => Math.round(100 * x) / 100)),
      );
      finish({ names: this.#scene.names, edges: this.#scene.edges, places });
    };
    this.#setMode(true);
    say("verdict", "Draw your graph");
    say("last", "Drag a vertex to move it. Delete removes the chosen one.");
    this.#change({}, null);
  }

  close() {
    this.#listeners.abort();
    this.#setMode(false);
  }

  /** @param {boolean} isEditing */
  #setMode(isEditing) {
    this.#stage.root.classList.toggle("editing", isEditing);
    byId("editing").hidden = !isEditing;
    byId("playing").hidden = isEditing;
  }

  /**
   * Choosing two vertices in turn joins them, or parts them if they are joined.
   * @param {number} place
   */
  choose(place) {
    const other = this.#selected;
    if (this.#hasDragged) this.#hasDragged = false;
    else if (other === null || other === place) this.#change({}, other === null ? place : null);
    else {
      const edges = this.#scene.edges.filter((edge) => !(edge.includes(place) && edge.includes(other)));
      this.#change({ edges: edges.length < this.#scene.edges.length ? edges : [...edges, [other, place]] }, null);
    }
    this.#stage.focus(place);
  }

  /**
   * @param {Partial<Scene>} change
   * @param {number | null} selected
   */
  #change(change, selected) {
    const { names } = Object.assign(this.#scene, change);
    this.#selected = selected;
    this.#stage.draw(
      this.#scene,
      this.#box.map((length) => length * UNIT),
    );
    const classes = { open: [...names.keys()], picked: selected === null ? [] : [selected] };
    this.#stage.mark({ classes, pieces: [], badges: [] });
    const joining = `Choose a vertex to join to ${names[selected ?? 0]} or part from it, or click for a new neighbour.`;
    say("prompt", selected === null ? "Click to add a vertex, or choose one to draw an edge." : joining);
    enable("edit-delete", selected !== null);
    enable("edit-done", names.length > 0);
  }

  /**
   * @param {PointerEvent} event
   * @returns {Point}
   */
  #pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.#stage.root.getScreenCTM()?.inverse());
    const [left, top, width, height] = this.#box;
    /** @type {(value: number, start: number, length: number) => number} */
    const snap = (value, start, length) =>
      Math.min(Math.max(Math.round((4 * value) / UNIT) / 4, start + 0.5), start + length - 0.5);
    return [snap(x, left, width), snap(y, top, height)];
  }

  /** @type {(point: Point, ignored?: number) => boolean} */
  #isFree = ([x, y], ignored = -1) =>
    this.#scene.places.every((place, index) => index === ignored || Math.hypot(place[0] - x, place[1] - y) >= GAP);

  /** @param {PointerEvent} event */
  #press(event) {
    [this.#dragged, this.#hasDragged] = [this.#stage.placeOf(event), false];
    if (this.#dragged < 0 && this.#isFree(this.#pointOf(event))) this.#add(this.#pointOf(event));
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    if (this.#dragged < 0) return;
    const [point, [x, y]] = [this.#pointOf(event), this.#scene.places[this.#dragged]];
    // A click rarely lands on the centre, and must not count as a drag.
    const isMoved = this.#hasDragged || Math.hypot(point[0] - x, point[1] - y) > GAP;
    if (!isMoved || !this.#isFree(point, this.#dragged)) return;
    this.#hasDragged = true;
    this.#change({ places: this.#scene.places.with(this.#dragged, point) }, this.#selected);
  }

  /** @param {KeyboardEvent} event */
  #key({ key }) {
    this.#hasDragged = false;
    if (key === "Delete" || key === "Backspace") this.#delete();
    else if (key === "Escape") this.#change({}, null);
  }

  /** @param {Point} point */
  #add(point) {
    const { names, edges, places } = this.#scene;
    let number = 1;
    while (names.includes(String(number))) number += 1;
    if (this.#selected !== null) edges.push([this.#selected, names.length]);
    this.#change({ names: [...names, String(number)], places: [...places, point] }, null);
  }

  /** For the keyboard: on the free spot nearest to the chosen vertex, or to the middle. */
  #addAnywhere() {
    const [left, top, width, height] = this.#box;
    const [x, y] = this.#scene.places[this.#selected ?? -1] ?? [left + width / 2, top + height / 2];
    /** @type {Point[]} */
    const spots = [];
    for (let row = 1; row < height; row += 1.25) {
      for (let column = 1; column < width; column += 1.25) spots.push([left + column, top + row]);
    }
    spots.sort((a, b) => Math.hypot(a[0] - x, a[1] - y) - Math.hypot(b[0] - x, b[1] - y));
    const spot = spots.find((point) => this.#isFree(point));
    if (spot) this.#add(spot);
  }

  #delete() {
    const [gone, { names, edges, places }] = [this.#selected, this.#scene];
    if (gone === null) return;
    const kept = edges.filter((edge) => !edge.includes(gone));
    this.#change(
      {
        names: names.toSpliced(gone, 1),
        places: places.toSpliced(gone, 1),
        edges: kept.map(([u, v]) => [u - Number(u > gone), v - Number(v > gone)]),
      },
      null,
    );
    this.#stage.focus(0);
  }
}
