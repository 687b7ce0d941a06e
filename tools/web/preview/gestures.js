// The mouse and fingers on the map: hovering, clicking, dragging, pinching and the wheel.
import { camera, clamp, panBy, zoomBy } from "./camera.js";
import { byId, make, setText } from "./dom.js";
import { factList, subtitleOf } from "./facts.js";
import { openFinding } from "./findings.js";
import { pinHead, pinSize, pinsInSight } from "./markers.js";
import { nearestCopy } from "./geometry.js";
import { data } from "./data.js";
import { mapCanvas } from "./renderer.js";
import { hover, onChange, select, state } from "./state.js";
import { areaAt, shapeInView } from "./world.js";

/** @import { Point } from "./data.js" */

/** How far a pointer may slip and still click. */
const CLICK_SLOP = 6;

const tooltip = byId("tooltip", HTMLElement);
/** @type {Map<number, Point>} */
const pressed = new Map();
let dragged = 0;

/** @type {(event: MouseEvent) => Point} */
const pointOf = (event) => [event.offsetX, event.offsetY];

/** @param {Point} point On screen. */
export function shapeAt(point) {
  const area = areaAt(camera.toMap(point));
  return area && shapeInView(area, state.view);
}

/** @param {Point} point */
function pinAt([x, y]) {
  for (const lens of camera.copies()) {
    const found = pinsInSight(lens).find((pin) => {
      const [headX, headY] = pinHead(pin, lens);
      return Math.hypot(x - headX, y - headY) <= 11 * pinSize(lens.zoom);
    });
    if (found) {
      return found;
    }
  }
  return undefined;
}

/** @param {Point} point */
export function pointAt(point) {
  const shape = shapeAt(point);
  const pixel = nearestCopy(camera.toMap(point), data.width / 2).map(Math.floor);
  setText("position", shape ? pixel.join(",") : "");
  hover(shape);
  tooltip.hidden = !shape;
  if (shape) {
    const subtitle = make("p", "muted", subtitleOf(shape));
    tooltip.replaceChildren(make("strong", "", shape.title), subtitle, factList(shape));
    const { offsetWidth: width, offsetHeight: height } = tooltip;
    const left = point[0] + 18 + width < camera.width ? point[0] + 18 : point[0] - 18 - width;
    const top = clamp(point[1] + 14, 0, camera.height - height - 8);
    tooltip.style.translate = `${Math.max(0, left)}px ${top}px`;
  }
}

function stopPointing() {
  tooltip.hidden = true;
  hover(undefined);
}

/** The middle of the pressed pointers, and how far apart the first two are. */
function grip() {
  const [first, second = first] = pressed.values();
  /** @type {Point} */
  const middle = [(first[0] + second[0]) / 2, (first[1] + second[1]) / 2];
  return { middle, span: Math.hypot(first[0] - second[0], first[1] - second[1]) };
}

/** @param {PointerEvent} event */
function onPress(event) {
  if (event.button === 0) {
    mapCanvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pointOf(event));
    dragged = pressed.size > 1 ? Infinity : 0;
  }
}

/** @param {PointerEvent} event */
function onMove(event) {
  mapCanvas.classList.add("pointed");
  if (!pressed.has(event.pointerId)) {
    pointAt(pointOf(event));
    return;
  }
  const before = grip();
  pressed.set(event.pointerId, pointOf(event));
  const { middle, span } = grip();
  const [dx, dy] = [before.middle[0] - middle[0], before.middle[1] - middle[1]];
  dragged += Math.hypot(dx, dy);
  if (dragged > CLICK_SLOP) {
    panBy(dx, dy);
  }
  if (span > 0 && before.span > 0) {
    zoomBy(span / before.span, middle);
  }
}

/** @param {MouseEvent} event */
function onMapClick(event) {
  if (dragged <= CLICK_SLOP) {
    const pin = pinAt(pointOf(event));
    openFinding(pin?.finding ?? -1);
    select(pin ? undefined : shapeAt(pointOf(event)));
  }
}

/** @param {WheelEvent} event */
function onWheel(event) {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : 30);
  // A pinch on a touchpad comes as small turns of the wheel with Ctrl held.
  const speed = event.ctrlKey ? 0.01 : 0.002;
  zoomBy(Math.exp(clamp(-pixels * speed, -0.5, 0.5)), pointOf(event));
}

export function startGestures() {
  mapCanvas.addEventListener("pointerdown", onPress);
  mapCanvas.addEventListener("pointermove", onMove);
  mapCanvas.addEventListener("pointerup", (event) => pressed.delete(event.pointerId));
  mapCanvas.addEventListener("click", onMapClick);
  mapCanvas.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));
  mapCanvas.addEventListener("pointerleave", stopPointing);
  mapCanvas.addEventListener("blur", stopPointing);
  mapCanvas.addEventListener("wheel", onWheel, { passive: false });
  onChange("camera", stopPointing);
  onChange("selection", stopPointing);
}
