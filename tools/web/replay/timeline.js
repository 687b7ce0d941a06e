// The replay's data, and what it says of any one time. Times are milliseconds from the start.

/**
 * @typedef {object} Look What all signs of one kind and tone share.
 * @property {string} name
 * @property {string} path
 * @property {string} tone
 * @property {string} color
 * @property {string} outline
 * @property {number} lifetime
 * @property {number} pulse
 *
 * @typedef {[look: number, x: number, y: number]} Sign
 * @typedef {"base" | "fog" | "markers" | "viewport"} LayerName
 * @typedef {"destinations" | "landmarks"} FeedName
 *
 * A moment is a frame in which something happened. A layer that was redrawn lists each cell that
 * changed, followed by its new block. A feed that was published lists all of its signs.
 * @typedef {{time: number} & {[layer in LayerName]?: number[]}
 *   & {[list in FeedName | "blips"]?: Sign[]}} Moment
 *
 * @typedef {object} Replay
 * @property {string} name
 * @property {number} size
 * @property {number} player
 * @property {number} frameCount
 * @property {number} alertCount
 * @property {number} duration
 * @property {{team: number, id: ?string, name: ?string, color: string, outline: string}[]} teams
 * @property {Look[]} looks
 * @property {Moment[]} moments
 * @property {number} blockSide
 * @property {number} blocksInASheet
 * @property {string[]} sheets PNGs in base 64, each a column of blocks
 */

/** @type {LayerName[]} */
export const LAYER_NAMES = ["base", "fog", "markers", "viewport"];

/** A place in the replay. Going back starts again, which takes no drawing and so is quick. */
export class Timeline {
  /** @param {Replay} replay */
  constructor(replay) {
    this.replay = replay;
    this.cellCount = Math.ceil(replay.size / replay.blockSide) ** 2;
    this.now = this.beginning();
  }

  beginning() {
    return {
      time: 0,
      next: 0,
      layers: LAYER_NAMES.map(() => ({ redraws: 0, blocks: new Int32Array(this.cellCount) })),
      destinations: /** @type {Sign[]} */ ([]),
      landmarks: /** @type {Sign[]} */ ([]),
      blips: /** @type {{sign: Sign, start: number}[]} */ ([]),
      blipCount: 0,
    };
  }

  /** @param {Moment} moment */
  apply(moment) {
    const { now } = this;
    LAYER_NAMES.forEach((name, index) => {
      const changes = moment[name] ?? [];
      now.layers[index].redraws += name in moment ? 1 : 0;
      for (let i = 0; i < changes.length; i += 2) {
        now.layers[index].blocks[changes[i]] = changes[i + 1];
      }
    });
    now.destinations = moment.destinations ?? now.destinations;
    now.landmarks = moment.landmarks ?? now.landmarks;
    for (const sign of moment.blips ?? []) {
      now.blips.push({ sign, start: moment.time });
      now.blipCount++;
    }
  }

  /** @param {number} time */
  seek(time) {
    const { moments, looks } = this.replay;
    if (time < this.now.time) {
      this.now = this.beginning();
    }
    const { now } = this;
    for (; now.next < moments.length && moments[now.next].time <= time; now.next++) {
      this.apply(moments[now.next]);
    }
    now.time = time;
    now.blips = now.blips.filter(({ sign, start }) => time < start + looks[sign[0]].lifetime);
  }
}

/**
 * The recording's end, or later if a blip is still showing then.
 * @param {Replay} replay
 */
export function endOf({ moments, looks, duration }) {
  let end = duration;
  for (const { time, blips = [] } of moments) {
    end = blips.reduce((latest, [look]) => Math.max(latest, time + looks[look].lifetime), end);
  }
  return Math.ceil(end);
}
