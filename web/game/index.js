// The source of game.js. Its types are in game.d.ts.

import { readBeside, useFileBeside } from "../../crates/js-calculator/beside.js";
import init, { Addons, Reviewer, Save, Session } from "../../target/game-bindings/game.js";
import { addCampaigns, readUpload } from "./examine.js";

/** @type {Promise<unknown> | undefined} */
let started;

function start() {
  started ??= readBeside("game_bg.wasm").then((bytes) => init({ module_or_path: bytes }));
  return started.catch((error) => {
    started = undefined;
    throw error;
  });
}

/**
 * @param {string} field
 * @param {unknown} hex
 */
function readHex(field, hex) {
  const numbers = typeof hex === "string" && /^\s*(\d{1,4})\s*,\s*(\d{1,4})\s*$/.exec(hex);
  if (!numbers) throw Object.assign(new Error(`${field}: A hex is a text such as "12,7".`), { field });
  return Int32Array.from(numbers.slice(1), Number);
}

/**
 * No side has the number 0, so anything but a side's number is refused.
 * @param {unknown} side
 */
const readSide = (side) => (typeof side === "number" && Number.isInteger(side) && side > 0 && side < 1000 ? side : 0);

/** @param {unknown} index */
function readIndex(index) {
  if (typeof index === "number" && Number.isInteger(index) && index >= 0) return Math.min(index, 2 ** 31);
  throw Object.assign(new Error("index: It is a whole number from 0 to the number of turns."), { field: "index" });
}

/**
 * Gives 0, which is refused, for an effort that is no whole number in range.
 * @param {{effort?: unknown} | undefined} options
 */
function readEffort(options) {
  const { effort, ...others } = options ?? {};
  const [field] = Object.keys(others);
  if (field) throw Object.assign(new Error(`${field}: The only option is effort.`), { field });
  if (effort === undefined) return undefined;
  return typeof effort === "number" && Number.isInteger(effort) && effort > 0 && effort < 2 ** 31 ? effort : 0;
}

/** @param {unknown} onProgress */
function checkOnProgress(onProgress) {
  if (onProgress !== undefined && typeof onProgress !== "function") throw new Error("onProgress takes a function.");
}

/**
 * Judges one turn at a time, and lets other work run in between.
 * @param {import("../../target/game-bindings/game.js").Game} game
 * @param {import("./game.js").ReviewOptions} options
 */
async function review(game, { onProgress }) {
  checkOnProgress(onProgress);
  const reviewer = new Reviewer(game);
  try {
    const total = reviewer.turns();
    for (let done = 1; done <= total; done++) {
      await new Promise((resolve) => setTimeout(resolve));
      reviewer.judgeNext(game);
      onProgress?.({ stage: "reviewing", done, total });
    }
    return JSON.parse(reviewer.result());
  } finally {
    reviewer.free();
  }
}

/**
 * @param {import("../../target/game-bindings/game.js").Game} game The position that is asked about.
 * @param {typeof game} whole The file that it comes from, which holds the history.
 * @returns {import("./game.js").Game}
 */
function asGame(game, whole) {
  return {
    position: () => JSON.parse(game.position()),
    attacks: () => JSON.parse(game.attacks()),
    kill: (hex) => JSON.parse(game.kill(readHex("hex", hex))),
    danger(hex, standingOn) {
      return JSON.parse(game.danger(readHex("hex", hex), readHex("standingOn", standingOn ?? hex)));
    },
    bestTurn: async (options) => JSON.parse(game.bestTurn(readEffort(options))),
    luck: () => JSON.parse(whole.luck()),
    review: (options) => review(whole, options ?? {}),
    history: () => JSON.parse(whole.history()),
    at(index, options) {
      const side = options?.side;
      const number = side === undefined || side === "all" ? undefined : readSide(side);
      return asGame(whole.at(readIndex(index), number, side === "all"), whole);
    },
  };
}

/** @param {ArrayBufferView} view */
const bytesOf = (view) => new Uint8Array(view.buffer, view.byteOffset, view.byteLength);

/**
 * Unpacks add-ons, fetches the campaigns whose files they include, and passes them to `use`.
 * @template T
 * @param {Uint8Array[]} files
 * @param {import("./game.js").Options} options
 * @param {(addons: Addons) => T | Promise<T>} use
 */
async function withAddons(files, { addons: others = [], onProgress }, use) {
  if (!Array.isArray(others) || !others.every((file) => ArrayBuffer.isView(file))) {
    throw new Error("addons takes a list of archives' bytes, each a Uint8Array.");
  }
  checkOnProgress(onProgress);
  const addons = new Addons(
    onProgress &&
      ((/** @type {import("./game.js").Progress["stage"]} */ stage, done = 0, total = 0) =>
        onProgress({ stage, done, total })),
  );
  try {
    for (const file of [...files, ...others]) addons.add(bytesOf(file));
    await addCampaigns(addons);
    return await use(addons);
  } finally {
    addons.free();
  }
}

/** @type {typeof import("./game.js").openAddon} */
export async function openAddon(bytes, options) {
  if (!ArrayBuffer.isView(bytes)) throw new Error("openAddon takes an archive's bytes, as a Uint8Array.");
  await start();
  return withAddons([bytes], options ?? {}, (addons) => JSON.parse(addons.contents()));
}

/** @type {typeof import("./game.js").openGame} */
export async function openGame(bytes, options) {
  if (!ArrayBuffer.isView(bytes)) throw new Error("openGame takes a saved game's bytes, as a Uint8Array.");
  await start();
  const save = new Save(bytesOf(bytes));
  const side = options?.side;
  if (side !== undefined) save.viewAs(readSide(side));
  const campaign = save.campaign();
  const game = await withAddons([], options ?? {}, (addons) =>
    campaign ? useFileBeside(campaign, (text) => addons.open(save, text)) : addons.open(save),
  );
  return asGame(game, game);
}

/** @type {typeof import("./game.js").startSession} */
export async function startSession() {
  await start();
  return new Session();
}

/** @type {typeof import("./game.js").examine} */
export async function examine(upload, others, onProgress) {
  await start();
  return readUpload(upload, others, onProgress);
}
