// Starts the page: the toolbar, the keys, and the place that the address remembers.
import { camera, fitMap, lookAt, panBy, zoomBy } from "./camera.js";
import { data } from "./data.js";
import { byId, onClick, setText, visibleText } from "./dom.js";
import { save, startEditor } from "./editor.js";
import { openFinding, startFindings, stepFinding } from "./findings.js";
import { pointAt, shapeAt, startGestures } from "./gestures.js";
import { startPanel } from "./panel.js";
import { mapCanvas, startRenderer } from "./renderer.js";
import { searchField, startSearch } from "./search.js";
import { announce, onChange, select, setView, state } from "./state.js";
import { shapesOfView } from "./world.js";

/** @import { Point } from "./data.js" */
/** @import { View } from "./world.js" */

/** @type {View[]} */
const VIEWS = ["tile", "province", "region"];
const ZOOM_STEP = 1.6;

/** @param {View | undefined} view */
function showView(view) {
  if (view && shapesOfView(view).length > 0) {
    setView(view);
  }
}

function startToolbar() {
  for (const view of VIEWS) {
    const button = byId(`view-${view}`, HTMLButtonElement);
    button.disabled = shapesOfView(view).length === 0;
    button.addEventListener("click", () => showView(view));
    onChange("scene", () => (button.ariaPressed = `${view === state.view}`));
  }
  for (const layer of /** @type {(keyof typeof state.layers)[]} */ (Object.keys(state.layers))) {
    const box = byId(`show-${layer}`, HTMLInputElement);
    box.checked = state.layers[layer];
    box.addEventListener("change", () => {
      state.layers[layer] = box.checked;
      announce("scene");
    });
  }
  onClick("zoom-in", () => zoomBy(ZOOM_STEP));
  onClick("zoom-out", () => zoomBy(1 / ZOOM_STEP));
  onClick("zoom-fit", fitMap);
  onClick("close", closeAll);
}

function closeAll() {
  mapCanvas.focus();
  openFinding(-1);
  select(undefined);
}

/** @type {Record<string, () => void>} */
const pageKeys = {
  "/": () => searchField.focus(),
  "+": () => zoomBy(ZOOM_STEP),
  "=": () => zoomBy(ZOOM_STEP),
  "-": () => zoomBy(1 / ZOOM_STEP),
  0: fitMap,
  1: () => showView("tile"),
  2: () => showView("province"),
  3: () => showView("region"),
  n: () => stepFinding(1),
  p: () => stepFinding(-1),
  e: () => byId("name", HTMLInputElement).select(),
  Escape: closeAll,
};

/** @param {KeyboardEvent} event */
function onPageKey(event) {
  mapCanvas.classList.remove("pointed");
  const isCommand = event.ctrlKey || event.metaKey;
  const isInField =
    event.target instanceof Element && event.target.matches("input:not([type=checkbox]), select");
  if (isCommand && event.key === "s") {
    event.preventDefault();
    save();
  } else if (isInField && event.key === "Escape") {
    mapCanvas.focus();
  } else if (!isInField && !isCommand && !event.altKey && event.key in pageKeys) {
    event.preventDefault();
    pageKeys[event.key]();
  }
}

/**
 * The cross in the middle of the map is the keyboard's pointer.
 * @param {KeyboardEvent} event
 */
function onMapKey(event) {
  /** @type {Point} */
  const middle = [camera.width / 2, camera.height / 2];
  const step = event.shiftKey ? 8 : 48;
  const pan = {
    ArrowLeft: [-step, 0],
    ArrowRight: [step, 0],
    ArrowUp: [0, -step],
    ArrowDown: [0, step],
  }[event.key];
  if (pan && !event.altKey) {
    event.preventDefault();
    panBy(pan[0], pan[1]);
    pointAt(middle);
  } else if (event.key === "Enter" || event.key === " ") {
    event.preventDefault();
    select(shapeAt(middle));
  }
}

/** So that reloading after a new build shows the same place. */
function writeAddress() {
  const numbers = [camera.x, camera.y, camera.zoom].map((number) => Number(number.toPrecision(6)));
  history.replaceState(null, "", `#${[state.view, ...numbers].join("/")}`);
}

function goToAddress() {
  const [view, ...texts] = location.hash.slice(1).split("/");
  const [x, y, zoom] = texts.map(Number);
  showView(VIEWS.find((known) => known === view));
  if ([x, y, zoom].every(Number.isFinite)) {
    lookAt([x, y], zoom);
  } else {
    fitMap();
  }
}

document.title = visibleText(data.name);
setText("title", data.name);
startRenderer();
startToolbar();
startPanel();
startEditor();
startSearch();
startGestures();
startFindings();
goToAddress();
onChange("rest", writeAddress);
announce("scene");
addEventListener("hashchange", goToAddress);
addEventListener("keydown", onPageKey);
mapCanvas.addEventListener("keydown", onMapKey);
