// The raster layers, each a canvas that is touched only where it has changed.

/** @param {import("./timeline.js").Replay} replay */
export function loadSheets(replay) {
  return Promise.all(
    replay.sheets.map((png) => {
      const bytes = Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0));
      return createImageBitmap(new Blob([bytes], { type: "image/png" }));
    }),
  );
}

export class Layer {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./timeline.js").Replay} replay
   * @param {ImageBitmap[]} sheets
   */
  constructor(canvas, replay, sheets) {
    canvas.width = canvas.height = replay.size;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.replay = replay;
    this.sheets = sheets;
    this.across = Math.ceil(replay.size / replay.blockSide);
    this.shown = new Int32Array(this.across ** 2);
  }

  /** @param {Int32Array} blocks by cell */
  show(blocks) {
    const { blockSide: side, blocksInASheet } = this.replay;
    blocks.forEach((block, cell) => {
      if (block !== this.shown[cell]) {
        const x = (cell % this.across) * side;
        const y = Math.floor(cell / this.across) * side;
        const sheet = this.sheets[Math.floor(block / blocksInASheet)];
        const top = (block % blocksInASheet) * side;
        this.pen.clearRect(x, y, side, side);
        this.pen.drawImage(sheet, 0, top, side, side, x, y, side, side);
        this.shown[cell] = block;
      }
    });
  }
}
