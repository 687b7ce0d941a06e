// A shape in words, for the tooltip and the panel.
import { counted, make } from "./dom.js";
import { cssColor } from "./palette.js";
import { Area, powerTitle } from "./world.js";

/** @import { Power } from "./data.js" */
/** @import { Shape } from "./world.js" */
/** @typedef {[label: string, value: Node | string | false | null | undefined]} Fact */

/** @type {(color: string, text: string) => HTMLElement} */
export function swatched(color, text) {
  const swatch = make("span", "swatch");
  swatch.style.background = cssColor(color);
  return make("span", "swatched", swatch, text);
}

/** @param {Power | undefined} power */
const powerFact = (power) => power && swatched(power.color, powerTitle(power));

/** @type {(unit: string, coast: string | null) => string} */
export const unitTitle = (unit, coast) =>
  (unit === "army" ? "Army" : "Navy") + (coast ? ` (${coast})` : "");

/** @type {(area: Area) => Fact[]} */
const areaFacts = (area) => [
  ["Home of", area.home !== area.owner && powerFact(area.home)],
  ["Unit", area.unit && unitTitle(area.unit, area.unitCoast)],
  ["Island of", area.ofSea?.title],
  ["Province", area.province?.title],
  ["Region", area.region?.title],
  ["Features", [...(area.center ? ["center"] : []), ...area.flags].join(", ").replace("_", " ")],
  [
    "Coasts",
    area.coasts
      .map((coast) => coast.name)
      .sort()
      .join(", "),
  ],
];

/** @type {(group: Shape) => Fact[]} */
function groupFacts(group) {
  const provinceCount = new Set(group.members.flatMap((area) => area.province ?? [])).size;
  const isProvince = group.kind === "province";
  const centers = group.centers.length;
  return [
    ["Region", isProvince && group.members[0].region?.title],
    ["Provinces", !isProvince && `${provinceCount}`],
    ["Tiles", `${group.members.length}`],
    ["Centers", isProvince && centers === 0 ? "none, so nobody can own it" : `${centers}`],
  ];
}

/** @param {Shape} shape */
export const subtitleOf = (shape) =>
  [shape.kind, shape.name && shape.id, shape.code].filter(Boolean).join(" · ");

/**
 * @param {Shape} shape
 * @param {string[]} omitted The labels of facts that are in sight already.
 */
export function factList(shape, omitted = []) {
  /** @type {Fact[]} */
  const ofGame = [
    ["Owner", powerFact(shape.owner) ?? "nobody"],
    ...(shape instanceof Area ? areaFacts(shape) : groupFacts(shape)),
  ];
  /** @type {Fact[]} */
  const facts = [
    ...ofGame.filter(([label]) => !omitted.includes(label)),
    ...shape.properties,
    ["Paint", shape.color && swatched(shape.color, shape.color)],
    ["Size", counted(shape.pixels, "pixel")],
  ];
  const items = facts.flatMap(([label, value]) =>
    value ? [make("dt", "", label), make("dd", "", value)] : [],
  );
  return make("dl", "facts", ...items);
}
