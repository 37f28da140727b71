// Reads an add-on for the page's library: from a zip, a folder's files or pasted text.

import { useFileBeside } from "../../crates/api/beside.js";
import { Addons } from "../../target/game-bindings/game.js";

const MOST_BYTES = { zip: 2 ** 30, text: 100 * 2 ** 20 };

/** @param {File} file */
const bytesOf = async (file) => new Uint8Array(await file.arrayBuffer());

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

/** @type {typeof import("./game.js").shelveAddon} */
export async function shelve(source, others, onProgress) {
  const addons = new Addons(onProgress);
  try {
    if (typeof source === "string") addons.addText(source);
    else if (Array.isArray(source)) await addFolder(addons, source, onProgress);
    else if (source.size > MOST_BYTES.zip) throw new Error("The zip is larger than 1 GB.");
    else addons.add(await bytesOf(source));
    for (const stored of others) addons.addStored(stored);
    await lendCampaigns(addons);
    return { id: addons.id(), listing: addons.listing(), stored: addons.stored() };
  } finally {
    addons.free();
  }
}
