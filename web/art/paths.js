// Reads the game's image paths, such as `units/a.png~BLIT(units/b.png,0,4)~FL()`. The build uses this too.

/** No real path has nearly so many functions, and each one costs a pass over the pixels. */
const MOST_FUNCTIONS = 16;

/**
 * Splits a text at each separator that stands outside all parentheses.
 * @param {string} text
 * @param {string} separator
 */
function splitOutside(text, separator) {
  const parts = [""];
  let depth = 0;
  for (const letter of text) {
    depth += Number(letter === "(") - Number(letter === ")");
    if (letter === separator && depth === 0) parts.push("");
    else parts[parts.length - 1] += letter;
  }
  return parts.map((part) => part.trim());
}

/**
 * @param {string} path A file's path in an archive or in the game's markup.
 * @returns {string} The part after the `images` folder, by which the game looks the file up.
 */
export function withinImages(path) {
  return path.replaceAll("\\", "/").replace(/^(.*?\/)??images\//, "");
}

/**
 * @param {string} path
 * @returns {{file: string, functions: {name: string, parameters: string[]}[]}}
 */
export function parsePath(path) {
  // A macro of the core's that only names art expands to a pair of quotes here.
  const [file = "", ...calls] = splitOutside(path.replaceAll('"', "").slice(0, 2000), "~");
  const functions = calls.slice(0, MOST_FUNCTIONS).map((call) => {
    const [, name = "", inside = ""] = /^(\w+)\((.*)\)$/s.exec(call) ?? [];
    return { name, parameters: inside ? splitOutside(inside, ",") : [] };
  });
  return { file: withinImages(file), functions };
}

/**
 * @param {string} path
 * @returns {string[]} Its own file, and those that its functions lay over it.
 */
function filesIn(path) {
  const { file, functions } = parsePath(path);
  const overlays = functions.filter(({ name }) => name === "BLIT" || name === "MASK");
  return [file, ...overlays.flatMap(({ parameters }) => filesIn(parameters[0] ?? ""))];
}

/**
 * @param {Record<string, import("./types.js").TypeArt>} types
 * @returns {Set<string>} Every file that their sprites and icons are made from.
 */
export function filesOf(types) {
  const paths = Object.values(types).flatMap(({ sprites, icons }) => Object.values({ ...sprites, ...icons }));
  return new Set(paths.flatMap(filesIn));
}

/**
 * @param {string} folder
 * @param {string} file
 * @returns {string} Where the site keeps it, within `art/`. Hosts differ on what a `+` in an address means.
 */
export const sitePath = (folder, file) => `${folder}/${file}`.replace(/[^\w/.-]/g, "_");
