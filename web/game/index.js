// The source of game.js. Its types are in game.d.ts.

import { readBeside, useFileBeside } from "../../crates/js-calculator/beside.js";
import { Addons, initSync, Save, Session } from "../../target/game-bindings/game.js";
import { addCampaigns, readUpload } from "./examine.js";

/** @type {Promise<unknown> | undefined} */
let started;

function start() {
  started ??= readBeside("game_bg.wasm").then(async (bytes) => initSync({ module: await WebAssembly.compile(bytes) }));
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
  if (onProgress !== undefined && typeof onProgress !== "function") throw new Error("onProgress takes a function.");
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
  // No side has the number 0, so anything but a side's number is refused.
  if (side !== undefined) save.viewAs(Number.isInteger(side) && side > 0 && side < 1000 ? side : 0);
  const campaign = save.campaign();
  const game = await withAddons([], options ?? {}, (addons) =>
    campaign ? useFileBeside(campaign, (text) => addons.open(save, text)) : addons.open(save),
  );
  return {
    position: () => JSON.parse(game.position()),
    attacks: () => JSON.parse(game.attacks()),
    luck: () => JSON.parse(game.luck()),
    kill: (hex) => JSON.parse(game.kill(readHex("hex", hex))),
    danger(hex, standingOn) {
      return JSON.parse(game.danger(readHex("hex", hex), readHex("standingOn", standingOn ?? hex)));
    },
  };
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
