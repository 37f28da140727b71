// The last file opened, in IndexedDB.

import { del, get, set } from "idb-keyval";
import { withStore } from "./store.js";

/** The number is the format's version: `{name, bytes}`. */
const KEY = "last-save:1";

/**
 * The bytes are copied, since the game overwrites its autosaves.
 * @param {string} name
 * @param {Uint8Array} bytes
 * @returns {Promise<boolean | undefined>}
 */
export function keepFile(name, bytes) {
  return withStore((store) => set(KEY, { name, bytes }, store).then(() => true));
}

/** @returns {Promise<File | undefined>} */
export function keptFile() {
  return withStore((store) => get(KEY, store).then((kept) => kept && new File([kept.bytes], kept.name)));
}

/** @returns {Promise<File | undefined>} The file that was kept, for Undo. */
export async function forgetFile() {
  const file = await keptFile();
  await withStore((store) => del(KEY, store));
  return file;
}
