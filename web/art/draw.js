// Draws an image path on a canvas. A function that is not known here is skipped.

import { recolorFor } from "./colors.js";
import { parsePath } from "./paths.js";

/** @typedef {CanvasRenderingContext2D} Drawing */
/** @typedef {(file: string) => Promise<Blob | undefined>} ReadFile */

/** In pixels a side. The game's largest sprites have about 200. */
const LARGEST = 512;

/**
 * @param {number} width
 * @param {number} height
 * @returns {Drawing}
 */
function blank(width, height) {
  if (!(Math.min(width, height) >= 1 && Math.max(width, height) <= LARGEST)) throw new Error("This is no sprite.");
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const drawing = /** @type {Drawing} */ (canvas.getContext("2d", { willReadFrequently: true }));
  drawing.imageSmoothingEnabled = false;
  return drawing;
}

const pixelsOf = (/** @type {Drawing} */ from) => from.getImageData(0, 0, from.canvas.width, from.canvas.height);

/**
 * @param {CanvasImageSource} image
 * @param {number[]} box Its left, top, width and height.
 */
function cropped(image, [x = 0, y = 0, width = 0, height = 0]) {
  const drawing = blank(width, height);
  drawing.drawImage(image, -x, -y);
  return drawing;
}

/**
 * @param {Drawing} drawing
 * @param {import("./colors.js").Recolor} change
 */
export function recolor(drawing, change) {
  const pixels = pixelsOf(drawing);
  const { data } = pixels;
  for (let at = 0; at < data.length; at += 4) {
    const [red = 0, green = 0, blue = 0, alpha = 0] = data.subarray(at, at + 4);
    if (alpha > 0) data.set(change([red, green, blue, alpha]), at);
  }
  drawing.putImageData(pixels, 0, 0);
}

/**
 * @param {Drawing} drawing
 * @param {string} axes As the function `FL` takes them.
 */
export function flipped({ canvas }, axes) {
  const [across, down] = [axes === "" || axes.includes("horiz"), axes.includes("vert")];
  const drawing = blank(canvas.width, canvas.height);
  drawing.setTransform(across ? -1 : 1, 0, 0, down ? -1 : 1, across ? canvas.width : 0, down ? canvas.height : 0);
  drawing.drawImage(canvas, 0, 0);
  drawing.resetTransform();
  return drawing;
}

/**
 * Cuts off the empty margin, so that a small copy still shows the unit. It throws if there is nothing else.
 * @param {Drawing} drawing
 */
export function trimmed(drawing) {
  const { data, width, height } = pixelsOf(drawing);
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let pixel = 0; pixel < width * height; pixel++) {
    if (!data[4 * pixel + 3]) continue;
    const [x, y] = [pixel % width, Math.floor(pixel / width)];
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), y];
  }
  return cropped(drawing.canvas, [left, top, right + 1 - left, bottom + 1 - top]);
}

/**
 * @param {string} path
 * @param {ReadFile} read
 * @param {import("./types.js").Colors} colors
 * @returns {Promise<Drawing | undefined>} Nothing if its file is missing.
 */
export async function drawPath(path, read, colors) {
  const { file, functions } = parsePath(path);
  const bytes = await read(file);
  if (!bytes) return undefined;
  // The side's shades are known by their exact values, which a colour profile would change.
  const image = await createImageBitmap(bytes, { colorSpaceConversion: "none" });
  let drawing = cropped(image, [0, 0, image.width, image.height]);
  for (const { name, parameters } of functions) {
    const { canvas } = drawing;
    const [first = 0, second = 0, third = 0, fourth = 0] = parameters.map(Number);
    const change = recolorFor(name, parameters, colors);
    if (change) {
      recolor(drawing, change);
    } else if (name === "FL") {
      drawing = flipped(drawing, parameters.join());
    } else if (name === "CROP") {
      drawing = cropped(canvas, [first, second, third || canvas.width - first, fourth || canvas.height - second]);
    } else if (name.startsWith("SCALE")) {
      drawing = blank(first || canvas.width, second || canvas.height);
      drawing.drawImage(canvas, 0, 0, drawing.canvas.width, drawing.canvas.height);
    } else if (name === "BLIT" || name === "MASK") {
      const overlay = await drawPath(parameters[0] ?? "", read, colors);
      drawing.globalCompositeOperation = name === "MASK" ? "destination-in" : "source-over";
      if (overlay) drawing.drawImage(overlay.canvas, second, third);
    }
  }
  return drawing;
}
