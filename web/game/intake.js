// Reads what a user gives the page: a file of any kind, an add-on's folder, or pasted text.

import { useFileBeside } from "../../crates/js-calculator/beside.js";
import { Addons } from "../../target/game-bindings/game.js";

const MOST_BYTES = { file: 2 ** 30, text: 100 * 2 ** 20 };

/** @param {File} file */
async function bytesOf(file) {
  if (file.size > MOST_BYTES.file) throw new Error("The file, or what it holds, is larger than 1 GB.");
  const buffer = await file.arrayBuffer().catch(() => undefined);
  if (!buffer) throw new Error("It cannot be read. It may be a folder, or have been moved.");
  return new Uint8Array(buffer);
}

/**
 * @param {Addons} addons
 * @param {[string, File][]} files
 * @param {(stage: string, done: number, total: number) => void} onProgress
 */
async function addFolder(addons, files, onProgress) {
  const contents = [];
  let size = 0;
  for (const [path, file] of files) {
    const isText = Addons.isText(path);
    size += isText ? file.size : 0;
    if (size > MOST_BYTES.text) Addons.refuseText(path);
    contents.push(isText ? await bytesOf(file) : new Uint8Array());
    onProgress("unpacking", contents.length, files.length);
  }
  addons.addFolder(
    files.map(([path]) => path),
    contents,
  );
}

/**
 * Fetches the campaigns whose files the add-ons include.
 * @param {Addons} addons
 */
export async function lendCampaigns(addons) {
  for (const file of addons.campaigns()) await useFileBeside(file, (text) => addons.lend(file, text));
}

/**
 * @param {Addons} addons Gains the add-on in the file, if there is one.
 * @param {File} file
 * @returns {Promise<import("./game.js").Examined>} All else that the file holds.
 */
async function addFile(addons, file) {
  const found = addons.identify(file.name, await bytesOf(file));
  const { isSave, saves, savePaths, units, unread } = found;
  found.free();
  const unpacked = saves.map((bytes, index) => new File([bytes.slice()], savePaths[index]?.split("/").pop() ?? ""));
  return { saves: isSave ? [file] : unpacked, units, unread };
}

/** @type {typeof import("./game.js").examine} */
export async function readGiven(given, others, onProgress) {
  const addons = new Addons(onProgress);
  try {
    /** @type {import("./game.js").Examined} */
    let rest = { saves: [], unread: [] };
    if (typeof given === "string") addons.addText(given);
    else if (Array.isArray(given)) await addFolder(addons, given, onProgress);
    else rest = await addFile(addons, given);
    if (addons.isEmpty()) return rest;
    for (const stored of others) addons.addStored(stored);
    await lendCampaigns(addons);
    return { ...rest, addon: { listing: addons.listing(), text: addons.stored() } };
  } finally {
    addons.free();
  }
}
