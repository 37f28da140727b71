// Reads what a user gives the page: a file of any kind, an add-on's folder, or pasted text.

import { useFileBeside } from "../../crates/js-calculator/beside.js";
import { Addons } from "../../target/game-bindings/game.js";
import { filesOf, withinImages } from "../art/paths.js";

const MOST_BYTES = { file: 2 ** 30, text: 100 * 2 ** 20, picture: 2 ** 18, pictures: 50 * 2 ** 20 };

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
export async function addCampaigns(addons) {
  for (const file of addons.campaigns()) await useFileBeside(file, (text) => addons.addCampaign(file, text));
}

/**
 * @param {Addons} addons The add-on in the file, if there is one, is added to these.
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

/**
 * Reads the files that an add-on's sprites and icons are made from. Any past the limits are left out.
 * @param {import("./game.js").Upload} upload
 * @param {Set<string>} wanted Their paths within `images`.
 */
async function readPictures(upload, wanted) {
  /** @type {import("../art/types.js").AddonArt["files"]} */
  const pictures = new Map();
  let room = MOST_BYTES.pictures;
  const roomFor = (/** @type {string} */ path) =>
    wanted.has(withinImages(path)) ? Math.min(room, MOST_BYTES.picture) : undefined;
  const take = (/** @type {string} */ path, /** @type {Uint8Array<ArrayBuffer>} */ bytes) => {
    pictures.set(withinImages(path), bytes);
    room -= bytes.length;
  };
  if (Array.isArray(upload)) {
    for (const [path, file] of upload) if (file.size <= (roomFor(path) ?? -1)) take(path, await bytesOf(file));
  } else if (typeof upload !== "string" && wanted.size > 0) {
    Addons.extractFiles(await bytesOf(upload), roomFor, take);
  }
  return pictures;
}

/**
 * @param {Addons} addons
 * @param {number} place
 */
function list(addons, place) {
  const result = addons.listing(place);
  const { listing, art, dependents } = result;
  result.free();
  return { listing, dependents, art: /** @type {import("../art/types.js").ArtSource} */ (JSON.parse(art)) };
}

/** @type {typeof import("./game.js").examine} */
export async function readUpload(upload, others, onProgress) {
  const addons = new Addons(onProgress);
  try {
    /** @type {import("./game.js").Examined} */
    let rest = { saves: [], unread: [] };
    if (typeof upload === "string") addons.addText(upload);
    else if (Array.isArray(upload)) await addFolder(addons, upload, onProgress);
    else rest = await addFile(addons, upload);
    if (addons.isEmpty()) return rest;
    const keys = others.filter(([, text]) => addons.addStored(text)).map(([key]) => key);
    await addCampaigns(addons);
    const { listing, art, dependents } = list(addons, 0);
    /** @type {[string, string][]} */
    const newListings = [];
    for (const place of dependents) {
      try {
        newListings.push([keys[place - 1] ?? "", list(addons, place).listing]);
      } catch {
        // That add-on keeps its old listing, whose notes say what it lacks.
      }
    }
    const files = await readPictures(upload, filesOf(art.types));
    return { ...rest, addon: { listing, text: addons.stored(), art: { ...art, files }, newListings } };
  } finally {
    addons.free();
  }
}
