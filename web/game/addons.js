// The add-ons that the user has added, in IndexedDB.

import { delMany, getMany, keys, setMany } from "idb-keyval";
import { withStore } from "./store.js";

/** @typedef {import("./game.js").AddonSource} AddonSource */
/** @typedef {(stage: string, done: number, total: number) => void} OnProgress */

/** Each is followed by an add-on's id. The number is the format's version. */
const [LISTING, TEXT] = ["addon-listing:1:", "addon-text:1:"];
const MOST_FILES = 200_000;

/** @param {string} prefix */
async function allOf(prefix) {
  const isOurs = (/** @type {IDBValidKey} */ key) => String(key).startsWith(prefix);
  return (await withStore(async (store) => getMany((await keys(store)).filter(isOurs), store))) ?? [];
}

/** @returns {Promise<string[]>} JSON, for the pickers. */
export const addonListings = () => allOf(LISTING);

/** @returns {Promise<Uint8Array[]>} Their text, packed, for the saves that need them. */
export const addonTexts = () => allOf(TEXT);

/** @param {string} id */
export const removeAddon = (id) => withStore((store) => delMany([LISTING + id, TEXT + id], store));

/**
 * @param {FileSystemEntry} entry
 * @param {[string, File][]} files Gains the files under it, each with its path.
 */
async function gather(entry, files) {
  if (files.length > MOST_FILES) throw new Error("The folder has more than 200,000 files.");
  if (entry.isFile) {
    const file = await new Promise((...ends) => /** @type {FileSystemFileEntry} */ (entry).file(...ends));
    files.push([entry.fullPath.slice(1), file]);
  } else if (entry.name !== ".git") {
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    /** @returns {Promise<FileSystemEntry[]>} */
    const nextBatch = () => new Promise((...ends) => reader.readEntries(...ends));
    for (let batch = await nextBatch(); batch.length; batch = await nextBatch()) {
      for (const child of batch) await gather(child, files);
    }
  }
  return files;
}

/**
 * @param {string | File | File[] | FileSystemEntry} given Text, a file, a picked folder's files, or a dropped folder.
 * @returns {Promise<AddonSource>}
 */
async function sourceOf(given) {
  if (typeof given === "string") return given;
  if (Array.isArray(given)) return given.map((file) => [file.webkitRelativePath || file.name, file]);
  if (!(given instanceof File)) return gather(given, []);
  return /\.cfg$/i.test(given.name) ? (await given.text()).replace(/\r\n?/g, "\n") : given;
}

/**
 * @param {{source: AddonSource, others: Uint8Array[]}} order
 * @param {OnProgress} onProgress
 * @returns {Promise<import("./game.js").Shelved>}
 */
function shelveInWorker(order, onProgress) {
  const worker = new Worker(new URL("game-intake-worker.js", import.meta.url), { type: "module" });
  worker.postMessage(order);
  return new Promise((resolve, reject) => {
    worker.addEventListener("error", () => reject(new Error("The reader for add-ons could not load.")));
    worker.addEventListener("message", ({ data: { progress, shelved, refusal } }) => {
      if (progress) onProgress(progress[0], progress[1], progress[2]);
      else if (shelved) resolve(shelved);
      else reject(new Error(refusal));
    });
  }).finally(() => worker.terminate());
}

/**
 * @param {Parameters<typeof sourceOf>[0]} given
 * @param {OnProgress} onProgress
 * @returns {Promise<string>} Its id. An add-on with the same id gives way.
 */
export async function addAddon(given, onProgress) {
  const refusal = new Error("This browser does not let Skirmish keep the add-on.");
  // A frame that has no storage can start no worker either.
  if (!(await withStore(keys))) throw refusal;
  const order = { source: await sourceOf(given), others: await addonTexts() };
  const { id, listing, stored } = await shelveInWorker(order, onProgress);
  /** @type {[string, unknown][]} */
  const entries = [
    [LISTING + id, listing],
    [TEXT + id, stored],
  ];
  if (!(await withStore((store) => setMany(entries, store).then(() => true)))) throw refusal;
  return id;
}
