// Changes the colours of a picture, as the game's image path functions do.

/** @typedef {import("./types.js").Colors} Colors */
/** @typedef {[red: number, green: number, blue: number, alpha: number]} Pixel */
/** @typedef {(pixel: Pixel) => number[]} Recolor Gives the new channels. Any that it leaves off the end stay. */

/** @param {string} list Colours in hex digits, parted by commas. */
const colorsIn = (list) => list.split(",").map((hex) => Number.parseInt(hex, 16));
const channelsOf = (/** @type {number} */ color) => [color >> 16, (color >> 8) & 255, color & 255];
const brightness = (/** @type {number} */ color) => Math.floor(channelsOf(color).reduce((sum, one) => sum + one) / 3);

/** Reads `0.5` or `50%`. */
const share = (text = "") => Number.parseFloat(text) / (text.endsWith("%") ? 100 : 1);

/**
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} part How far to go, from 0 to 1.
 */
const mix = (from, to, part) => to.map((end, index) => Math.floor((from[index] ?? 0) * (1 - part) + end * part));

/**
 * @param {string} name A palette's name, or its colours.
 * @param {Colors} colors
 */
const paletteOf = (name, { palettes }) => colorsIn((Object.hasOwn(palettes, name) && palettes[name]) || name);

/**
 * @param {number[]} palette
 * @param {(color: number, index: number) => number[]} replacement
 * @returns {Recolor}
 */
function replacing(palette, replacement) {
  const table = new Map(palette.map((color, index) => [color, replacement(color, index)]));
  return ([red, green, blue]) => table.get((red << 16) | (green << 8) | blue) ?? [];
}

/**
 * Gives a palette a side's colour. The palette's first shade becomes the middle of the side's range. The others go
 * toward the range's light or dark end, as far as they are lighter or darker than the first.
 * @param {string} paletteName
 * @param {string} rangeName
 * @param {Colors} colors
 * @returns {Recolor}
 */
export function sideColor(paletteName, rangeName, colors) {
  const range = Object.hasOwn(colors.ranges, rangeName) ? colors.ranges[rangeName] : colors.ranges.red;
  const [middle = [], light = [], dark = []] = colorsIn(range ?? "").map(channelsOf);
  const palette = paletteOf(paletteName, colors);
  const first = brightness(palette[0] ?? 0);
  return replacing(palette, (color) => {
    const own = brightness(color);
    return own <= first ? mix(dark, middle, own / first) : mix(light, middle, (255 - own) / (255 - first));
  });
}

/**
 * @param {string} name An image path function.
 * @param {string[]} parameters
 * @param {Colors} colors
 * @returns {Recolor | undefined} Nothing unless it is one of those that change each pixel by itself.
 */
export function recolorFor(name, parameters, colors) {
  const [from = "", to = ""] = parameters.join().split(/\s*>\s*/);
  const [first = 0, second = 0, third = 0] = parameters.map(Number);
  /** @returns {Recolor} */
  const shift =
    (/** @type {number[]} */ ...steps) =>
    (pixel) =>
      steps.map((step, index) => (pixel[index] ?? 0) + step);
  switch (name) {
    case "RC":
      return sideColor(from, to, colors);
    case "PAL": {
      const target = paletteOf(to, colors);
      return replacing(paletteOf(from, colors), (color, index) => channelsOf(target[index] ?? color));
    }
    case "CS":
      return shift(first, second, third);
    case "R":
      return shift(first, 0, 0);
    case "G":
      return shift(0, first, 0);
    case "B":
      return shift(0, 0, first);
    case "GS":
      return ([red, green, blue]) => Array(3).fill((77 * red + 150 * green + 29 * blue) >> 8);
    case "BLEND":
      return (pixel) => mix(pixel, [first, second, third], share(parameters[3]));
    case "O":
      return ([red, green, blue, alpha]) => [red, green, blue, alpha * share(parameters[0])];
    default:
      return undefined;
  }
}
