// The last file opened, in IndexedDB. Where storage is refused or full, it is simply not kept.

import { createStore, del, get, set } from "idb-keyval";

/** The number is the format's version: `{name, bytes}`. */
const KEY = "last-save:1";

/** @type {import("idb-keyval").UseStore | undefined} */
let store;

/**
 * @template T
 * @param {(store: import("idb-keyval").UseStore) => Promise<T>} use
 * @returns {Promise<T | undefined>}
 */
async function withStore(use) {
  try {
    store ??= createStore("skirmish", "files");
    return await use(store);
  } catch {
    return undefined;
  }
}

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

export function forgetFile() {
  return withStore((store) => del(KEY, store));
}
