// The overlay, drawn and animated as a host would do it.

/** Signs are measured for a minimap of this size. */
const USUAL_SIZE = 256;
const ARRIVAL_MS = 180;
const FADE_MS = 450;

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {import("./timeline.js").Look} look
 */
export function drawShape(pen, look) {
  const path = new Path2D(look.path);
  pen.lineJoin = "round";
  pen.lineWidth = 2;
  pen.strokeStyle = look.outline;
  pen.stroke(path);
  pen.fillStyle = look.color;
  pen.fill(path);
}

/**
 * A ring that spreads and thins.
 * @param {CanvasRenderingContext2D} pen
 * @param {import("./timeline.js").Look} look
 * @param {number} phase from 0 to 1
 */
function drawRipple(pen, look, phase) {
  pen.save();
  pen.globalAlpha *= 1 - phase ** 2;
  pen.beginPath();
  pen.arc(0, 0, 7 + 9 * phase, 0, 2 * Math.PI);
  pen.lineWidth = 2.6 - phase;
  pen.strokeStyle = look.outline;
  pen.stroke();
  pen.lineWidth = 1.6 - phase;
  pen.strokeStyle = look.color;
  pen.stroke();
  pen.restore();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {import("./timeline.js").Look} look
 * @param {number} age
 */
function animate(pen, look, age) {
  const phase = (age / look.pulse) % 1;
  let swell = 1 + 0.12 * Math.sin(2 * Math.PI * phase);
  if (look.lifetime) {
    pen.globalAlpha = Math.min(1, (look.lifetime - age) / FADE_MS);
    swell = 1 + 0.7 * Math.max(0, 1 - age / ARRIVAL_MS);
  }
  drawRipple(pen, look, phase);
  pen.scale(swell, swell);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./timeline.js").Timeline} timeline
 * @param {boolean} isStill
 */
export function drawOverlay(canvas, { replay, now }, isStill) {
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const standing = [...now.landmarks, ...now.destinations].map((sign) => ({ sign, start: 0 }));
  // Setting the size also clears it.
  canvas.width = canvas.height = Math.round(canvas.clientWidth * devicePixelRatio);
  for (const { sign, start } of [...standing, ...now.blips]) {
    const [index, x, y] = sign;
    const look = replay.looks[index];
    pen.save();
    pen.translate((x * canvas.width) / replay.size, (y * canvas.width) / replay.size);
    pen.scale(canvas.width / USUAL_SIZE, canvas.width / USUAL_SIZE);
    if (look.pulse && !isStill) {
      animate(pen, look, now.time - start);
    }
    drawShape(pen, look);
    pen.restore();
  }
}
