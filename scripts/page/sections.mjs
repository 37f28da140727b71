// Just enough of wasm's binary format to rename functions and imports, and to hold files in custom sections.

export const HEADER = Buffer.from("\0asm\x01\0\0\0", "latin1");

/** @param {number} number */
export function leb(number) {
  const bytes = [];
  for (let rest = number; rest > 127; rest >>>= 7) bytes.push((rest & 127) | 128);
  return Buffer.from([...bytes, number >>> (7 * bytes.length)]);
}

/** @param {Buffer} bytes With their length before them. */
export const sized = (bytes) => Buffer.concat([leb(bytes.length), bytes]);

/**
 * @param {number} id
 * @param {Buffer[]} parts
 */
export const section = (id, ...parts) => Buffer.concat([Buffer.of(id), sized(Buffer.concat(parts))]);

/**
 * @param {string} name
 * @param {Buffer} content
 */
export const customSection = (name, content) => section(0, sized(Buffer.from(name)), content);

export class Reader {
  /** @param {Buffer} rest */
  constructor(rest) {
    this.rest = rest;
  }

  /** @returns {number} */
  number() {
    const length = this.rest.findIndex((byte) => byte < 128) + 1;
    return this.take(length).reduceRight((number, byte) => number * 128 + (byte & 127), 0);
  }

  /**
   * @param {number} [length] By default, the number that comes first.
   * @returns {Buffer}
   */
  take(length = this.number()) {
    const taken = this.rest.subarray(0, length);
    this.rest = this.rest.subarray(length);
    return taken;
  }
}

/**
 * @param {Buffer} module
 * @returns {{id: number, content: Buffer}[]}
 */
export function sectionsOf(module) {
  const reader = new Reader(module.subarray(HEADER.length));
  const sections = [];
  while (reader.rest.length) sections.push({ id: reader.number(), content: reader.take() });
  return sections;
}
