// Finding a shape by a part of its name, code or id.
import { showShape } from "./camera.js";
import { byId, make } from "./dom.js";
import { subtitleOf } from "./facts.js";
import { mapCanvas } from "./renderer.js";
import { select } from "./state.js";
import { shapes } from "./world.js";

/** @import { Shape } from "./world.js" */

const MOST_MATCHES = 12;

export const searchField = byId("search", HTMLInputElement);
const matchList = byId("matches", HTMLElement);

/** @type {Shape[]} */
let matches = [];
let activeMatch = 0;

/**
 * Letter case, accents and underscores make no difference.
 * @param {string} text
 */
const plain = (text) =>
  text.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("_", " ").toLowerCase();

/**
 * Whole matches first, then those that start with the text, then those that hold it.
 * @param {string} typed
 */
function findMatches(typed) {
  const text = plain(typed.trim());
  /** @type {Shape[][]} */
  const ranks = [[], [], []];
  for (const shape of text ? shapes : []) {
    const words = [shape.name ?? "", shape.code ?? "", shape.id].map(plain);
    if (words.some((word) => word.includes(text))) {
      const starts = words.some((word) => word.startsWith(text));
      ranks[words.includes(text) ? 0 : starts ? 1 : 2].push(shape);
    }
  }
  return ranks.flat().slice(0, MOST_MATCHES);
}

/** @param {Shape} shape */
function chooseMatch(shape) {
  searchField.value = "";
  mapCanvas.focus();
  select(shape);
  showShape(shape);
}

function showMatches() {
  const items = matches.map((shape, i) => {
    const item = make(
      "li",
      "",
      make("span", "title", shape.title),
      make("span", "muted", subtitleOf(shape)),
    );
    Object.assign(item, { id: `match-${i}`, role: "option", ariaSelected: `${i === activeMatch}` });
    item.addEventListener("click", () => chooseMatch(shape));
    return item;
  });
  matchList.replaceChildren(
    ...(items.length ? items : [make("li", "muted", "Nothing has that name.")]),
  );
  matchList.hidden = !searchField.value.trim() || document.activeElement !== searchField;
  searchField.ariaExpanded = `${!matchList.hidden}`;
  searchField.setAttribute("aria-activedescendant", items[activeMatch]?.id ?? "");
  items[activeMatch]?.scrollIntoView({ block: "nearest" });
}

function searchAgain() {
  matches = findMatches(searchField.value);
  activeMatch = 0;
  showMatches();
}

/** @param {KeyboardEvent} event */
function onSearchKey(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && matches.length) {
    event.preventDefault();
    activeMatch = (activeMatch + step + matches.length) % matches.length;
    showMatches();
  } else if (event.key === "Enter" && !event.isComposing && matches.length) {
    chooseMatch(matches[activeMatch]);
  }
}

export function startSearch() {
  searchField.addEventListener("input", searchAgain);
  searchField.addEventListener("focus", searchAgain);
  searchField.addEventListener("blur", showMatches);
  searchField.addEventListener("keydown", onSearchKey);
  // The field keeps the focus, or the list would close before the click lands.
  matchList.addEventListener("mousedown", (event) => event.preventDefault());
}
