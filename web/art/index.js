// The source of art.js, which draws sprites and weapons' icons for src/components/sprite.rs.
// They go on canvases, since a strict content security policy allows no image that is made in the page.

import { sideColor } from "./colors.js";
import { drawPath, flipped, recolor, trimmed } from "./draw.js";
import { findPicture } from "./sources.js";

/** The width and the height of the game's hex, in pixels. */
const HEX = 72;

/** @typedef {HTMLCanvasElement | undefined} Picture Nothing where there is no art. */

/** @type {Map<string, {ready: Promise<Picture>, picture?: Picture}>} By the request's JSON. */
const pictures = new Map();

/** @type {WeakMap<Element, string>} The last request for each canvas. */
const requests = new WeakMap();

/**
 * @param {import("./types.js").Request} request
 * @returns {Promise<Picture>}
 */
async function draw(request) {
  const { path, read, palette, colors } = await findPicture(request);
  let drawing = path && (await drawPath(path, read, colors));
  if (!drawing) return undefined;
  if (request.weapon) return drawing.canvas;
  recolor(drawing, sideColor(palette, request.color, colors));
  if (request.isMirrored) drawing = flipped(drawing, "");
  return (request.isOnHex ? drawing : trimmed(drawing)).canvas;
}

/**
 * Draws each picture once. One that fails, as it does without a network, is tried again when it is next asked for.
 * @param {string} request
 * @returns {Promise<Picture>}
 */
function pictureFor(request) {
  const known = pictures.get(request);
  if (known) return known.ready;
  const ready = draw(JSON.parse(request)).then(
    (picture) => {
      pictures.set(request, { ready, picture });
      return picture;
    },
    () => void pictures.delete(request),
  );
  pictures.set(request, { ready });
  return ready;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Picture} picture
 */
function paint(canvas, picture) {
  canvas.toggleAttribute("data-drawn", Boolean(picture));
  if (!picture) return;
  Object.assign(canvas, { width: picture.width, height: picture.height });
  canvas.style.setProperty("--hexes", String(picture.width / HEX));
  canvas.getContext("2d")?.drawImage(picture, 0, 0);
}

const inSight = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    const request = requests.get(target) ?? "";
    inSight.unobserve(target);
    pictureFor(request).then((picture) => {
      if (requests.get(target) === request) paint(/** @type {HTMLCanvasElement} */ (target), picture);
    });
  }
});

/**
 * Draws a picture on a canvas once that is in sight, and then gives it the attribute `data-drawn`.
 * @param {HTMLCanvasElement} canvas
 * @param {string} request JSON.
 */
export function show(canvas, request) {
  const picture = pictures.get(request)?.picture;
  requests.set(canvas, request);
  paint(canvas, picture);
  if (!picture) inSight.observe(canvas);
}

/**
 * @param {string} request JSON.
 * @returns {Promise<string | undefined>} The picture as a PNG in a data URL.
 */
export async function dataUrl(request) {
  return (await pictureFor(request))?.toDataURL();
}
