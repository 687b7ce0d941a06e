// What the user is looking at, and the way that the page's parts tell each other of changes.
import { shapeInView, viewOfShape } from "./world.js";

/** @import { Point } from "./data.js" */
/** @import { Shape, View } from "./world.js" */
/** @typedef {{ place: Point, severity: number, finding: number }} Pin */

/**
 * `camera`: it moved. `rest`: it is still. `scene`: the map must be painted again. `highlight`:
 * only what lies over it must. `selection`: another shape was chosen. `edit`: the table changed.
 * @typedef {"camera" | "rest" | "scene" | "highlight" | "selection" | "edit"} Change
 */

export const state = {
  /** @type {View} */
  view: "tile",
  layers: { labels: true, markers: true, pins: true, paint: false },
  /** @type {Shape | undefined} */
  selected: undefined,
  /** @type {Shape | undefined} */
  hovered: undefined,
  /** @type {Pin[]} */
  pins: [],
  /** @type {Pin | undefined} */
  currentPin: undefined,
  /**
   * Those that the current finding is about.
   * @type {Shape[]}
   */
  concerned: [],
};

const changes = new EventTarget();

/** @param {Change} change */
export const announce = (change) => changes.dispatchEvent(new Event(change));

/** @type {(change: Change, listener: () => void) => void} */
export const onChange = (change, listener) => changes.addEventListener(change, listener);

/**
 * The selection follows, as far as the new view has a shape for it.
 * @param {View} view
 */
export function setView(view) {
  const { selected } = state;
  const isArea = selected && viewOfShape(selected) === "tile";
  state.view = view;
  state.selected = isArea ? shapeInView(selected.members[0], view) : undefined;
  state.hovered = undefined;
  announce("scene");
  announce("selection");
}

/**
 * Changes the view if it does not show the shape.
 * @param {Shape | undefined} shape
 */
export function select(shape) {
  if (shape && shapeInView(shape.members[0], state.view) !== shape) {
    setView(viewOfShape(shape));
  }
  state.selected = shape;
  announce("selection");
}

/** @param {Shape | undefined} shape */
export function hover(shape) {
  if (shape !== state.hovered) {
    state.hovered = shape;
    announce("highlight");
  }
}
