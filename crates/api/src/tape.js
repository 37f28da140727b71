// Builds the value that tape.rs recorded.

const [NUMBER, TEXT, BOOLEAN, ARRAY, OBJECT, TABLE] = [0, 1, 2, 3, 4, 5];
const KIND_BITS = 3;

/** @typedef {(read: () => unknown) => object} Maker */

/**
 * A literal is several times as fast as adding keys one by one, so the commonest shapes have one. It is used only
 * for an object with these very keys.
 * @type {Maker[]}
 */
const LITERALS = [
  (read) => ({ weapon: read(), kill: read(), dies: read(), dealt: read(), taken: read() }),
  (read) => ({
    hp: read(),
    dies: read(),
    meanHp: read(),
    unscathed: read(),
    poisoned: read(),
    slowed: read(),
    petrified: read(),
    advances: read(),
    weapon: read(),
    damage: read(),
    strikes: read(),
    toHit: read(),
    maxHp: read(),
    maxXp: read(),
  }),
];

/**
 * @typedef {{keys: string[], make: Maker}} Shape
 * @param {string[]} keys
 * @returns {Shape}
 */
function shapeOf(keys) {
  /** @type {Maker} */
  const keyByKey = (read) => {
    /** @type {Record<string, unknown>} */
    const object = {};
    for (const key of keys) object[key] = read();
    return object;
  };
  const literal = LITERALS.find((make) => JSON.stringify(Object.keys(make(() => null))) === JSON.stringify(keys));
  return { keys, make: literal ?? keyByKey };
}

const shapes = [shapeOf([])];

/**
 * Learns the shape that has one key more than a known one.
 * @param {number} known
 * @param {string} key
 */
export function learnShape(known, key) {
  shapes.push(shapeOf([.../** @type {Shape} */ (shapes[known]).keys, key]));
}

/**
 * @param {Uint32Array} steps
 * @param {Float64Array} numbers
 * @param {string[]} texts
 * @returns {unknown}
 */
export function play(steps, numbers, texts) {
  let nextStep = 0;
  let nextNumber = 0;

  /** @returns {unknown} */
  function read() {
    const step = /** @type {number} */ (steps[nextStep++]);
    return step === NUMBER ? numbers[nextNumber++] : build(step & ((1 << KIND_BITS) - 1), step >> KIND_BITS);
  }

  /**
   * @param {number} kind
   * @param {number} detail
   * @returns {unknown}
   */
  function build(kind, detail) {
    switch (kind) {
      case OBJECT:
        return shapes[detail]?.make(read);
      case ARRAY: {
        const array = [];
        for (let item = 0; item < detail; item++) array.push(read());
        return array;
      }
      case TABLE: {
        /** @type {Record<number, unknown>} */
        const table = {};
        for (let entry = 0; entry < detail; entry++) table[/** @type {number} */ (read())] = read();
        return table;
      }
      case TEXT:
        return texts[detail];
      case BOOLEAN:
        return detail === 1;
      default:
        return null;
    }
  }

  return read();
}
