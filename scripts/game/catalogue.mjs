// Reads the game's compiled gettext catalogues.
import fs from "node:fs";

const MAGIC = 0x950412de;

/**
 * @param {string} file
 * @returns {Map<string, string>} Each message's translation. A missing file has none.
 */
export function readCatalogue(file) {
  if (!fs.existsSync(file)) return new Map();
  const bytes = fs.readFileSync(file);
  const isLittleEndian = bytes.readUInt32LE(0) === MAGIC;
  const number = (/** @type {number} */ at) => (isLittleEndian ? bytes.readUInt32LE(at) : bytes.readUInt32BE(at));
  if (number(0) !== MAGIC) throw new Error(`${file} is no gettext catalogue`);
  const text = (/** @type {number} */ table, /** @type {number} */ index) => {
    const [length, start] = [number(table + 8 * index), number(table + 8 * index + 4)];
    return bytes.toString("utf8", start, start + length);
  };
  const [count, messages, translations] = [number(8), number(12), number(16)];
  return new Map(Array.from({ length: count }, (_, index) => [text(messages, index), text(translations, index)]));
}
