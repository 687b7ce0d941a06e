// Changing names, owners and units, in the world and in the table at once.
import { data } from "./data.js";
import { Table } from "./table.js";
import { Area, powers, shapes, viewOfShape } from "./world.js";

/** @import { Power } from "./data.js" */
/** @import { Row } from "./table.js" */
/** @import { Shape, Unit } from "./world.js" */

/**
 * The form in which names are compared.
 * @param {string} text
 */
const fold = (text) => text.normalize("NFC").toUpperCase().toLowerCase();

/**
 * Text as mapgen would read it back from a cell.
 * @param {string} text
 */
export const trimCell = (text) =>
  text
    .replaceAll("\0", "")
    .replace(
      /^[\p{Zs}\p{Cc}\u200b\u200e\u200f\ufeff]+|[\p{Zs}\p{Cc}\u200b\u200e\u200f\ufeff]+$/gu,
      "",
    );

const design = data.design;
const table = design?.table
  ? new Table(design.table)
  : Table.withHeadings(["color", "id", "kind", "name", "occupied_by", "unit"]);
const rowByLine = new Map(table.body.map((row) => [row.line, row]));
const rowById = new Map(design?.lines.map(([id, line]) => [id, rowByLine.get(line)]));
const mentions = new Set(
  design?.mentions.flatMap((text) => [text, text.replace(/\s*\/[^/]*$/, "")]).map(fold),
);
let isTableReady = Boolean(design?.table);

export const tableName = design?.fileName ?? "areas.csv";
/** @type {Set<Shape>} */
export const unsaved = new Set();

function findLock() {
  if (design?.isParadox) {
    return `A Paradox map has no areas.csv. Edit ${tableName} and the files beside it.`;
  }
  const overlong = table.rows.find((row) => row.cells.length > table.width);
  return overlong && `Line ${overlong.line} of ${tableName} has too many cells. Mend it first.`;
}

/** Why nothing can be edited, if that is so. */
export const lock = findLock();

/**
 * A dataset does not say which of its facts were painted, so its table spells out all of them.
 * @param {Shape} shape
 */
function datasetCells(shape) {
  const cells = { ...Object.fromEntries(shape.properties), name: shape.name, code: shape.code };
  if (!(shape instanceof Area)) {
    return { ...cells, region: shape.kind === "province" ? shape.members[0].region?.id : null };
  }
  const typedFlags = shape.flags.filter((flag) => flag !== "coastal");
  return {
    ...cells,
    ...Object.fromEntries(typedFlags.map((flag) => [flag, "yes"])),
    province: shape.province?.id,
    region: shape.province ? null : shape.region?.id,
    center: shape.center && "yes",
    of_sea: shape.ofSea?.id,
    occupied_by: shape.occupiedBy?.id,
    home: homeFollowsOwner(shape) ? null : shape.home?.id,
    unit: shape.unit,
    unit_coast: shape.unitCoast,
  };
}

/** @param {Area} area */
function homeFollowsOwner(area) {
  const row = rowById.get(area.id);
  return row ? !table.get(row, "home") : area.home === (area.center && area.occupiedBy);
}

/** A new table pins every id, as `mapgen init` does. Shapes that share a colour get a point. */
function prepareTable() {
  if (isTableReady) {
    return;
  }
  isTableReady = true;
  /** @type {Map<string, number>} */
  const uses = new Map();
  /** @param {Shape} shape */
  const paint = (shape) => `${shape.kind} ${shape.color}`;
  shapes.forEach((shape) => uses.set(paint(shape), (uses.get(paint(shape)) ?? 0) + 1));
  for (const shape of shapes) {
    const { color, id, kind, anchor } = shape;
    const pin = { color: color ?? "none", id, kind };
    const row = table.addRow({ ...pin, ...(design ? {} : datasetCells(shape)) });
    if (color && uses.get(paint(shape)) !== 1) {
      table.set(row, { x: `${Math.floor(anchor[0])}`, y: `${Math.floor(anchor[1])}` });
    }
    rowById.set(id, row);
  }
}

/**
 * A row that is added gets its colour but no id: an id would renumber the shapes without one.
 * @type {(shape: Shape) => Row}
 */
function rowFor(shape) {
  prepareTable();
  const { color, id, kind } = shape;
  const row = rowById.get(id) ?? table.addRow(color ? { color, kind } : { id, kind });
  rowById.set(id, row);
  return row;
}

/**
 * A group that no layer paints is numbered by where the table names it, which a new row would
 * change. So it gets one only if no cell has its name.
 * @param {Shape} group
 */
function unpaintedRow(group) {
  const declared = table.body.find(
    (row) =>
      fold(table.get(row, "kind")).startsWith(group.kind) &&
      (table.get(row, "id") || table.get(row, "name")) ===
        (table.get(row, "id") ? group.id : group.name),
  );
  return declared ?? (group.name ? undefined : rowFor(group));
}

/** @type {(shape: Shape, name: string) => string | undefined} */
function barToName(shape, name) {
  const rival = shapes.find(
    (other) =>
      other !== shape &&
      viewOfShape(other) === viewOfShape(shape) &&
      [other.id, other.name, other.code].some((word) => word && fold(word) === fold(name)),
  );
  if (rival) {
    return `“${name}” already stands for ${rival.id}. Choose another name.`;
  }
  const old = fold(shape.name ?? "");
  const remaining = [shape.id, shape.code ?? shape.id, name].map(fold);
  if (shape instanceof Area && mentions.has(old) && !remaining.includes(old)) {
    return `map.json calls it “${shape.name}”. Write ${shape.code ?? shape.id} there first.`;
  }
  return name || shape.color
    ? undefined
    : `No layer paints this ${shape.kind}, so it needs a name.`;
}

/**
 * Also renames it in the cells that refer to it.
 * @param {Shape} shape
 * @param {string} name Empty for none.
 * @returns {string | undefined} Why it is refused.
 */
export function rename(shape, name) {
  const bar = barToName(shape, name);
  if (bar) {
    return bar;
  }
  prepareTable();
  const own = shape.color ? rowFor(shape) : unpaintedRow(shape);
  if (own) {
    table.set(own, { name });
  }
  const heading = shape instanceof Area ? "of_sea" : shape.kind;
  for (const row of table.body) {
    if (shape.name && fold(table.get(row, heading)) === fold(shape.name)) {
      table.set(row, { [heading]: name || shape.id });
    }
  }
  shape.name = name || null;
  unsaved.add(shape);
  return undefined;
}

/**
 * Finds a power as the table would, or makes it. The next build chooses its lasting colour.
 * @param {string} text
 */
export function powerNamed(text) {
  const known =
    powers.find((power) => fold(power.id) === fold(text)) ??
    powers.find((power) => fold(power.name ?? "") === fold(text));
  if (known) {
    return known;
  }
  const spare = ["#4783cc", "#cc475c", "#47a85a", "#8f56cc", "#d1a032", "#35b0b5", "#cc6fa8"];
  const power = { id: text, name: null, color: spare[powers.length % spare.length] };
  powers.push(power);
  return power;
}

/** @type {(area: Area, power: Power | undefined) => void} */
export function setOwner(area, power) {
  table.set(rowFor(area), { occupied_by: power?.id });
  if (homeFollowsOwner(area)) {
    area.home = area.center && power;
  }
  area.occupiedBy = power;
  unsaved.add(area);
}

/**
 * Why the unit cannot stand there, if it cannot.
 * @type {(area: Area, unit: Unit) => string | undefined}
 */
export function barToUnit(area, unit) {
  if (area.ofSea) {
    return "an island of a sea";
  }
  if (area.flags.includes("impassable")) {
    return "impassable";
  }
  if (area.kind === "sea") {
    return unit === "army" ? "a sea" : undefined;
  }
  return unit === "navy" && !area.flags.includes("coastal") ? "inland" : undefined;
}

/** @type {(area: Area, unit: Unit | null, coast: string | null) => void} */
export function setUnit(area, unit, coast) {
  table.set(rowFor(area), { unit, unit_coast: coast });
  area.unit = unit;
  area.unitCoast = coast;
  unsaved.add(area);
}

export function saveTable() {
  prepareTable();
  table.guard("name");
  table.guard("code");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(table.toBlob());
  link.download = tableName;
  link.click();
  unsaved.clear();
}
