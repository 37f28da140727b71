// The JavaScript half of the functions in skirmish.js. Each call across the edge costs as much as a small fight's
// arithmetic, so a request goes in as one run of bytes and a result comes out as one run of numbers.

/** @typedef {import("../../web/api.d.ts").Fate} Fate */
/** @typedef {import("../../web/api.d.ts").Side} Side */

const QUOTE = 0x22;
const COMMA = 0x2c;
const COLON = 0x3a;
const OPEN_LIST = 0x5b;
const BACKSLASH = 0x5c;
const CLOSE_LIST = 0x5d;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;

/** A request of a few fighters fits. Anything else goes through `stringify`. */
const bytes = new Uint8Array(512);
let end = 0;

/**
 * @param {string} text
 * @returns {boolean} False if it would need escaping.
 */
function writeText(text) {
  const start = end;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code < 0x20 || code > 0x7e || code === QUOTE || code === BACKSLASH) return false;
    bytes[start + index] = code;
  }
  end += text.length;
  return true;
}

/**
 * @param {any} value
 * @returns {boolean} False for anything unusual or too long, a loop included.
 */
function writeValue(value) {
  if (end > bytes.length) return false;
  if (typeof value === "number" || typeof value === "boolean") return writeText(`${value}`);
  let close = QUOTE;
  if (typeof value === "string") {
    bytes[end++] = QUOTE;
    if (!writeText(value)) return false;
  } else if (Array.isArray(value)) {
    bytes[end++] = OPEN_LIST;
    close = CLOSE_LIST;
    for (let index = 0; index < value.length; index++) {
      if (index > 0) bytes[end++] = COMMA;
      if (!writeValue(value[index])) return false;
    }
  } else {
    if (typeof value !== "object" || !value || Object.getPrototypeOf(value) !== Object.prototype) return false;
    bytes[end++] = OPEN_OBJECT;
    close = CLOSE_OBJECT;
    const start = end;
    for (const key in value) {
      if (end > start) bytes[end++] = COMMA;
      if (!writeValue(key)) return false;
      bytes[end++] = COLON;
      if (!writeValue(value[key])) return false;
    }
  }
  bytes[end++] = close;
  return true;
}

/**
 * Writes a plain request as JSON, in half the time of `JSON.stringify` and the copying of its text.
 * @param {unknown} value
 * @param {Uint8Array} out As long as `bytes`.
 * @returns {number} Its length, or 0 if it is not plain.
 */
export function writePlain(value, out) {
  end = 0;
  if (!writeValue(value) || end > bytes.length) return 0;
  out.set(bytes);
  return end;
}

/**
 * @param {unknown} value
 * @returns {string | undefined} Nothing, for a value that JSON cannot hold.
 */
export function stringify(value) {
  try {
    // JSON writes NaN and Infinity as null, which would pass for a value left out.
    return JSON.stringify(value, (_, item) => (typeof item === "number" && !Number.isFinite(item) ? `${item}` : item));
  } catch {
    return undefined;
  }
}

/** Reads numbers in the order in which shapes.rs writes them. Positions and limits are 0 for none. */
class Reader {
  at = 0;

  /** @param {Float64Array} numbers */
  constructor(numbers) {
    this.numbers = numbers;
  }

  next() {
    return /** @type {number} */ (this.numbers[this.at++]);
  }

  /** @returns {Fate} */
  fate() {
    /** @type {Fate["hp"]} */
    const hp = {};
    for (let left = this.next(); left > 0; left--) hp[this.next() | 0] = this.next();
    return {
      hp,
      dies: this.next(),
      meanHp: this.next(),
      unscathed: this.next(),
      poisoned: this.next(),
      slowed: this.next(),
      petrified: this.next(),
      advances: this.next(),
    };
  }

  /** @returns {Side} */
  side() {
    const side = /** @type {Side} */ (this.fate());
    side.weapon = this.next() || null;
    side.damage = this.next();
    side.strikes = this.next();
    side.toHit = this.next();
    side.maxHp = this.next();
    side.maxXp = this.next() || null;
    return side;
  }
}

/** @param {Float64Array} numbers */
export function readFight(numbers) {
  const reader = new Reader(numbers);
  return { attacker: reader.side(), defender: reader.side() };
}

/** @param {Float64Array} numbers */
export function readAssault(numbers) {
  const reader = new Reader(numbers);
  const attack = () => ({ ...reader.fate(), killingBlow: reader.next(), killSoFar: reader.next() });
  const [defender, attackers] = [reader.fate(), Array.from({ length: reader.next() }, attack)];
  return { kill: defender.dies, attackers, defender };
}

/** @param {Float64Array} numbers */
export function readNextTurn(numbers) {
  const reader = new Reader(numbers);
  return { attack: reader.fate(), hold: reader.fate() };
}

/** @param {Float64Array} numbers */
export function readMatchupRow(numbers) {
  const reader = new Reader(numbers);
  const row = [];
  while (reader.at < numbers.length) {
    row.push({
      weapon: reader.next() || null,
      kill: reader.next(),
      dies: reader.next(),
      dealt: reader.next(),
      taken: reader.next(),
    });
  }
  return row;
}
