// areas.csv under edit. Whatever is not changed is saved letter for letter.

/** @import { RowData, TableData } from "./data.js" */
/** @typedef {{ text: string, source: string }} Cell */

/**
 * @typedef {object} Row
 * @property {number} line 0 for a new row.
 * @property {boolean} isHeader
 * @property {string} before
 * @property {string | null} source Null once a cell has changed.
 * @property {(Cell | undefined)[]} cells
 */

/** How a cell starts that a spreadsheet would work out. */
const FORMULA = /^[=+\-@\uff1d\uff0b\uff0d\uff20]/;

/** @type {(row: RowData) => Row} */
function unpackRow(row) {
  /** @type {Cell[]} */
  const cells = [];
  for (const [column, text, source] of row.cells) {
    cells[column] = { text, source };
  }
  return { ...row, cells };
}

/**
 * A leading space keeps a spreadsheet from seeing a formula, and mapgen reads past it.
 * @param {string} text
 */
function cellSource(text) {
  const guarded = FORMULA.test(text) ? ` ${text}` : text;
  return /^ |[",;|\t\r\n]/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
}

export class Table {
  /** @param {TableData} facts */
  constructor(facts) {
    this.facts = facts;
    this.width = facts.width;
    this.columns = new Map(Object.entries(facts.columns));
    this.rows = facts.rows.map(unpackRow);
    this.lineBreak = /^\r\n?|^\n/.exec(facts.rows[1]?.before ?? facts.after)?.[0] ?? "\n";
  }

  /** @param {string[]} headings */
  static withHeadings(headings) {
    const table = new Table({
      delimiter: ",",
      encoding: "UTF-8",
      hasMark: true,
      width: 0,
      columns: {},
      rows: [{ line: 1, isHeader: true, before: "", source: "", cells: [] }],
      after: "\n",
    });
    headings.forEach((heading) => table.columnFor(heading));
    return table;
  }

  get body() {
    return this.rows.filter((row) => !row.isHeader);
  }

  /**
   * Adds the column if there is none.
   * @param {string} heading
   */
  columnFor(heading) {
    let column = this.columns.get(heading);
    if (column === undefined) {
      column = this.width++;
      this.columns.set(heading, column);
      for (const row of this.rows) {
        row.cells[column] = row.isHeader
          ? { text: heading, source: cellSource(heading) }
          : undefined;
        row.source = null;
      }
    }
    return column;
  }

  /**
   * @param {Row} row
   * @param {string} heading
   */
  get(row, heading) {
    return row.cells[this.columns.get(heading) ?? -1]?.text ?? "";
  }

  /**
   * @param {Row} row
   * @param {Record<string, string | null | undefined>} texts By heading.
   */
  set(row, texts) {
    for (const [heading, text] of Object.entries(texts)) {
      if (this.get(row, heading) !== (text ?? "")) {
        const column = this.columnFor(heading);
        const cell = text ? { text, source: cellSource(text) } : undefined;
        for (const each of [row, ...this.repeatsOf(row, column)]) {
          each.cells[column] = cell;
          each.source = null;
        }
      }
    }
  }

  /**
   * The rows for an area's other pieces that repeat one of its cells, and so must change with it.
   * @param {Row} row
   * @param {number} column
   */
  repeatsOf(row, column) {
    const id = this.get(row, "id").toLowerCase();
    if (!id || !row.cells[column] || !this.get(row, "x")) {
      return [];
    }
    return this.rows.filter(
      (other) => other.cells[column] && this.get(other, "id").toLowerCase() === id,
    );
  }

  /** @param {Record<string, string | null | undefined>} texts */
  addRow(texts) {
    /** @type {Row} */
    const row = { line: 0, isHeader: false, before: this.lineBreak, source: null, cells: [] };
    this.rows.push(row);
    this.set(row, texts);
    return row;
  }

  /**
   * Guards the cells of a column that were already formulas to a spreadsheet.
   * @param {string} heading
   */
  guard(heading) {
    for (const row of this.rows) {
      const cell = row.cells[this.columns.get(heading) ?? -1];
      if (cell && FORMULA.test(cell.text) && !cell.source.startsWith('" ')) {
        cell.source = cellSource(cell.text);
        row.source = null;
      }
    }
  }

  toText() {
    /** @param {Row} row */
    const joinCells = (row) =>
      Array.from({ length: this.width }, (_, i) => row.cells[i]?.source).join(this.facts.delimiter);
    const lines = this.rows.map((row) => row.before + (row.source ?? joinCells(row)));
    return lines.join("") + this.facts.after;
  }

  /** Browsers write no legacy encoding. With its mark, UTF-8 opens as well in a spreadsheet. */
  toBlob() {
    const { encoding, hasMark } = this.facts;
    const text = (hasMark || encoding !== "UTF-8" ? "\ufeff" : "") + this.toText();
    const content = encoding.startsWith("UTF-16")
      ? Uint16Array.from(text.split(""), (unit) => unit.charCodeAt(0))
      : text;
    return new Blob([content], { type: "text/csv" });
  }
}
