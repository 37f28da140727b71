// Skirmish's place in IndexedDB. Where storage is refused or full, a use of it gives nothing.

import { createStore } from "idb-keyval";

/** @type {import("idb-keyval").UseStore | undefined} */
let store;

/**
 * @template T
 * @param {(store: import("idb-keyval").UseStore) => Promise<T>} use
 * @returns {Promise<T | undefined>}
 */
export async function withStore(use) {
  try {
    store ??= createStore("skirmish", "files");
    return await use(store);
  } catch {
    return undefined;
  }
}

/** Asks the browser never to clear the site's storage by itself. A page without HTTPS cannot ask. */
export const askToKeepStorage = async () => navigator.storage?.persist?.();

export const isStorageKept = async () => navigator.storage?.persisted?.();
